package neo4j_test

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

func TestPlannedReadsHaveTheTextsOfRealOnesAndScanNothing(t *testing.T) {
	st := checkPlans(t, open(t, testdb.Neo4j(t)), new(sync.Map))
	var planned sync.Map
	require.NoError(t, st.PlanReads(store.Observe(t.Context(), store.Observer{Ran: func(_ context.Context, s store.Statement) { planned.Store(s.Text, true) }})))

	var known []bool
	ctx := store.Observe(t.Context(), store.Observer{Ran: func(_ context.Context, s store.Statement) {
		_, is := planned.Load(s.Text)
		known = append(known, is)
	}})
	ids, jobs := domain.IDs(domain.KindCompany, []string{"acme", "globex"}), store.Hop{Link: kinds.Employments, At: kinds.To}
	require.NoError(t, second(st.Nodes(ctx, ids)))
	require.NoError(t, second(st.Selective().Nodes(ctx, ids, &store.Selection{Fields: []string{"name", "country"}})))
	require.NoError(t, second(st.Selective().Links(ctx, jobs, ids, domain.Window{First: 20, Count: true}, &store.Selection{Fields: []string{"title"}})))
	require.NoError(t, second(st.CoMentions(ctx, ids, store.CoMentionQuery{Depth: 1}, domain.Window{First: 20})))
	require.Equal(t, []bool{true, true, true, true}, known)
}
