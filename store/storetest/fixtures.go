package storetest

import (
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/storetest/model"
)

type (
	records = []kinds.Record
	pages   = []domain.Page[kinds.Record]
)

// unknown is a key that no test stores.
const unknown = "no such key"

func companyID(key string) domain.ID { return domain.ID{Kind: domain.KindCompany, Key: key} }

func personID(key string) domain.ID { return domain.ID{Kind: domain.KindPerson, Key: key} }

func storyID(key string) domain.ID { return domain.ID{Kind: domain.KindStory, Key: key} }

func idOf(node kinds.Record) domain.ID { return node.(domain.Node).ID() }

func named(key string) kinds.Naming { return kinds.Naming{Key: key, Name: "Name of " + key} }

func numbered(prefix string, count int) []string {
	keys := make([]string, count)
	for i := range keys {
		keys[i] = fmt.Sprintf("%s%04d", prefix, i)
	}
	return keys
}

func companies(keys ...string) records {
	return domain.Map(keys, func(key string) kinds.Record { return &kinds.Company{Naming: named(key)} })
}

func people(keys ...string) records {
	return domain.Map(keys, func(key string) kinds.Record { return &kinds.Person{Naming: named(key)} })
}

func stories(keys ...string) records {
	return domain.Map(keys, func(key string) kinds.Record { return &kinds.Story{Key: key} })
}

func jobs(company string, people ...string) records {
	return domain.Map(people, func(person string) kinds.Record {
		return &kinds.Employment{Key: person + " at " + company, Person: person, Company: company, Stint: kinds.Stint{Current: new(true)}}
	})
}

func mentions(story string, entities ...domain.ID) records {
	return domain.Map(entities, func(entity domain.ID) kinds.Record {
		return &kinds.StoryLink{Story: story, Entity: entity, Synced: true}
	})
}

// product is the trait and then the company's link to it.
func product(company, name string) records {
	trait := kinds.NewTrait(domain.KindProduct, name)
	return records{trait, &kinds.TraitLink{Company: company, Trait: trait.ID()}}
}

func kindsWhere(passes func(*kinds.Kind) bool) []*kinds.Kind {
	return slices.DeleteFunc(slices.Clone(kinds.All), func(kind *kinds.Kind) bool { return !passes(kind) })
}

var (
	linkKinds  = kindsWhere((*kinds.Kind).IsLink)
	keyedKinds = kindsWhere(func(kind *kinds.Kind) bool { return kind.Key != nil })
	traitKinds = domain.Map(domain.TraitKinds, kinds.Named)
)

// everyNode uses each key for a full entity or story of every kind.
func everyNode(keys ...string) (nodes records) {
	random := model.NewRandom(0, 0)
	for _, kind := range kindsWhere(func(kind *kinds.Kind) bool { return kind.IsNode() && !kind.Name.IsTrait() }) {
		nodes = append(nodes, domain.Map(keys, func(key string) kinds.Record { return random.Full(kind, key) })...)
	}
	return nodes
}

// everyLink ties the nodes with one key to those with another in every way, by full links whose keys begin with the
// first. It adds the traits that they lead to, and the first nodes' attachments.
func everyLink(from, to string) (links records) {
	random := model.NewRandom(0, 0)
	for _, kind := range kinds.All {
		switch {
		case kind.Name.IsTrait():
			links = append(links, kinds.NewTrait(kind.Name, to))
		case kind.IsLink():
			for _, near := range kind.From.Of {
				for _, far := range kind.To.Of {
					links = append(links, random.Full(kind, from+" "+string(near+far), domain.ID{Kind: near, Key: from}, domain.ID{Kind: far, Key: to}))
				}
			}
		case !kind.IsNode():
			links = append(links, random.Full(kind, from, kind.From.NodeNamed(from)))
		}
	}
	return links
}
