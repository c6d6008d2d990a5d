package derive_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// scales notes the most text that one read has brought into memory.
type scales struct {
	store.Reader
	most *int
}

func (s scales) weigh(records []kinds.Record, err error) ([]kinds.Record, error) {
	bytes := 0
	for _, record := range records {
		switch record := record.(type) {
		case *kinds.Story:
			bytes += len(record.Body)
		case *kinds.Company:
			bytes += len(record.Description)
		}
	}
	*s.most = max(*s.most, bytes)
	return records, err
}

func (s scales) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	return s.weigh(s.Reader.Records(ctx, kind, keys))
}

func (s scales) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	return s.weigh(s.Reader.Nodes(ctx, ids))
}

// weighed is a store whose every reader is on the scales.
type weighed struct {
	store.Store
	most int
}

func (w *weighed) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	return scales{w.Store, &w.most}.Records(ctx, kind, keys)
}

func (w *weighed) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	return scales{w.Store, &w.most}.Nodes(ctx, ids)
}

func (w *weighed) Load(ctx context.Context, plan store.Plan) error {
	return w.Store.Load(ctx, func(r store.Reader) (*store.Changes, error) { return plan(scales{r, &w.most}) })
}

func (w *weighed) Snapshot(ctx context.Context, read func(store.Reader) error) error {
	return w.Store.Snapshot(ctx, func(r store.Reader) error { return read(scales{r, &w.most}) })
}

// putPeople stores them with their terms, past the editor's limits.
func (g *graph) putPeople(people []*kinds.Person) {
	terms := domain.Map(people, func(p *kinds.Person) store.Terms { return store.Terms{Node: p.ID(), Terms: edit.TermsOf(p)} })
	require.NoError(g, g.store.Write(g.Context(), model.Edits{Put: kinds.Records(people), Terms: terms}.Plan(g.Context())))
}

// bothWays checks what the everyday tasks make of the writes so far, and then what a rebuild does.
func (g *graph) bothWays(check func()) {
	g.drain()
	check()
	g.enqueue(rebuildAt(time.Now()))
	g.drain()
	check()
}

func TestLongTextsAreReadAFewAtATime(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := &weighed{Store: db.Open(t)}
		g, long := newGraph(t, st), strings.Repeat("-", store.RunBytes*2/5)
		for _, key := range keys {
			g.upsert(kinds.Companies, kinds.Values{"key": key, "name": "Tarn Mills", "description": "wool " + long})
			g.write(key, "Jane Doe left Tarn Mills. "+long)
		}
		g.name(person("jane"), "Jane Doe")
		g.bothWays(func() {
			assert.InDelta(t, 2*len(long), st.most, 100, "two fit in a run")
			for _, key := range keys {
				assert.Equal(t, []domain.ID{person("jane")}, g.mentioned(key))
				assert.Len(t, g.ambiguities(key)[0][0].Candidates, len(keys))
			}
		})
	})
}

func TestStoryOfManyDistinctWordsIsLinked(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		g := newGraph(t, db.Open(t))
		var body strings.Builder
		for i := range 40_000 {
			fmt.Fprintf(&body, "Z%sx. ", strconv.FormatInt(int64(i), 36))
		}
		g.name(company("acme"), "Acme Ltd")
		g.write("s", body.String()+"It is Acme Ltd.")
		g.drain()
		assert.Equal(t, []domain.ID{company("acme")}, g.mentioned("s"))
	})
}

func namesakes(count int, name string) (people []*kinds.Person) {
	for i := range count {
		people = append(people, &kinds.Person{Naming: kinds.Naming{Key: fmt.Sprint(name, i), Name: name}})
	}
	return people
}

func TestCrowdedNameListsNobodyButYieldsToEvidence(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		g := newGraph(t, db.Open(t))
		g.putPeople(namesakes(domain.MaxCandidates, "Orla Venn"))
		g.name(company("acme"), "Acme Ltd")
		g.upsert(kinds.Employments, kinds.Values{"person": "Orla Venn77", "company": "acme"})
		g.write("bare", "Orla Venn spoke.")
		g.write("placed", "Orla Venn spoke for Acme.")
		g.drain()
		assert.Len(t, g.ambiguities("bare")[0][0].Candidates, domain.MaxCandidates)

		g.name(person("one more"), "Orla Venn")
		g.bothWays(func() {
			span := domain.TextSpan{Field: domain.FieldBody, End: 9, Text: "Orla Venn"}
			assert.Equal(t, [][]domain.Ambiguity{{{Span: span, Crowded: true}}, nil}, g.ambiguities("bare", "placed"))
			assert.Empty(t, g.mentioned("bare"))
			assert.Equal(t, []domain.ID{company("acme"), person("Orla Venn77")}, g.mentioned("placed"))
		})
	})
}

func TestStoryWithTooManyNamesFailsAlone(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		g := newGraph(t, db.Open(t))
		// An alias that could match nothing has its weight all the same.
		heavy := namesakes(2, "Orla Venn")
		heavy[1].Aliases = []string{strings.Repeat("-", 32*200_000)}
		g.putPeople(heavy)
		g.name(company("acme"), "Acme Ltd")
		g.write("heavy", "Orla Venn spoke for Acme.")
		g.write("light", "It is Acme.")
		g.enqueue(rebuildAt(time.Now()))

		defer g.work()()
		require.Eventually(t, func() bool {
			tasks, err := g.store.Tasks(t.Context(), []store.TaskID{{Kind: store.TaskLinkStory, Subject: "heavy"}, {Kind: store.TaskLinkStory, Subject: "light"}, store.RebuildText})
			return err == nil && tasks[0] != nil && tasks[0].Attempts > 0 && tasks[1] == nil && tasks[2] == nil
		}, time.Minute, 10*time.Millisecond)
		assert.Empty(t, g.mentioned("heavy"))
		assert.Equal(t, []domain.ID{company("acme")}, g.mentioned("light"))
	})
}
