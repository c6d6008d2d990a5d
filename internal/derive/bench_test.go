package derive_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

// The first two benchmarks time a write and the linking that it causes, and undo it off the clock.

func sampleStories(g *graph) []string {
	page, err := g.store.Find(g.Context(), kinds.Stories, nil, kinds.Stories.Order(), domain.Window{First: 200})
	require.NoError(g, err)
	return domain.Map(page.Items, kinds.KeyOf)
}

func BenchmarkLinkNewStory(b *testing.B) {
	g := newGraph(b, testdb.Bench(b))
	articles, err := store.Read[*kinds.Story](b.Context(), g.store, kinds.Stories, sampleStories(g))
	require.NoError(b, err)
	const key = "benchmark-story"
	found := 0
	for i := 0; b.Loop(); i++ {
		g.write(key, articles[i%len(articles)].Body)
		g.drain()
		b.StopTimer()
		found += len(g.mentioned(key))
		g.remove(story(key))
		g.drain()
		b.StartTimer()
	}
	b.ReportMetric(float64(found)/float64(b.N), "mentions/op")
}

// BenchmarkRename renames people whom few stories mention: a famous name costs as many links as it has.
func BenchmarkRename(b *testing.B) {
	g := newGraph(b, testdb.Bench(b))
	people, stories := seldomMentioned(g)
	relinked := 0
	for i := 0; b.Loop(); i++ {
		someone := people[i%len(people)]
		g.name(someone.ID(), "Quillon Benchmark")
		g.drain()
		b.StopTimer()
		relinked += stories[i%len(people)]
		g.name(someone.ID(), someone.Name, someone.Aliases...)
		g.drain()
		b.StartTimer()
	}
	b.ReportMetric(float64(relinked)/float64(b.N), "stories/op")
}

// seldomMentioned returns people whom one to five stories mention, each with that number.
func seldomMentioned(g *graph) (people []*kinds.Person, stories []int) {
	var mentioned []domain.ID
	for _, links := range g.links(sampleStories(g)...) {
		mentioned = append(mentioned, domain.Map(links, func(link *kinds.StoryLink) domain.ID { return link.Entity })...)
	}
	keys := domain.Distinct(domain.KeysOf(domain.KindPerson, mentioned))
	all, err := store.Read[*kinds.Person](g.Context(), g.store, kinds.People, keys)
	require.NoError(g, err)
	hop := store.Hop{Link: kinds.StoryLinks, At: kinds.To, To: kinds.Stories, Where: store.Mentioning, Nodes: true}
	pages, err := g.store.Links(g.Context(), hop, domain.IDs(domain.KindPerson, keys), domain.Window{First: 5})
	require.NoError(g, err)
	for i, page := range pages {
		if !page.More && all[i].Name != "" {
			people, stories = append(people, all[i]), append(stories, len(page.Items))
		}
	}
	require.NotEmpty(g, people)
	return people, stories
}

// BenchmarkRelink indexes all names and links all stories again, which changes nothing.
func BenchmarkRelink(b *testing.B) {
	g := newGraph(b, testdb.Bench(b))
	for b.Loop() {
		g.enqueue(store.Work{TaskID: store.RebuildText, Due: time.Now()})
		g.drain()
	}
}
