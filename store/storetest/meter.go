package storetest

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

const hubSize = 200

// hubGraph leads from "start" through a small company, and a small story, to "bridge", and from there to a
// hub of each kind. Everyone at the hub has a company of their own as well, and "far" works at the first of those.
func hubGraph() records {
	staff, few := numbered("staff", hubSize), []string{"start", "near", "bridge"}
	crowd := append(slices.Clone(staff), "bridge")
	graph := slices.Concat(
		companies(staff...), companies("small", "hub"), people(staff...), people(few...), people("far"), stories("small", "hub"),
		jobs("small", few...), jobs("hub", crowd...), jobs(staff[0], "far"),
		mentions("small", domain.IDs(domain.KindPerson, few)...), mentions("hub", domain.IDs(domain.KindPerson, crowd)...),
	)
	for _, person := range staff {
		graph = append(graph, jobs(person, person)...)
	}
	return graph
}

func visiting(t *testing.T, nodes int) context.Context {
	ctx, _ := domain.WithMeter(t.Context(), domain.Limits{VisitedNodes: nodes, ResponseNodes: domain.DefaultLimits().ResponseNodes})
	return ctx
}

func testMetering(t *testing.T, f *fixture) {
	f.put(t, hubGraph())
	t.Run("Colleagues", func(t *testing.T) {
		checkMetering(t, func(ctx context.Context, w domain.Window) ([]domain.Page[store.Colleague], error) {
			return f.Colleagues(ctx, []string{"start"}, store.ColleagueQuery{Depth: 4, Via: true}, w)
		})
	})
	t.Run("CoMentions", func(t *testing.T) {
		checkMetering(t, func(ctx context.Context, w domain.Window) ([]domain.Page[store.CoMention], error) {
			return f.CoMentions(ctx, []domain.ID{personID("start")}, store.CoMentionQuery{Depth: 3, Via: true}, w)
		})
	})
	t.Run("Employments", func(t *testing.T) { checkJobMetering(t, f) })
	t.Run("Path", func(t *testing.T) {
		query := store.PathQuery{Through: byJobs, MaxHops: 8, First: 1}
		_, err := f.Paths(visiting(t, 2), personID("start"), personID("far"), query)
		require.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(err))

		// A search from the first end alone would also visit the companies of all the hub's staff.
		paths, err := f.Paths(visiting(t, 2*hubSize-1), personID("bridge"), personID("far"), query)
		require.NoError(t, err)
		require.Len(t, paths[0], 4)
	})
}

func checkMetering[T any](t *testing.T, walk func(context.Context, domain.Window) ([]domain.Page[T], error)) {
	pages, err := walk(visiting(t, hubSize/2), domain.Window{First: 1})
	require.NoError(t, err, "a first page within depth 1 must not reach the hub")
	require.Len(t, pages[0].Items, 1)
	require.True(t, pages[0].More)

	_, err = walk(visiting(t, hubSize/2), domain.Window{First: 1, Count: true})
	require.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(err), "a count past the limit is refused, not cut short")

	ctx := visiting(t, 100*hubSize)
	pages, err = walk(ctx, domain.Window{First: 2, Count: true})
	require.NoError(t, err)
	require.Greater(t, pages[0].Total, hubSize)
	require.GreaterOrEqual(t, domain.MeterOf(ctx).Visited(), pages[0].Total)

	pages, err = walk(t.Context(), domain.Window{First: 2})
	require.NoError(t, err)
	require.True(t, pages[0].More, "a page that ends with its depth still knows of the next")
}
