package derive_test

import (
	"context"
	"log/slog"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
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

func (g *graph) name(id domain.ID, name string, aliases ...string) {
	naming := domain.NamingInput{Key: id.Key, Name: domain.Set(name), Aliases: domain.Set(aliases)}
	switch id.Kind {
	case domain.KindCompany:
		g.must(g.UpsertCompanies(g.Context(), []domain.CompanyInput{{NamingInput: naming}}, domain.ArchiveDropped))
	case domain.KindPerson:
		g.must(g.UpsertPeople(g.Context(), []domain.PersonInput{{NamingInput: naming}}))
	default:
		g.must(g.UpsertMinisters(g.Context(), []domain.MinisterInput{{NamingInput: naming}}))
	}
}

func (g *graph) write(story, body string) {
	g.must(g.UpsertStories(g.Context(), []domain.StoryInput{{Key: story, Title: domain.Set("News"), Body: domain.Set(body)}}))
}

func (g *graph) remove(id domain.ID) { g.must(g.DeleteNodes(g.Context(), []string{id.String()})) }

func (g *graph) links(stories ...string) [][]domain.StoryLink {
	links, err := g.store.StoryLinks(g.Context(), stories)
	require.NoError(g, err)
	return links
}

func (g *graph) ambiguities(stories ...string) [][]domain.Ambiguity {
	ambiguities, err := g.store.Ambiguities(g.Context(), stories)
	require.NoError(g, err)
	return ambiguities
}

func (g *graph) mentioned(story string) []domain.ID {
	return domain.Map(g.links(story)[0], func(link domain.StoryLink) domain.ID { return link.Entity })
}

func company(key string) domain.ID { return domain.ID{Kind: domain.KindCompany, Key: key} }
func person(key string) domain.ID  { return domain.ID{Kind: domain.KindPerson, Key: key} }
func story(key string) domain.ID   { return domain.ID{Kind: domain.KindStory, Key: key} }
