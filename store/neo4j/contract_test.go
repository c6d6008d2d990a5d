package neo4j_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/storetest"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func open(t testing.TB, db testdb.DB) *neo4j.Store { return db.Open(t).(*neo4j.Store) }

// deliberateScans names the statements that may read all of a label, and says why.
var deliberateScans = map[string]string{
	"all careers":   "compares everyone's jobs",
	"all facets":    "counts every trait's links",
	"clear vectors": "removes a whole generation",
	"count owned":   "counts the records of every dataset",
	"scope vectors": "compares all companies, where they are few",
	"find keys":     "lists all that pass a filter, which may have no index",
	"find":          "walks an index in the order asked for, and stops when the page is full",
}

// checkPlans checks the plan of each statement that the store runs, once for each text.
func checkPlans(t *testing.T, st *neo4j.Store, checked *sync.Map) *neo4j.Store {
	st.Watch(store.Observer{Plans: true, Ran: func(_ context.Context, statement store.Statement) {
		if statement.Plan == nil { // it failed, or is a schema command
			return
		}
		if _, seen := checked.LoadOrStore(statement.Text, true); !seen {
			checkPlan(t, statement)
		}
	}})
	return st
}

func TestContract(t *testing.T) {
	var checked sync.Map
	storetest.Run(t, func(t *testing.T) storetest.Opener {
		db := testdb.Neo4j(t)
		return func() store.Store { return checkPlans(t, open(t, db), &checked) }
	})
}

// Neo4j keeps a plan for seconds after the graph has outgrown it, and an import adds a million links in that time.
func TestPlansMadeOnAnEmptyGraphDoNotScan(t *testing.T) {
	graph := model.NewRandom(1, 200).Graph()
	for name, stored := range map[string][]kinds.Record{
		"no nodes": nil,
		"no links": graph.Records(kinds.Companies, kinds.People, kinds.Ministers, kinds.Stories),
	} {
		t.Run(name, func(t *testing.T) {
			db := testdb.Neo4j(t)
			st := open(t, db)
			load(t, st, model.Edits{Put: stored})
			db.Cypher(t, `MATCH ()-[r]->() DELETE r`)
			db.Cypher(t, `CALL db.prepareForReplanning()`)
			checkPlans(t, st, new(sync.Map))

			keys := []string{"some key"}
			require.NoError(t, second(st.Nodes(t.Context(), domain.IDs(domain.KindPerson, keys))))
			require.NoError(t, second(st.Exist(t.Context(), kinds.Companies, keys)))
			for _, kind := range kinds.All {
				if kind.Key != nil {
					require.NoError(t, second(st.Records(t.Context(), kind, keys)))
				}
				if !kind.IsLink() {
					continue
				}
				for side, end := range kind.Ends() {
					hop := store.Hop{Link: kind, At: kinds.Side(side)}
					require.NoError(t, second(st.Links(t.Context(), hop, domain.IDs(end.Of[0], keys), domain.Everything)))
				}
				link := graph.Records(kind)[0]
				removal := store.Change{Kind: kind, Key: kinds.KeyOf(link), Before: link}
				require.NoError(t, store.Apply(t.Context(), st, &store.Changes{Records: []store.Change{removal}}))
			}
			load(t, st, model.Edits{Put: graph.Records()})
		})
	}
}

func second[T any](_ T, err error) error { return err }

func checkPlan(t *testing.T, statement store.Statement) {
	scans := slices.DeleteFunc(operators(statement.Plan), func(operator string) bool {
		name, _, _ := strings.Cut(operator, " ")
		_, deliberate := deliberateScans[statement.Name]
		// What Neo4j calls a scan of a text index is a lookup by trigrams.
		return !strings.HasSuffix(name, "Scan") || strings.Contains(operator, "ContainsScan TEXT INDEX") || deliberate && name != "AllNodesScan"
	})
	assert.Empty(t, scans, "%s:\n%s", statement.Name, statement.Text)
}

func operators(plan *store.Operator) []string {
	all := []string{plan.Name + " " + plan.Details}
	for _, child := range plan.Children {
		all = append(all, operators(child)...)
	}
	return all
}

func TestPlansAreReportedOnRequest(t *testing.T) {
	st := open(t, testdb.Neo4j(t))
	for _, wanted := range []bool{false, true} {
		var plan *store.Operator
		ctx := store.Observe(t.Context(), store.Observer{Plans: wanted, Ran: func(_ context.Context, s store.Statement) { plan = s.Plan }})
		_, err := st.Records(ctx, kinds.Maids, []string{"pat"})
		require.NoError(t, err)
		if require.Equal(t, wanted, plan != nil); wanted {
			require.Contains(t, strings.Join(operators(plan), "\n"), "NodeUniqueIndexSeek UNIQUE n:Person(key)")
		}
	}
}
