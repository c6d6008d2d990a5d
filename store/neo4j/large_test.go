package neo4j_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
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

func load(t testing.TB, st store.Store, changes *store.Changes) {
	require.NoError(t, st.Load(t.Context(), func(store.Reader) (*store.Changes, error) { return changes, nil }))
}

func TestConcurrentLoadEqualsTheModel(t *testing.T) {
	st, random, want := openWith(t, testdb.Neo4j(t), 3), model.NewRandom(5, 1500), model.New()
	for changes, round := random.Graph(), 0; round < 2; changes, round = random.Changes(want), round+1 {
		load(t, st, changes)
		want.Apply(changes)
		stored, err := model.Read(t.Context(), st)
		require.NoError(t, err)
		stored.Terms = want.Terms
		require.Equal(t, want, stored)
	}
	require.Zero(t, st.Deadlocks())
}

// Nodes with a few links each are the hard case: those that one round adds join the writers of the next.
// Jobs and nodes are numbered alike, as a database's rows are.
func TestLoadingLinksOntoLinkedNodesNeverDeadlocks(t *testing.T) {
	const nodes, loads, jobsPerLoad = 1000, 6, 4000
	st, random, changes := openWith(t, testdb.Neo4j(t), 4), rand.New(rand.NewPCG(1, 2)), &store.Changes{}
	var people []string
	for i := range nodes {
		naming := domain.Naming{Key: fmt.Sprint(i)}
		changes.Companies = append(changes.Companies, &domain.Company{Naming: naming})
		changes.People = append(changes.People, &domain.Person{Naming: naming})
		people = append(people, naming.Key, "absent")
	}
	load(t, st, changes)
	for round := range loads {
		changes = &store.Changes{}
		for i := range jobsPerLoad {
			changes.Employments = append(changes.Employments, &domain.Employment{
				Key: fmt.Sprint(round*jobsPerLoad + i), Person: fmt.Sprint(random.IntN(nodes)), Company: fmt.Sprint(random.IntN(nodes)),
			})
		}
		require.NoError(t, st.Load(t.Context(), func(reader store.Reader) (*store.Changes, error) {
			found, err := reader.Exist(t.Context(), domain.KindPerson, people)
			require.Equal(t, slices.Repeat([]bool{true, false}, nodes), found, "a read shared among the writers keeps its order")
			return changes, err
		}))
	}
	counts, err := st.Counts(t.Context())
	require.NoError(t, err)
	require.Equal(t, loads*jobsPerLoad, counts.Employments)
	require.Zero(t, st.Deadlocks())
}

func TestBroadFiltersPageInOrder(t *testing.T) {
	changes := &store.Changes{}
	for i := range 2600 {
		company := &domain.Company{Naming: domain.Naming{Key: fmt.Sprint("c", i)}, Country: "DK"}
		if i%3 > 0 {
			company.Headcount = new(i % 7)
		}
		changes.Companies = append(changes.Companies, company)
		changes.TraitLinks = append(changes.TraitLinks, domain.TraitLink{Company: company.Key, Trait: domain.NewTrait(domain.KindIndustry, fmt.Sprint(i%2))})
	}
	st, want := testdb.Neo4j(t).Open(t), model.New(changes)
	load(t, st, changes)
	for _, filter := range []domain.CompanyFilter{
		{Countries: []string{"DK"}, Industries: []string{"1"}},
		{Headcount: &domain.Range{Min: new(2.0)}},
	} {
		for _, order := range []domain.CompanyOrder{{}, {Field: domain.OrderByHeadcount, Descending: true}} {
			scope := store.CompanyScope{Filter: filter}
			var paged []*domain.Company
			require.NoError(t, store.Walk(200,
				func(w domain.Window) (domain.Page[*domain.Company], error) {
					return st.FindCompanies(t.Context(), scope, order, w)
				},
				func(c *domain.Company) domain.Position { return c.Position(order) },
				func(page []*domain.Company) error { paged = slices.Concat(paged, page); return nil },
			))
			require.Equal(t, want.FindCompanies(scope, order), paged)
		}
	}
}

func TestStartsShareOneBudget(t *testing.T) {
	changes := &store.Changes{Companies: acme().Companies}
	var staff []string
	for i := range 600 {
		key := fmt.Sprint("p", i)
		staff = append(staff, key)
		changes.People = append(changes.People, &domain.Person{Naming: domain.Naming{Key: key}})
		changes.Employments = append(changes.Employments, &domain.Employment{Key: key, Person: key, Company: "acme"})
	}
	st := testdb.Neo4j(t).Open(t)
	load(t, st, changes)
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
