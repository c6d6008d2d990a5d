package rig

import (
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/layout"
	"interlock/store/storetest/model"
)

// recordID names a record as the feed does. A mention or a competition goes by the ids of its two ends.
type recordID struct{ Type, Key, Other string }

// fields holds a record's known values, spelled as in the feed.
type fields map[string][]string

func (f fields) set(name string, values ...string) {
	if delete(f, name); len(values) > 0 {
		f[name] = values
	}
}

func (f fields) first(name string) string { return strings.Join(f[name], "") }

// graph is all that the feed tells of.
type graph map[recordID]fields

// person is the key of the person whom a record names, or "".
func (g graph) person(id recordID) string {
	if id.Type == "Person" {
		return id.Key
	} else if key, is := strings.CutPrefix(id.Other+g[id].first("owner"), "Person:"); is {
		return key
	}
	return g[id].first("person")
}

// graphOf works from the stored records, without the code that writes the log.
func graphOf(stored *model.Graph) graph {
	g := graph{}
	of := func(node domain.ID) fields { return g[recordID{Type: string(node.Kind), Key: node.Key}] }
	for _, record := range stored.Records() {
		switch kind := kinds.Of(record); record := record.(type) {
		case *kinds.Trait, *kinds.Settlement, *kinds.StoryDoubts:
		case *kinds.PersonMaids:
			of(kind.From.Node(record)).set("maids", record.Maids...)
		case *kinds.SamePerson:
			of(kind.From.Node(record)).set("person", record.Person)
		case *kinds.TraitLink:
			for _, list := range kinds.TraitLists {
				if company := of(kind.From.Node(record)); list.Of.Name == record.Trait.Kind && list.Former == record.Former {
					company[list.Name] = append(company[list.Name], stored.Node(record.Trait).(*kinds.Trait).Name)
				}
			}
		case *kinds.StoryLink:
			g[recordID{"Mention", kind.From.Node(record).String(), record.Entity.String()}] = mentionOf(record)
		case *kinds.Competition:
			g[recordID{"Competition", kind.From.Node(record).String(), kind.To.Node(record).String()}] = fieldsOf(record)
		default:
			g[recordID{Type: string(kind.Name), Key: kinds.KeyOf(record)}] = fieldsOf(record)
		}
	}
	return g
}

func fieldsOf(record kinds.Record) fields {
	all, kind := fields{}, kinds.Of(record)
	for _, field := range kind.Fields {
		value := field.Get(record)
		if value == nil || field.Internal || field == kind.Key {
			continue
		} else if items, isList := value.([]string); isList {
			all.set(field.Name, items...)
		} else {
			all.set(field.Name, layout.Spell(value))
		}
	}
	return all
}

func mentionOf(link *kinds.StoryLink) fields {
	all := fields{}
	if all.set("verdict", layout.Verdicts(link)...); link.Mentions() {
		for name, value := range map[string]any{"story": link.Story, "entity": link.Entity, "origin": link.Origin(), "confidence": link.Certainty(), "cited": link.Cited()} {
			all.set(name, layout.Spell(value))
		}
	}
	return all
}
