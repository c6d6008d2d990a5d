package sqlite

import (
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
)

// notNull is what the columns that admit no NULL hold for an unknown value.
var notNull = map[string]any{"name": "", "sort_name": "", "former": false, "synced": false, "mentions": false, "cited": false}

// cellOf names the fields that are not simply a column, or an end's two.
func cellOf(f *kinds.Field) cell {
	_, held := f.Kind.New().(kinds.Held)
	var c cell
	switch {
	case held && f.Name == "current":
		c = written("status", func(_ *writer, link kinds.Record) any { return storedStatus(link.(kinds.Held).When()) })
		c.read, c.scan = "n.status", func(r *row, link kinds.Record) { r.status(link.(kinds.Held).When()) }
	case held && f.Name == "scheduled":
		// The status holds it.
	case f == kinds.Stories.Order().By:
		c = written("recency", func(_ *writer, story kinds.Record) any { return timeRecency(story.(*kinds.Story).Published) })
		c.read, c.scan = "n.recency", func(r *row, story kinds.Record) {
			if recency := r.int64(); recency != undated {
				story.(*kinds.Story).Published = new(time.UnixMicro(-recency).UTC())
			}
		}
	case f == kinds.TraitLinks.To:
		c.columns, c.put = []string{"trait", "kind"}, func(w *writer, values []any, link kinds.Record) []any {
			return append(values, w.id(f.Node(link)), string(f.Node(link).Kind))
		}
		c.read, c.scan = "n.kind, "+keyAt(f, "n"), func(r *row, link kinds.Record) {
			f.SetNode(link, domain.ID{Kind: domain.Kind(r.text()), Key: r.text()})
		}
	case f.Of != nil:
		return endCell(f)
	default:
		return plainCell(f)
	}
	c.field = f
	return c
}

// keyAt is SQL for the key of the node at an end of a link. No list goes by a trait's, so links do not repeat it.
func keyAt(end *kinds.Field, link string) string {
	if end == kinds.TraitLinks.To {
		return "(SELECT key FROM trait WHERE id = " + link + ".trait)"
	}
	return link + "." + end.SQL + "_key"
}

// indexCells are the columns that a kind has only for its indexes.
func indexCells(kind *kinds.Kind) []cell {
	switch by := kind.Order().By; {
	case kind.Name.IsTrait():
		return []cell{written("kind", func(*writer, kinds.Record) any { return string(kind.Name) })}
	case isFromStory(kind):
		return []cell{written("recency", func(w *writer, link kinds.Record) any { return w.recencies[kind.From.Text(link)] })}
	case by != nil && by.Type == kinds.Date:
		return []cell{written("recency", func(_ *writer, link kinds.Record) any { return dateRecency(by.Text(link)) })}
	}
	return nil
}

// labelTables index the folded items of lists. Their second column is the item.
var labelTables = map[*kinds.Field]part{
	kinds.People.Field("skills"): {cell{columns: []string{"person", "skill", "person_key"}}, "person_skill", func(add adder, id int64, record kinds.Record) {
		person := record.(*kinds.Person)
		for _, skill := range labelKeys(person.Skills) {
			add(id, skill, person.Key)
		}
	}},
	kinds.Stories.Field("topics"): {cell{columns: []string{"story", "topic", "story_key", "recency"}}, "story_topic", func(add adder, id int64, record kinds.Record) {
		story := record.(*kinds.Story)
		for _, topic := range labelKeys(story.Topics) {
			add(id, topic, story.Key, timeRecency(story.Published))
		}
	}},
}

func labelKeys(names []string) []string {
	keys := domain.TraitKeys(names)
	slices.Sort(keys)
	return slices.Compact(keys)
}

// packedMaids holds each ad ID in a row of its own, as 16 bytes.
func packedMaids(f *kinds.Field) part {
	p := part{cell{field: f, columns: []string{"person", "position", "maid"}}, "maid", func(add adder, person int64, record kinds.Record) {
		for position, maid := range record.(*kinds.PersonMaids).Maids {
			add(person, position, packMaid(maid))
		}
	}}
	p.read = "(SELECT group_concat(hex(maid), ' ') FROM (SELECT maid FROM maid WHERE person = n.id ORDER BY position))"
	p.scan = func(r *row, record kinds.Record) {
		record.(*kinds.PersonMaids).Maids = domain.Map(strings.Fields(r.text()), func(digits string) string {
			maid, err := domain.ParseMaid(digits)
			r.fail(err)
			return maid
		})
	}
	return p
}

// packMaid gives NULL, which the table refuses, for an ad ID that was not parsed.
func packMaid(maid string) any {
	if packed, err := hex.DecodeString(strings.ReplaceAll(maid, "-", "")); err == nil {
		return packed
	}
	return nil
}

func isFromStory(kind *kinds.Kind) bool { return kind.IsLink() && kind.From.Of[0] == domain.KindStory }

// copyRecencies readies a run of links from stories, which repeat their story's recency. A trigger keeps that in step.
func (w *writer) copyRecencies(stories []string) {
	w.recencies = map[string]int64{}
	w.query(statement{"recencies", "SELECT k.key, n.recency" + tables[kinds.Stories].keyed("n"), args(list(stories))}, func(r *row) {
		story := stories[r.int()]
		w.recencies[story] = r.int64()
	})
}
