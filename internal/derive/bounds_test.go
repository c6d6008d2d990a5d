package derive_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/derive"
	"interlock/store"
	"interlock/store/testdb"
)

// scales notes the most text that one read has brought into memory.
type scales struct {
	store.Reader
	most *int
}

func (s scales) Articles(ctx context.Context, keys []string) ([]*domain.Article, error) {
	articles, err := s.Reader.Articles(ctx, keys)
	bytes := 0
	for _, article := range articles {
		bytes += len(article.Body)
	}
	*s.most = max(*s.most, bytes)
	return articles, err
}

func (s scales) Nodes(ctx context.Context, ids []domain.ID) ([]domain.Node, error) {
	nodes, err := s.Reader.Nodes(ctx, ids)
	bytes := 0
	for _, node := range nodes {
		if company, is := node.(*domain.Company); is {
			bytes += len(company.Description)
		}
	}
	*s.most = max(*s.most, bytes)
	return nodes, err
}

// weighed is a store whose every reader is on the scales.
type weighed struct {
	store.Store
	most int
}

func (w *weighed) Articles(ctx context.Context, keys []string) ([]*domain.Article, error) {
	return scales{w.Store, &w.most}.Articles(ctx, keys)
}

func (w *weighed) Nodes(ctx context.Context, ids []domain.ID) ([]domain.Node, error) {
	return scales{w.Store, &w.most}.Nodes(ctx, ids)
}

func (w *weighed) Load(ctx context.Context, plan store.Plan) error {
	return w.Store.Load(ctx, func(r store.Reader) (*store.Changes, error) { return plan(scales{r, &w.most}) })
}

func (w *weighed) Snapshot(ctx context.Context, read func(store.Reader) error) error {
	return w.Store.Snapshot(ctx, func(r store.Reader) error { return read(scales{r, &w.most}) })
}

func (g *graph) apply(changes *store.Changes) {
	require.NoError(g, derive.AddTerms(g.Context(), changes))
	require.NoError(g, store.Apply(g.Context(), g.store, changes))
}

// bothWays checks what the everyday jobs make of the writes so far, and then what a rebuild does.
func (g *graph) bothWays(check func()) {
	g.drain()
	check()
	g.apply(&store.Changes{Enqueue: rebuildAt(time.Now())})
	g.drain()
	check()
}

func TestLongTextsAreReadAFewAtATime(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := &weighed{Store: db.Open(t)}
		g, long := newGraph(t, st), strings.Repeat("-", store.RunBytes*2/5)
		for _, key := range keys {
			g.must(g.UpsertCompanies(t.Context(), []domain.CompanyInput{{
				NamingInput: domain.NamingInput{Key: key, Name: domain.Set("Tarn Mills")}, Description: domain.Set("wool " + long),
			}}, domain.ArchiveDropped))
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

// namesakes makes people who each bear the name as many times as asked, since names and not people are counted.
func namesakes(count, times int, name string) *store.Changes {
	changes := &store.Changes{}
	for i := range count {
		changes.People = append(changes.People, &domain.Person{Naming: domain.Naming{Key: fmt.Sprint(name, i), Name: name, Aliases: slices.Repeat([]string{name}, times-1)}})
	}
	return changes
}

func TestCrowdedNameListsNobodyButYieldsToEvidence(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		g := newGraph(t, db.Open(t))
		g.apply(namesakes(domain.MaxCandidates, 1, "Orla Venn"))
		g.name(company("acme"), "Acme Ltd")
		g.must(g.UpsertEmployments(t.Context(), []domain.EmploymentInput{{Person: "Orla Venn77", Company: "acme"}}, false))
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
		heavy := namesakes(2, 1, "Orla Venn")
		heavy.People[1].Aliases = []string{strings.Repeat("-", 32*200_000)}
		g.apply(heavy)
		g.name(company("acme"), "Acme Ltd")
		g.write("heavy", "Orla Venn spoke for Acme.")
		g.write("light", "It is Acme.")
		g.apply(&store.Changes{Enqueue: rebuildAt(time.Now())})

		defer g.work()()
		require.Eventually(t, func() bool {
			jobs, err := g.store.Tasks(t.Context(), []store.TaskID{{Kind: store.TaskLinkStory, Subject: "heavy"}, {Kind: store.TaskLinkStory, Subject: "light"}, store.RebuildText})
			return err == nil && jobs[0] != nil && jobs[0].Attempts > 0 && jobs[1] == nil && jobs[2] == nil
		}, time.Minute, 10*time.Millisecond)
		assert.Empty(t, g.mentioned("heavy"))
		assert.Equal(t, []domain.ID{company("acme")}, g.mentioned("light"))
	})
}
