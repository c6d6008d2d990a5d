package derive_test

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/internal/queue"
	"interlock/store"
)

// graph is a store with an editor and a worker.
type graph struct {
	testing.TB
	*edit.Editor
	store  store.Store
	worker *queue.Worker
}

func newGraph(t testing.TB, st store.Store) *graph {
	worker := derive.NewWorker(st, slog.New(slog.DiscardHandler))
	return &graph{t, edit.New(st, domain.DefaultLimits(), worker.Wake), st, worker}
}

// work runs the worker in the background until stop is called.
func (g *graph) work() (stop func()) {
	ctx, cancel := context.WithCancel(g.Context())
	var running sync.WaitGroup
	running.Go(func() { g.worker.Run(ctx) })
	g.Cleanup(running.Wait)
	return func() {
		cancel()
		running.Wait()
	}
}

func (g *graph) drain() { require.NoError(g, g.worker.Drain(g.Context())) }

func (g *graph) must(_ any, err error) {
	g.Helper()
	require.NoError(g, err)
}

func (g *graph) upsert(kind *kinds.Kind, values kinds.Values) {
	g.Helper()
	g.must(g.Upsert(g.Context(), kind, []kinds.Input{kind.Input(values)}, edit.Manner{}))
}

func (g *graph) name(id domain.ID, name string, aliases ...string) {
	g.upsert(kinds.Named(id.Kind), kinds.Values{"key": id.Key, "name": name, "aliases": aliases})
}

func (g *graph) write(story, body string) {
	g.upsert(kinds.Stories, kinds.Values{"key": story, "title": "News", "body": body})
}

func (g *graph) enqueue(work ...store.Work) {
	require.NoError(g, store.Apply(g.Context(), g.store, &store.Changes{Enqueue: work}))
}

func (g *graph) remove(id domain.ID) { g.must(g.DeleteNodes(g.Context(), []string{id.String()})) }

func (g *graph) links(stories ...string) [][]*kinds.StoryLink {
	links, err := store.Follow[*kinds.StoryLink](g.Context(), g.store, store.Hop{Link: kinds.StoryLinks}, domain.IDs(domain.KindStory, stories))
	require.NoError(g, err)
	return links
}

func (g *graph) doubts(stories ...string) []*kinds.StoryDoubts {
	doubts, err := store.Read[*kinds.StoryDoubts](g.Context(), g.store, kinds.Doubts, stories)
	require.NoError(g, err)
	return doubts
}

func (g *graph) ambiguities(stories ...string) [][]domain.Ambiguity {
	return domain.Map(g.doubts(stories...), func(list *kinds.StoryDoubts) []domain.Ambiguity {
		return cmp.Or(list, &kinds.StoryDoubts{}).Ambiguities
	})
}

func (g *graph) mentioned(story string) []domain.ID {
	return domain.Map(g.links(story)[0], func(link *kinds.StoryLink) domain.ID { return link.Entity })
}

func company(key string) domain.ID { return domain.ID{Kind: domain.KindCompany, Key: key} }
func person(key string) domain.ID  { return domain.ID{Kind: domain.KindPerson, Key: key} }
func story(key string) domain.ID   { return domain.ID{Kind: domain.KindStory, Key: key} }
