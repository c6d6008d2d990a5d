package ingest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/search"
	"interlock/store"
	"interlock/store/sqlite"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// openToFill opens a database as the import command does.
func openToFill(t *testing.T, db testdb.DB) store.Store {
	if strings.Contains(db.Address, "://") {
		return db.Open(t)
	}
	st := must(sqlite.OpenToFill(t.Context(), db.Address))
	t.Cleanup(func() { require.NoError(t, st.Close()) })
	return st
}

// indexedAnswers asks what the embedded store answers only through the indexes that an import puts off, and through its terms.
func indexedAnswers(t *testing.T, st store.Store) (keys [][]string) {
	ctx := t.Context()
	add := func(page domain.Page[kinds.Record], err error) {
		require.NoError(t, err)
		keys = append(keys, domain.Map(page.Items, kinds.KeyOf))
	}
	add(st.Find(ctx, kinds.Companies, nil, kinds.Order{By: kinds.Companies.Field("headcount")}, domain.Window{First: 5}))
	for _, company := range kinds.As[*kinds.Company](must(st.Find(ctx, kinds.Companies, nil, kinds.Order{}, domain.Everything)).Items) {
		add(st.Find(ctx, kinds.Companies, must(search.New(st).CompanyScope(ctx, &domain.CompanyFilter{Name: company.Name})), kinds.Order{}, domain.Everything))
		add(must(st.Links(ctx, store.Hop{Link: kinds.Employments, At: kinds.To}, []domain.ID{company.ID()}, domain.Window{First: 5}))[0], nil)
	}
	return keys
}

func TestIndexesBuiltAfterwardsGiveTheSameStore(t *testing.T) {
	dir, ordinary := generated(t, 600), testdb.Embedded(t).Open(t)
	must(Folder(t.Context(), ordinary, dir, Options{BatchRows: 400}))
	graph, answers := must(model.Read(t.Context(), ordinary)), indexedAnswers(t, ordinary)

	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := openToFill(t, db)
		must(Folder(t.Context(), st, dir, Options{}))
		assert.Equal(t, graph, must(model.Read(t.Context(), st)))
		assert.Equal(t, answers, indexedAnswers(t, st))
	})

	t.Run("with a server that starts meanwhile", func(t *testing.T) {
		db := testdb.Embedded(t)
		var server store.Store
		st := openToFill(t, db)
		must(Folder(t.Context(), st, dir, Options{BatchRows: 400, Progress: func(stage string, _, _ int64) {
			if stage == StageRows && server == nil && must(st.Counts(t.Context())).Employments > 0 {
				server = db.Open(t)
				assert.Less(t, must(server.Counts(t.Context())).Employments, must(ordinary.Counts(t.Context())).Employments)
				assert.Equal(t, answers[:2], indexedAnswers(t, server)[:2])
			}
		}}))
		assert.Equal(t, graph, must(model.Read(t.Context(), server)))
		assert.Equal(t, answers, indexedAnswers(t, server))
	})
}

func TestALaterBatchReplacesTheTermsOfAnEarlierOne(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := openToFill(t, db)
		files{"companies.csv": "key,name\na,Alder\nb,Birch\na,Cedar\nd,Dogwood\n"}.loadClean(t, st, Options{BatchRows: 2})
		for name, want := range map[string]int{"Alder": 0, "Birch": 1, "Cedar": 1, "Dogwood": 1} {
			terms := search.Terms(&kinds.Company{Naming: kinds.Naming{Key: "a", Name: name}})
			found := must(st.MatchEntities(t.Context(), []store.TermQuery{{Groups: domain.Map(terms, func(term string) []string { return []string{term} })}}))
			assert.Len(t, found[0], want, name)
		}
	})
}
