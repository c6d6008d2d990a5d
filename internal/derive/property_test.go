package derive_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// So few keys and names make namesakes, longer names and ties the rule.
var (
	keys         = []string{"1", "2", "3", "4"}
	companyNames = []string{"Acme Ltd", "Acme Inc", "Target", "Air New Zealand", "New Zealand", "Globex", "Globex Corp", "Tarn Water Authority", "Tarn Ministry"}
	industries   = []string{"Retail", "Banking", "Football", "Other"}
	titles       = []string{"", "Director", "Coach", "Minister"}
	personNames  = []string{"John Smith", "John A. Smith", "John B. Smith", "Jane Doe", "Janet Tarnwick", "Johnny Smith"}
	phrases      = []string{
		"John Smith met Jane Doe.", "Minister Jane Doe flew Air New Zealand.", "Target is in New Zealand.", "It sued Acme.",
		"Globex and Acme Ltd merged.", "John A. Smith spoke, and Smith left.", "John Smith left Globex.",
		"Coach John Smith won the cup final.", "The TWA raised loan rates at its bank, and Ms Tarnwick left.", "Shoppers at Target stores saw Jane Doe.",
		"Globex Corp hired Jane Doe, 22.", "John Smith sells loans to a bank, and he has done so for longer than anyone here can recall.",
	}
)

// scribe makes random edits.
type scribe struct {
	*graph
	random *rand.Rand
}

func pick[T any](s scribe, items []T) T { return items[s.random.IntN(len(items))] }

func (s scribe) entity() domain.ID {
	of := []domain.Kind{domain.KindCompany, domain.KindCompany, domain.KindPerson, domain.KindPerson, domain.KindMinister}
	return domain.ID{Kind: pick(s, of), Key: pick(s, keys)}
}

func (s scribe) some() []string {
	return slices.DeleteFunc(slices.Clone(keys), func(string) bool { return s.random.IntN(3) > 0 })
}

// mayMiss allows for edits of nodes that do not exist just now.
func (s scribe) mayMiss(err error) {
	if err != nil {
		require.Contains(s, []domain.Code{domain.CodeNotFound, domain.CodeBadInput}, domain.CodeOf(err), err)
	}
}

func (s scribe) edit() {
	ctx, key, entity := s.Context(), pick(s, keys), s.entity()
	names := personNames
	if entity.Kind == domain.KindCompany {
		names = companyNames
	}
	switch s.random.IntN(22) {
	case 0, 1, 2, 3:
		s.name(entity, pick(s, names))
	case 4:
		s.name(entity, pick(s, names), pick(s, names))
	case 5, 6, 7:
		s.write(key, strings.Join([]string{pick(s, phrases), pick(s, phrases), pick(s, phrases)}, " "))
	case 8:
		s.remove(pick(s, []domain.ID{entity, entity, story(key)}))
	case 9:
		job := kinds.Employments.Input(kinds.Values{"key": key, "person": entity.Key, "company": pick(s, keys), "title": pick(s, titles)})
		_, err := s.Upsert(ctx, kinds.Employments, []kinds.Input{job}, edit.Manner{Replace: s.random.IntN(2) == 0})
		s.mayMiss(err)
	case 10:
		s.must(s.Delete(ctx, kinds.Employments, s.some()))
	case 11:
		s.must(s.Sync(ctx, edit.Relation{Node: person(key), RelatedKind: domain.KindCompany, Related: s.some()}))
	case 12:
		s.must(s.Sync(ctx, edit.Relation{Node: company(key), RelatedKind: domain.KindPerson, Related: s.some()}))
	case 13:
		s.must(s.Sync(ctx, edit.Relation{Node: story(key), RelatedKind: entity.Kind, Related: s.some()}))
	case 14:
		s.mayMiss(s.SetMention(ctx, key, entity, pick(s, []domain.Verdict{domain.VerdictPinned, domain.VerdictBlocked, domain.VerdictNone})))
	case 15:
		if s.random.IntN(4) == 0 {
			s.enqueue(rebuildAt(time.Now()))
		}
	case 16, 17:
		s.amend(kinds.Companies, kinds.Values{"key": key, "industries": []string{pick(s, industries)}})
	case 18:
		s.amend(kinds.Companies, kinds.Values{"key": key, "domain": pick(s, []string{"", "one.example", "two.example"})})
	case 19:
		s.amend(kinds.Named(entity.Kind), kinds.Values{"key": entity.Key, "linking": pick(s, []string{"AUTOMATIC", "AUTOMATIC", "WITH_EVIDENCE", "NEVER"})})
	case 20:
		s.amend(kinds.Ministers, kinds.Values{"key": key, "person": entity.Key})
	case 21:
		s.mayMiss(s.SettleMention(ctx, key, pick(s, []string{"John Smith", "Jane Doe", "Globex"}), pick(s, []domain.ID{entity, {}})))
	}
}

func (s scribe) amend(kind *kinds.Kind, values kinds.Values) {
	_, err := s.Upsert(s.Context(), kind, []kinds.Input{kind.Input(values)}, edit.Manner{})
	s.mayMiss(err)
}

func rebuildAt(due time.Time) store.Work { return store.Work{TaskID: store.RebuildText, Due: due} }

var derived = []string{"spans", "confidence", "credited", "settled", "ambiguities", "suggestions", "unknownNames", "toReview"}

// reimported loads the graph's own data, without anything derived, into an empty store.
func (g *graph) reimported() *graph {
	records, err := model.ReadRecords(g.Context(), g.store)
	require.NoError(g, err)
	fresh := newGraph(g.TB, testdb.Embedded(g).Open(g))
	testdb.Put(g, fresh.store, domain.Map(records, func(record kinds.Record) kinds.Record {
		return model.Without(record, func(field *kinds.Field) bool { return slices.Contains(derived, field.Name) })
	})...)
	fresh.enqueue(rebuildAt(time.Now().Add(time.Hour)))
	require.NoError(g, derive.Catchup(g.Context(), fresh.store, nil))
	return fresh
}

func TestAnySequenceOfWritesEqualsAFreshImport(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		servers := []*graph{newGraph(t, db.Open(t)), newGraph(t, db.Open(t))}
		for _, server := range servers {
			defer server.work()()
		}
		random := rand.New(rand.NewPCG(1, 2))
		var spans, ties int
		for round := range 40 {
			for range 1 + random.IntN(12) {
				scribe{servers[random.IntN(2)], random}.edit()
			}
			g := servers[0]
			g.drain()
			fresh, at := g.reimported(), fmt.Sprint("round ", round)
			require.Equal(t, fresh.links(keys...), g.links(keys...), at)
			require.Equal(t, fresh.doubts(keys...), g.doubts(keys...), at)
			for _, link := range slices.Concat(g.links(keys...)...) {
				spans += len(link.Spans)
			}
			ties += len(slices.Concat(g.ambiguities(keys...)...))
		}
		require.Greater(t, spans, 50)
		require.Greater(t, ties, 10)
	})
}
