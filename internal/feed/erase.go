package feed

import (
	"context"
	"encoding/hex"
	"math"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// entriesAtOnce bounds a read of the log for its upkeep.
const entriesAtOnce = 2000

// erasure is the people and the ad IDs that one write suppresses.
type erasure struct {
	all []domain.Suppression
	// found says, by the hash of each person's key, whether a change has named them.
	found map[string]bool
}

var erasedTypes = map[domain.SuppressionKind]string{domain.SuppressPerson: string(domain.KindPerson), domain.SuppressMaid: TypeMaid}

func erasureOf(suppressions []domain.Suppression) *erasure {
	e := &erasure{found: map[string]bool{}}
	for _, one := range domain.Distinct(suppressions) {
		if erasedTypes[one.Kind] != "" {
			e.all = append(e.all, one)
		}
		if one.Kind == domain.SuppressPerson {
			e.found[one.Hash] = false
		}
	}
	return e
}

// reachLog redacts the stored entries, and returns a notice for each suppression that is news to a copy.
func (e *erasure) reachLog(ctx context.Context, from store.Reader, log *store.LogChanges) (notices []*Change, err error) {
	query := store.LogQuery{Through: math.MaxInt, Limit: entriesAtOnce}
	for text := range e.found {
		hash, _ := hex.DecodeString(text) // a suppression has been validated
		query.Tags = append(query.Tags, tagOfHash(domain.KindPerson, hash))
	}
	for more := query.Tags != nil; more; {
		entries, err := from.Entries(ctx, query)
		if err != nil {
			return nil, err
		}
		changes, err := decode(entries)
		if err != nil {
			return nil, err
		}
		for _, change := range changes {
			if query.After = change.Cursor.Seq; e.redact(change) {
				log.Rewrite = append(log.Rewrite, change.entry())
			}
		}
		more = len(entries) == query.Limit
	}
	stored, err := from.Suppressed(ctx, e.all)
	for i, known := range stored {
		if one := e.all[i]; !known || one.Kind == domain.SuppressPerson && e.found[one.Hash] {
			notices = append(notices, &Change{Kind: Erased, Type: erasedTypes[one.Kind], Hash: one.Hash})
		}
	}
	return notices, err
}

// redact takes the people out of a change, and reports whether it named one. Of their own changes and their
// links' nothing stays but kind, type, time and caller. A minister's only loses the person.
func (e *erasure) redact(c *Change) bool {
	if len(e.found) == 0 {
		return false
	}
	erased := func(key string) bool {
		hash := domain.Suppress(domain.SuppressPerson, key).Hash
		if _, is := e.found[hash]; !is {
			return false
		}
		e.found[hash] = true
		return true
	}
	named := len(c.About)
	c.About = slices.DeleteFunc(c.About, func(node domain.ID) bool { return node.Kind == domain.KindPerson && erased(node.Key) })
	if len(c.About) == named {
		return false
	} else if c.Type != string(domain.KindMinister) {
		c.Key, c.About, c.Fields = "", nil, nil
	}
	for i, field := range c.Fields {
		if field.Field == personField {
			c.Fields[i].Before, c.Fields[i].After = slices.DeleteFunc(field.Before, erased), slices.DeleteFunc(field.After, erased)
		}
	}
	return true
}

// withoutMaids leaves out who loses an ad ID to an opt-out: beside its hash, that would say who was behind it.
func (e *erasure) withoutMaids(records []store.Change) []store.Change {
	if len(e.all) == 0 {
		return records
	}
	return slices.DeleteFunc(slices.Clone(records), func(record store.Change) bool { return record.Kind == kinds.Maids })
}
