package neo4j_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// The contract suite's graphs are too small for concurrent batches, or for a filter to count as broad.

func openWith(t testing.TB, db testdb.DB, writers int) *neo4j.Store {
	cfg := testdb.Neo4jConfig(db.Address)
	cfg.Writers = writers
	st, err := neo4j.Open(t.Context(), cfg)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, st.Close()) })
	return st
}

func load(t testing.TB, st store.Store, edits model.Edits) {
	require.NoError(t, st.Load(t.Context(), edits.Plan(t.Context())))
}

func TestConcurrentLoadEqualsTheModel(t *testing.T) {
	st, random, want := openWith(t, testdb.Neo4j(t), 3), model.NewRandom(5, 1500), model.New()
	for edits, round := random.Fill(), 0; round < 2; edits, round = random.Edits(want), round+1 {
		load(t, st, edits)
		want.Apply(edits)
		requireGraph(t, st, want)
	}
	require.Zero(t, st.Deadlocks())
}

// Nodes with a few links each are the hard case: those that one round adds join the writers of the next.
// Jobs and nodes are numbered alike, as a database's rows are.
func TestLoadingLinksOntoLinkedNodesNeverDeadlocks(t *testing.T) {
	const nodes, loads, jobsPerLoad = 1000, 6, 4000
	st, random, edits := openWith(t, testdb.Neo4j(t), 4), rand.New(rand.NewPCG(1, 2)), model.Edits{}
	var people []string
	for i := range nodes {
		naming := kinds.Naming{Key: fmt.Sprint(i)}
		edits.Put = append(edits.Put, &kinds.Company{Naming: naming})
		edits.Put = append(edits.Put, &kinds.Person{Naming: naming})
		people = append(people, naming.Key, "absent")
	}
	load(t, st, edits)
	for round := range loads {
		edits = model.Edits{}
		for i := range jobsPerLoad {
			edits.Put = append(edits.Put, &kinds.Employment{
				Key: fmt.Sprint(round*jobsPerLoad + i), Person: fmt.Sprint(random.IntN(nodes)), Company: fmt.Sprint(random.IntN(nodes)),
			})
		}
		require.NoError(t, st.Load(t.Context(), func(reader store.Reader) (*store.Changes, error) {
			found, err := reader.Exist(t.Context(), kinds.People, people)
			require.Equal(t, slices.Repeat([]bool{true, false}, nodes), found, "a read shared among the writers keeps its order")
			require.NoError(t, err)
			return edits.Plan(t.Context())(reader)
		}))
	}
	counts, err := st.Counts(t.Context())
	require.NoError(t, err)
	require.Equal(t, loads*jobsPerLoad, counts.Employments)
	require.Zero(t, st.Deadlocks())
}

func TestBroadFiltersPageInOrder(t *testing.T) {
	edits := model.Edits{}
	for i := range 2600 {
		company := &kinds.Company{Naming: kinds.Naming{Key: fmt.Sprint("c", i)}, Country: "DK"}
		if i%3 > 0 {
			company.Headcount = new(i % 7)
		}
		industry := kinds.NewTrait(domain.KindIndustry, fmt.Sprint(i%2))
		edits.Put = append(edits.Put, company, industry, &kinds.TraitLink{Company: company.Key, Trait: industry.ID()})
	}
	st, want := testdb.Neo4j(t).Open(t), model.New(edits.Put...)
	load(t, st, edits)
	for _, filter := range []domain.CompanyFilter{
		{Countries: []string{"DK"}, Industries: []string{"1"}},
		{Headcount: &domain.Range{Min: new(2.0)}},
	} {
		for _, order := range []domain.CompanyOrder{{}, {Field: domain.OrderByHeadcount, Descending: true}} {
			var paged []kinds.Record
			require.NoError(t, store.Walk(200,
				func(w domain.Window) (domain.Page[kinds.Record], error) {
					return st.Find(t.Context(), kinds.Companies, store.CompanyFilter(&filter), store.CompanyOrder(order), w)
				},
				store.CompanyOrder(order).Position,
				func(page []kinds.Record) error { paged = slices.Concat(paged, page); return nil },
			))
			require.Equal(t, want.FindCompanies(filter, order), kinds.As[*kinds.Company](paged))
		}
	}
}

func TestStartsShareOneBudget(t *testing.T) {
	edits := named("Acme")
	var staff []string
	for i := range 600 {
		key := fmt.Sprint("p", i)
		staff = append(staff, key)
		edits.Put = append(edits.Put, &kinds.Person{Naming: kinds.Naming{Key: key}})
		edits.Put = append(edits.Put, &kinds.Employment{Key: key, Person: key, Company: "acme"})
	}
	st := testdb.Neo4j(t).Open(t)
	load(t, st, edits)
	for budget, want := range map[int]bool{10 * 600: true, 10*599 - 1: false, 700: false} {
		ctx, _ := domain.WithMeter(t.Context(), domain.Limits{VisitedNodes: budget})
		pages, err := st.Colleagues(ctx, staff[:10], store.ColleagueQuery{Depth: 1}, domain.Window{First: 1})
		if want {
			require.NoError(t, err)
			require.Len(t, pages, 10)
		} else {
			require.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(err))
		}
	}
}
