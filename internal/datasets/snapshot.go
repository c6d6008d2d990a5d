package datasets

import (
	"hash/maphash"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/edit"
	"interlock/internal/resolve"
)

// Snapshot remembers what an import's rows say, so that it can withdraw the rest. It holds hashes, since there are millions.
type Snapshot struct {
	seed  maphash.Seed
	heard map[uint64]hearing
	// kept counts the records that the dataset had, and still has.
	kept map[*kinds.Kind]int
	// items are the ad IDs and employers that rows give to people.
	items map[uint64]struct{}
	// maids sums the hashes of each person's.
	maids map[uint64]maidSums

	// spared are the records, and the nodes' links, that a rejected row may have been about.
	spared      map[sparing]bool
	sparedKinds map[*kinds.Kind]bool
}

type hearing struct{ given, others kinds.FieldSet }

type maidSums struct{ given, claimed uint64 }

// sparing has either a record's key, or a node at one end of links.
type sparing struct {
	kind *kinds.Kind
	key  string
	node domain.ID
}

// NewSnapshot has heard nothing.
func NewSnapshot() *Snapshot {
	return &Snapshot{
		seed: maphash.MakeSeed(), heard: map[uint64]hearing{}, kept: map[*kinds.Kind]int{}, items: map[uint64]struct{}{},
		maids: map[uint64]maidSums{}, spared: map[sparing]bool{}, sparedKinds: map[*kinds.Kind]bool{},
	}
}

func (s *Snapshot) hash(subject claims.Subject) uint64 { return maphash.Comparable(s.seed, subject) }

func (s *Snapshot) item(person, value string) uint64 {
	return maphash.Comparable(s.seed, [2]string{person, value})
}

func (s *Snapshot) hasItem(person, value string) bool {
	_, given := s.items[s.item(person, value)]
	return given
}

var maidsField = kinds.Maids.Field("maids")

// Hear takes in a stored plan.
func (s *Snapshot) Hear(plan *edit.Plan) {
	for _, statement := range plan.Statements {
		id := s.hash(statement.Subject)
		earlier, again := s.heard[id]
		if s.heard[id] = (hearing{earlier.given | statement.Given, statement.Others}); !again && !statement.New {
			s.kept[statement.Kind]++
		}
		if statement.Kind == kinds.Maids {
			sums := maidSums{given: s.maids[id].given}
			for _, maid := range resolve.Texts(maidsField, statement.Record) {
				sums.claimed += s.item(statement.Key, maid)
			}
			s.maids[id] = sums
		}
	}
}

// Accept takes in a row that was loaded.
func (s *Snapshot) Accept(in kinds.Input) {
	if in.Kind == kinds.People && in.Text("addEmployer") != "" {
		s.items[s.item(in.Text("key"), in.Text("addEmployer"))] = struct{}{}
	}
	if in.Kind != kinds.Maids {
		return
	}
	if person, maid := in.Text("person"), in.List("maids")[0]; !s.hasItem(person, maid) {
		id := s.hash(claims.Subject{Kind: in.Kind, Key: person})
		s.items[s.item(person, maid)], s.maids[id] = struct{}{}, maidSums{s.maids[id].given + s.item(person, maid), s.maids[id].claimed}
	}
}

// Spare keeps all that a rejected row may have been about. faulty is the field at fault, and doubt says that none of the row can be trusted.
// It reports whether that is all of the row's table.
func (s *Snapshot) Spare(in kinds.Input, faulty *kinds.Field, doubt bool) (wholeTable bool) {
	kind := in.Kind
	known := func(f *kinds.Field) bool { return f != nil && !doubt && f != faulty && in.Text(f.Name) != "" }
	dependents := map[*kinds.Kind]*kinds.Kind{kinds.Companies: kinds.TraitLinks, kinds.Ministers: kinds.SamePeople}
	if kind == kinds.People && (doubt || in.Has("addEmployer")) {
		dependents[kind] = kinds.Employments
	}
	switch {
	case known(kind.Key):
		key := in.Text(kind.Key.Name)
		s.spared[sparing{kind: kind, key: key}], s.spared[sparing{kind: dependents[kind], node: domain.ID{Kind: kind.Name, Key: key}}] = true, true
	case known(kind.From):
		s.spared[sparing{kind: kind, node: in.Node(kind.From)}] = true
	case known(kind.To):
		s.spared[sparing{kind: kind, node: in.Node(kind.To)}] = true
	default:
		s.sparedKinds[kind], s.sparedKinds[dependents[kind]], wholeTable = true, true, true
	}
	return wholeTable
}

// isStale reports whether the rows have left out a record of the dataset, or a part of it.
func (s *Snapshot) isStale(subject claims.Subject) bool {
	id := s.hash(subject)
	h, heard := s.heard[id]
	if subject.Kind == kinds.Maids {
		return !heard || s.maids[id].given != s.maids[id].claimed
	}
	return !heard || h.others&^h.given != 0
}

// remains gives what the rows leave of the dataset's claim, which may be all or nothing.
func (s *Snapshot) remains(subject claims.Subject, c *resolve.Claim) *resolve.Claim {
	if c == nil || s.spared[sparing{kind: subject.Kind, key: subject.Key}] {
		return c
	}
	for _, node := range kinds.NodesOf(c.Record) {
		if s.spared[sparing{kind: subject.Kind, node: node}] {
			return c
		}
	}
	switch h, heard := s.heard[s.hash(subject)]; {
	case !heard:
		return nil
	case subject.Kind == kinds.Maids:
		return c.WithoutItems(maidsField, func(maid string) bool { return !s.hasItem(subject.Key, maid) })
	default:
		return c.Without(func(f *kinds.Field) bool { return !h.given.Has(f) })
	}
}
