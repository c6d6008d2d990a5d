package feed

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/layout"
	"interlock/internal/resolve"
	"interlock/store"
)

// describe tells a write's records in an order in which a link's nodes always exist.
func describe(ctx context.Context, graph *store.Overlay, records []store.Change) ([]*Change, error) {
	lists, err := listsOf(ctx, graph, records)
	if err != nil {
		return nil, err
	}
	var unlinked, put, removed []*Change
	for _, record := range records {
		if !slices.Contains(told, record.Kind) {
			continue
		}
		for _, step := range stepsOf(record) {
			switch change := tell(step, lists); {
			case change == nil:
			case change.Kind != Deleted:
				put = append(put, change)
			case step.Kind.IsLink():
				unlinked = append(unlinked, change)
			default:
				removed = append(removed, change)
			}
		}
	}
	// A minister may lose a person, or a post its organisation, so those go last.
	return slices.Concat(unlinked, put, removed), nil
}

// stepsOf tells a link that moves as one that goes and one that comes. Whoever watches only
// one of its nodes then hears the truth, and erasing one person leaves the other's link whole.
func stepsOf(record store.Change) []store.Change {
	moved := func(end *kinds.Field) bool { return end.Required && end.Node(record.Before) != end.Node(record.After) }
	if record.Before == nil || record.After == nil || !slices.ContainsFunc(record.Kind.Ends(), moved) {
		return []store.Change{record}
	}
	gone, come := record, record
	gone.After, come.Before = nil, nil
	return []store.Change{gone, come}
}

// tell gives nil if nothing differs that the API shows.
func tell(record store.Change, lists map[domain.ID]*Change) *Change {
	change := &Change{Kind: Updated, Type: typeOf(record.Kind), Key: record.Key, About: endsOf(record), Fields: fieldsOf(record)}
	if record.Kind.IsNode() {
		if change.About = []domain.ID{{Kind: record.Kind.Name, Key: record.Key}}; lists[change.About[0]] != nil {
			own := lists[change.About[0]]
			change.About, change.Fields = append(change.About, own.About...), append(change.Fields, own.Fields...)
		}
	} else if record.Kind.Key == nil {
		change.Key = kinds.PairKey(record.Record())
	}
	if len(change.Fields) == 0 && record.Before != nil && record.After != nil {
		return nil
	}
	if !shows(record.After) {
		change.Kind = Deleted
	} else if !shows(record.Before) {
		change.Kind = Created
	}
	return change
}

// shows is false for a blocked mention, which must never read as one that was made.
func shows(record kinds.Record) bool {
	link, isLink := record.(*kinds.StoryLink)
	return record != nil && (!isLink || link.Mentions())
}

func endsOf(link store.Change) (nodes []domain.ID) {
	for _, record := range []kinds.Record{link.After, link.Before} {
		for _, end := range link.Kind.Ends() {
			if record != nil && end.Node(record).Key != "" && !slices.Contains(nodes, end.Node(record)) {
				nodes = append(nodes, end.Node(record))
			}
		}
	}
	return nodes
}

func fieldsOf(record store.Change) (fields []FieldChange) {
	if record.Kind == kinds.StoryLinks {
		return mentionFields(record)
	}
	for _, field := range record.Kind.Fields {
		if field.Internal || field == record.Kind.Key {
			continue
		}
		before, after := textsOf(field, record.Before), textsOf(field, record.After)
		if field.Apart && !slices.Equal(before, after) {
			fields = append(fields, FieldChange{Field: field.Name})
		} else {
			fields = differing(fields, field.Name, before, after)
		}
	}
	return fields
}

// differing adds the field, unless its values are the same.
func differing(fields []FieldChange, name string, before, after []string) []FieldChange {
	if slices.Equal(before, after) {
		return fields
	}
	return append(fields, FieldChange{name, before, after})
}

func textsOf(field *kinds.Field, record kinds.Record) []string {
	if record == nil {
		return nil
	}
	return resolve.Texts(field, record)
}

// mentionFields leaves out the spans, which quote the story's text.
func mentionFields(record store.Change) (fields []FieldChange) {
	before, after := mentionTexts(record.Before), mentionTexts(record.After)
	for _, name := range []string{"story", "entity", "origin", "confidence", "cited", "verdict"} {
		fields = differing(fields, name, before[name], after[name])
	}
	return fields
}

func mentionTexts(record kinds.Record) map[string][]string {
	link, exists := record.(*kinds.StoryLink)
	if !exists {
		return nil
	}
	texts := map[string][]string{"verdict": layout.Verdicts(link)}
	if link.Mentions() {
		for name, value := range map[string]any{"story": link.Story, "entity": link.Entity, "origin": link.Origin(), "confidence": link.Certainty(), "cited": link.Cited()} {
			texts[name] = []string{layout.Spell(value)}
		}
	}
	return texts
}
