package claims

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/resolve"
	"interlock/store"
)

// Entry is all that datasets say of one subject.
type Entry struct {
	Subject
	// Stored is the record as it is stored, or nil.
	Stored kinds.Record
	// Claims has at most one for each dataset.
	Claims []*resolve.Claim

	place place
	// replaced has what imports found, for an undo.
	replaced map[replacement]*resolve.Claim
	// cards has the body of each that is stored, by key.
	cards map[string]string
	// touched says that it was noted, and pending that its record is yet to be made again.
	touched, pending bool
}

type replacement struct {
	undo    int
	dataset resolve.Dataset
}

// Of is a dataset's claim, or nil.
func (e *Entry) Of(dataset resolve.Dataset) *resolve.Claim { return resolve.Of(e.Claims, dataset) }

// Deletes lists the datasets that an editor's deletion silences.
func (e *Entry) Deletes() []resolve.Dataset {
	if editors := e.Of(resolve.Default); editors != nil {
		return editors.Deletes
	}
	return nil
}

// Ledger reads claims, and holds the changes of one write to them. It is for one goroutine.
type Ledger struct {
	// Graph has the records. The ledger reads them as they are stored, and edits only their Provenance.
	Graph *store.Overlay

	entries          map[Subject]*Entry
	touched, pending []*Entry
	catalog          *Catalog
	shelves          map[string]bool
	// judged says that a node has been merged or marked.
	judged bool
	writer
}

// NewLedger starts without changes. Until Begin, it writes as an editor.
func NewLedger(graph *store.Overlay) *Ledger {
	return &Ledger{Graph: graph, entries: map[Subject]*Entry{}, shelves: map[string]bool{}, writer: editor()}
}

// Catalog reads it once.
func (l *Ledger) Catalog(ctx context.Context) (_ *Catalog, err error) {
	if l.catalog == nil {
		l.catalog, err = ReadCatalog(ctx, l.Graph)
	}
	return l.catalog, err
}

// Open reads the entries of some records, or subjects, by their keys, and those that show with them.
func (l *Ledger) Open(ctx context.Context, kind *kinds.Kind, keys []string) ([]*Entry, error) {
	var unread []*Entry
	if len(l.entries) == 0 && len(keys) > 0 {
		l.entries = make(map[Subject]*Entry, len(keys))
	}
	entries := domain.Map(keys, func(key string) *Entry {
		subject := SubjectOf(kind, key)
		e := l.entries[subject]
		if e == nil {
			e = &Entry{Subject: subject}
			l.entries[subject], unread = e, append(unread, e)
		}
		return e
	})
	if unread == nil {
		return entries, nil
	}
	if err := l.readRecords(ctx, kind, unread); err != nil {
		return nil, err
	} else if err := l.readCards(ctx, unread); err != nil {
		return nil, err
	}
	return entries, l.openHouseholds(ctx, kind, unread)
}

func (l *Ledger) readRecords(ctx context.Context, kind *kinds.Kind, entries []*Entry) error {
	err := l.Graph.Open(ctx, kind, domain.Map(entries, func(e *Entry) string { return e.Key }))
	ties := map[string]kinds.Record{}
	if kind == kinds.SamePeople {
		for tie := range l.Graph.Opened(kind) {
			minister := SubjectOf(kind, tie.Key).Key
			ties[minister] = cmp.Or(ties[minister], tie.Before)
		}
	}
	for _, e := range entries {
		if e.Stored = cmp.Or(l.Graph.Change(kind, e.Key).Before, ties[e.Key]); isOwnClaim(e.Stored) {
			e.Claims = []*resolve.Claim{claimFrom(e.Stored, provenanceIn(e.Stored))}
		}
	}
	return err
}

func (l *Ledger) readCards(ctx context.Context, entries []*Entry) error {
	if may, err := l.mayHave(ctx, len(entries), claimCards, undoCards, placeCards); err != nil || !may {
		return err
	}
	lists, err := l.Graph.Cards(ctx, subjectTag, domain.Map(entries, func(e *Entry) int64 { return e.tag() }))
	for i, cards := range lists {
		for _, card := range cards {
			err = cmp.Or(err, entries[i].read(card))
		}
	}
	return err
}

// read passes over the claims on cards of a record that is its own claim. Only a load that was cut off leaves such, and the record is right.
func (e *Entry) read(card store.Card) error {
	undo, subject := parseKey(card.Key)
	if subject != e.Subject {
		return nil
	}
	if e.cards == nil {
		e.cards = map[string]string{}
	}
	if e.cards[card.Key] = card.Body; strings.HasPrefix(card.Key, placeCards) {
		return e.place.read(card)
	} else if card.Body == "" || undo == 0 && isOwnClaim(e.Stored) {
		return nil
	}
	c, err := claimOn(card, e.Kind)
	if err == nil && undo != 0 {
		e.replace(replacement{undo, c.Dataset}, c)
	} else if err == nil {
		e.Claims = append(e.Claims, c)
	}
	return err
}

func (e *Entry) replace(by replacement, c *resolve.Claim) {
	if e.replaced == nil {
		e.replaced = map[replacement]*resolve.Claim{}
	}
	if e.replaced[by] = c; c == nil {
		delete(e.replaced, by)
	}
}

// worthAsking is how many lookups it takes to pay for the question whether there is anything to find.
const worthAsking = 200

// mayHave is false only if no card is on any of the shelves.
func (l *Ledger) mayHave(ctx context.Context, lookups int, shelves ...string) (bool, error) {
	for _, shelf := range shelves {
		has, asked := l.shelves[shelf]
		if !asked && lookups >= worthAsking {
			var err error
			if has, err = l.Graph.HasCards(ctx, shelf); err != nil {
				return false, err
			}
			l.shelves[shelf], asked = has, true
		}
		if has || !asked {
			return true, nil
		}
	}
	return false, nil
}

// openTagged opens the subjects of the cards that have the tags.
func (l *Ledger) openTagged(ctx context.Context, place int, tags []int64) (entries []*Entry, err error) {
	lists, err := l.Graph.Cards(ctx, place, tags)
	if err != nil {
		return nil, err
	}
	keys := map[*kinds.Kind][]string{}
	for _, card := range slices.Concat(lists...) {
		_, subject := parseKey(card.Key)
		keys[subject.Kind] = append(keys[subject.Kind], subject.Key)
	}
	for _, kind := range kinds.Claimed {
		slices.Sort(keys[kind])
		some, err := l.Open(ctx, kind, slices.Compact(keys[kind]))
		if err != nil {
			return nil, err
		}
		entries = append(entries, some...)
	}
	return entries, nil
}

// openAt opens the links that have one of the nodes at a side, by any of their cards.
func (l *Ledger) openAt(ctx context.Context, kind *kinds.Kind, side kinds.Side, nodes []domain.ID) ([]*Entry, error) {
	entries, err := l.openTagged(ctx, endTags+int(side), domain.Map(nodes, func(node domain.ID) int64 { return hashOf(node.Key).as(kind.Name, node.Kind) }))
	return slices.DeleteFunc(entries, func(e *Entry) bool { return e.Kind != kind }), err
}

// Note has Finish see to the entry's Provenance and cards.
func (l *Ledger) Note(e *Entry) {
	if !e.touched {
		e.touched, l.touched = true, append(l.touched, e)
	}
}

// Touch is Note, and has the entry's record made again. A trait's follows from its links.
func (l *Ledger) Touch(e *Entry) {
	if l.Note(e); !e.pending && e.Kind.Provenance != nil {
		e.pending, l.pending = true, append(l.pending, e)
	}
}

// Set replaces a dataset's claim, or with nil removes it, beyond the reach of any undo.
func (l *Ledger) Set(e *Entry, dataset resolve.Dataset, c *resolve.Claim) {
	e.Claims = slices.DeleteFunc(slices.Clone(e.Claims), func(other *resolve.Claim) bool { return other.Dataset == dataset })
	if c != nil {
		e.Claims = append(e.Claims, c)
	}
	l.Touch(e)
}

// Rank puts each entry's claims in order, the highest first.
func (l *Ledger) Rank(ctx context.Context, entries []*Entry) error {
	for _, e := range entries {
		if len(e.Claims) < 2 {
			continue
		}
		catalog, err := l.Catalog(ctx)
		if err != nil {
			return err
		}
		slices.SortFunc(e.Claims, func(a, b *resolve.Claim) int { return catalog.Rank(a.Dataset) - catalog.Rank(b.Dataset) })
	}
	return nil
}

// Shown is the entry's record as the graph now has it, or nil.
func (l *Ledger) Shown(e *Entry) kinds.Record {
	if e.Kind == kinds.SamePeople {
		return cmp.Or(l.Graph.At(e.Kind, kinds.From, domain.ID{Kind: domain.KindMinister, Key: e.Key})...)
	}
	return l.Graph.Get(e.Kind, e.Key)
}
