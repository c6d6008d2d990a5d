package claims

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/resolve"
)

// place says in which record an entry's claims show, where that is not theirs alone. For a node that follows from
// judgements, which it holds too, and for a link from its ends. Its JSON form is part of both stores' formats.
type place struct {
	// Home is the key of the subject whose record shows them; "" for their own.
	Home string `json:"home,omitempty"`
	// Guests are the keys that have this one as their Home, in order.
	Guests []string `json:"guests,omitempty"`

	// Into is the key that the node was merged into, which may have been merged since. Import is the one that did so, if any.
	Into   string `json:"into,omitempty"`
	Import int    `json:"import,omitempty"`
	// Different has the ids of the nodes that it is not, each with the import that said so, if any.
	Different map[string]int `json:"different,omitempty"`
	// Name is a trait's, which outlasts its record.
	Name string `json:"name,omitempty"`
}

func (p *place) isEmpty() bool { return p.Home == "" && len(p.Guests)+len(p.Different) == 0 }

// Home is the key of the subject whose record shows the entry's claims.
func (e *Entry) Home() string { return cmp.Or(e.place.Home, e.Key) }

// IsGuest reports whether that is another's.
func (e *Entry) IsGuest() bool { return e.place.Home != "" }

// Alone reports whether the entry shares its record with no other.
func (e *Entry) Alone() bool { return !e.IsGuest() && len(e.place.Guests) == 0 }

// ID is that of the node which the entry is about.
func (e *Entry) ID() domain.ID { return domain.ID{Kind: e.Kind.Name, Key: e.Key} }

// HomeOf is the entry whose record shows this one's claims.
func (l *Ledger) HomeOf(e *Entry) *Entry {
	if !e.IsGuest() {
		return e
	}
	return l.entries[Subject{e.Kind, e.place.Home}]
}

// Household lists the entries that show as one record with this one, that with the record's key first.
func (l *Ledger) Household(e *Entry) []*Entry {
	home := l.HomeOf(e)
	return append([]*Entry{home}, domain.Map(home.place.Guests, func(key string) *Entry { return l.entries[Subject{e.Kind, key}] })...)
}

// Households lists the Household of each entry in turn.
func (l *Ledger) Households(entries []*Entry) []*Entry {
	return slices.Concat(domain.Map(entries, l.Household)...)
}

// RankWithEnds is Rank and LearnEnds, for links that are to be seen at their survivors.
func (l *Ledger) RankWithEnds(ctx context.Context, entries []*Entry) error {
	if err := l.Rank(ctx, entries); err != nil {
		return err
	}
	return l.LearnEnds(ctx, entries)
}

// Heard lists the claims that count towards the entry's record, under any key.
func (l *Ledger) Heard(e *Entry) []*resolve.Claim {
	if e.Alone() {
		return resolve.Heard(e.Claims)
	}
	return slices.Concat(domain.Map(l.Household(e), func(one *Entry) []*resolve.Claim { return resolve.Heard(one.Claims) })...)
}

// openHouseholds keeps the rule that an open entry's whole household is open.
func (l *Ledger) openHouseholds(ctx context.Context, kind *kinds.Kind, entries []*Entry) error {
	var others []string
	for _, e := range entries {
		if others = append(others, e.place.Guests...); e.IsGuest() {
			others = append(others, e.place.Home)
		}
	}
	_, err := l.Open(ctx, kind, others)
	return err
}

// move has an entry show in an open one's record, or in its own, and has both records made again.
func (l *Ledger) move(e *Entry, home string) {
	if e.Home() == home {
		return
	}
	if left := l.HomeOf(e); left != e {
		left.place.Guests = slices.DeleteFunc(slices.Clone(left.place.Guests), func(key string) bool { return key == e.Key })
		l.Touch(left)
	}
	if e.place.Home = ""; home != e.Key {
		e.place.Home = home
		host := l.HomeOf(e)
		at, _ := slices.BinarySearch(host.place.Guests, e.Key)
		host.place.Guests = slices.Insert(slices.Clone(host.place.Guests), at, e.Key)
		l.Touch(host)
	}
	l.Touch(e)
}

// HasMerges is false for a store in which every key has always named its own node.
func (l *Ledger) HasMerges() bool { return l.catalog != nil && l.catalog.Merges }

// Learn reads what Survivor needs to know of some nodes. One that has a stored record has not been merged away.
func (l *Ledger) Learn(ctx context.Context, nodes []domain.ID) error {
	if !l.HasMerges() {
		return nil
	}
	for _, kind := range Mergeable {
		keys := domain.Distinct(domain.KeysOf(kind.Name, nodes))
		exist, err := l.Graph.Exist(ctx, kind, keys)
		if err != nil {
			return err
		}
		var missing []string
		for i, key := range keys {
			if edited := l.Graph.Change(kind, key); key != "" && (!exist[i] || edited.Before == nil && edited.After != nil) {
				missing = append(missing, key)
			}
		}
		if _, err := l.Open(ctx, kind, missing); err != nil {
			return err
		}
	}
	return nil
}

// Survivor is the node that an id names, once it is learnt or open.
func (l *Ledger) Survivor(node domain.ID) domain.ID {
	if l.HasMerges() {
		node.Key = l.HomeKey(kinds.Named(node.Kind), node.Key)
	}
	return node
}

// HomeKey is the key of the record that a key names, once it is learnt or open.
func (l *Ledger) HomeKey(kind *kinds.Kind, key string) string {
	if e := l.entries[Subject{kind, key}]; e != nil {
		return e.Home()
	}
	return key
}

// AtSurvivors is a record with the ends that its own name, which must be learnt.
func (l *Ledger) AtSurvivors(record kinds.Record, key string) kinds.Record {
	return resolve.Moved(record, key, func(_ *kinds.Field, node domain.ID) domain.ID { return l.Survivor(node) })
}
