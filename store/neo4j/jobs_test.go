package neo4j_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

func TestAPageOfManyJobsIsNotSorted(t *testing.T) {
	st := open(t, testdb.Neo4j(t))
	graph := []kinds.Record{&kinds.Company{Naming: kinds.Naming{Key: "acme"}}, &kinds.Person{Naming: kinds.Naming{Key: "ann"}}}
	for i := range 100 {
		graph = append(graph, &kinds.Employment{Key: fmt.Sprint(i), Person: "ann", Company: "acme", Stint: kinds.Stint{Start: "2020"}})
	}
	testdb.Put(t, st, graph...)
	for _, query := range []store.JobQuery{{}, {JobTest: store.JobTest{AsOf: "2020", Statuses: []kinds.Statuses{kinds.Unknown}}},
		{JobTest: store.JobTest{AsOf: "2020"}, Company: store.Among(kinds.Companies, []string{"acme"}, nil)}} {
		var plan string
		ctx := store.Observe(t.Context(), store.Observer{Plans: true, Ran: func(_ context.Context, s store.Statement) { plan = strings.Join(operators(s.Plan), "\n") }})
		page, err := st.Employments(ctx, query, domain.Window{First: 2, After: &domain.Position{Key: "5"}})
		require.NoError(t, err)
		require.Equal(t, []string{"50", "51"}, domain.Map(page.Items, kinds.KeyOf))
		require.Regexp(t, `RelationshipUniqueIndexSeekByRange .*key > \$in.after`, plan)
		require.NotRegexp(t, `(?m)^(Sort|Top|Eager) `, plan)
	}
}
