package sqlite

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

func TestWalksFromManyStartsReadEachRecordOnce(t *testing.T) {
	s, keys := openAt(t, newPath(t)), numbered("p", 10)
	apply(t, s, staff("acme", keys...))
	rows := map[string]int{}
	ctx := store.Observe(t.Context(), store.Observer{Ran: func(_ context.Context, ran store.Statement) { rows[ran.Name] += ran.Rows }})

	pages, err := s.Colleagues(ctx, keys, store.ColleagueQuery{Depth: 1, Via: true}, domain.Everything)
	require.NoError(t, err)
	require.Equal(t, keys[:9], domain.Map(pages[9].Items, func(c store.Colleague) string { return c.Person.Key }))
	require.Equal(t, 20, rows["walked"], "ten people and ten jobs")
}
