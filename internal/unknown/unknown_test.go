package unknown_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/mentions"
	"interlock/internal/unknown"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

type site struct {
	*testing.T
	store  store.Store
	editor *edit.Editor
}

func eachSite(t *testing.T, test func(s site, other store.Store)) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		test(site{t, st, edit.New(st, domain.DefaultLimits(), func() {})}, db.Open(t))
	})
}

func (s site) upsert(kind *kinds.Kind, values ...kinds.Values) {
	_, err := s.editor.Upsert(s.Context(), kind, domain.Map(values, kind.Input), edit.Manner{})
	require.NoError(s, err)
}

// found stores what a linker might have found.
func (s site) found(results map[string]mentions.Result) {
	require.NoError(s, s.store.Write(s.Context(), func(r store.Reader) (*store.Changes, error) {
		plan := edit.NewPlan(r, edit.Options{})
		require.NoError(s, plan.Mentions(s.Context(), slices.Sorted(maps.Keys(results)), results))
		return plan.Changes(s.Context())
	}))
}

func (s site) names(from *unknown.Service, minStories int) (all []unknown.Name) {
	read := func(window domain.Window) (domain.Page[unknown.Name], error) {
		return from.Names(s.Context(), minStories, window)
	}
	require.NoError(s, store.Walk(3, read, unknown.Name.Position, func(page []unknown.Name) error {
		all = append(all, page...)
		return nil
	}))
	return all
}

// naive counts all that is stored, and lists each name's stories.
func (s site) naive(minStories int) (names []unknown.Name, stories map[string][]string) {
	g, err := model.Read(s.Context(), s.store)
	require.NoError(s, err)
	stories, spelled := map[string][]string{}, map[string]int{}
	for _, story := range g.StoriesMentioning(domain.StoryFilter{}) {
		if doubts, has := g.Get(kinds.Doubts, story.Key).(*kinds.StoryDoubts); has {
			for _, text := range doubts.UnknownNames {
				stories[strings.ToLower(text)] = append(stories[strings.ToLower(text)], story.Key)
				spelled[text]++
			}
		}
	}
	for _, text := range slices.SortedFunc(maps.Keys(spelled), func(a, b string) int { return cmp.Or(spelled[b]-spelled[a], cmp.Compare(a, b)) }) {
		if key := strings.ToLower(text); len(stories[key]) >= minStories {
			names = append(names, unknown.Name{Key: key, Text: text, StoryCount: len(stories[key])})
		}
	}
	names = domain.DistinctBy(names, func(name unknown.Name) string { return name.Key })
	slices.SortFunc(names, func(a, b unknown.Name) int { return cmp.Or(b.StoryCount-a.StoryCount, cmp.Compare(a.Key, b.Key)) })
	return names, stories
}

func (s site) check(service *unknown.Service, minStories int) {
	want, stories := s.naive(minStories)
	require.NotEmpty(s, want)
	require.Equal(s, want, s.names(service, minStories))
	newest, err := service.Stories(s.Context(), domain.Map(want, func(name unknown.Name) string { return name.Key }), 3)
	require.NoError(s, err)
	require.Equal(s, domain.Map(want, func(name unknown.Name) []string { return stories[name.Key][:min(3, name.StoryCount)] }), newest)
}

func TestAnotherServerFollowsEveryWrite(t *testing.T) {
	eachSite(t, func(s site, other store.Store) {
		random, service := rand.New(rand.NewPCG(1, 0)), unknown.New(other)
		some := func(count int) (keys []string) {
			for range count {
				keys = append(keys, fmt.Sprint("s", random.IntN(500)))
			}
			return domain.Distinct(keys)
		}
		// The larger rounds fill several pages of the journal.
		for round, size := range []int{30, 5, 900, 1, 40, 400, 3} {
			results := map[string]mentions.Result{}
			for _, key := range some(size) {
				var names []string
				for _, n := range random.Perm(12)[:random.IntN(4)] {
					names = append(names, fmt.Sprint([]string{"Firm ", "FIRM "}[random.IntN(2)], n))
				}
				results[key] = mentions.Result{Unknown: names}
			}
			s.upsert(kinds.Stories, domain.Map(append(slices.Sorted(maps.Keys(results)), some(size/2)...), func(key string) kinds.Values {
				return kinds.Values{"key": key, "published": []any{nil, time.Unix(random.Int64N(20), 0), time.Unix(random.Int64N(20), 0)}[random.IntN(3)]}
			})...)
			s.found(results)
			_, err := s.editor.DeleteNodes(s.Context(), domain.Map(some(size/3), func(key string) string { return "Story:" + key }))
			require.NoError(s, err)
			s.check(service, 1+round%3)
		}

		statements := 0
		ctx := store.Observe(s.Context(), store.Observer{Ran: func(context.Context, store.Statement) { statements++ }})
		_, err := service.Names(ctx, 1, domain.Window{First: 1})
		require.NoError(s, err)
		require.Equal(s, 1, statements, "without a write, only the journal's head is read")
	})
}

func TestAServerThatTheJournalHasLeftBehindStartsAfresh(t *testing.T) {
	eachSite(t, func(s site, other store.Store) {
		service := unknown.New(other)
		s.upsert(kinds.Stories, kinds.Values{"key": "a"})
		for _, name := range []string{"First Firm", "Second Firm"} {
			s.found(map[string]mentions.Result{"a": {Unknown: []string{name}}})
			require.NoError(s, s.store.Write(s.Context(), func(r store.Reader) (*store.Changes, error) {
				changes, others := &store.Changes{}, make([]string, 70_000)
				for i := range others {
					others[i] = fmt.Sprint(i)
				}
				return changes, unknown.Journal(s.Context(), r, changes, others...)
			}))
			s.check(service, 1)
		}
	})
}

func TestAnErasedNameIsNotListedUntilItIsLifted(t *testing.T) {
	eachSite(t, func(s site, other store.Store) {
		service, orla := unknown.New(other), domain.ID{Kind: domain.KindPerson, Key: "orla"}
		s.upsert(kinds.People, kinds.Values{"key": "orla", "name": "Dr. Venn, Orla Q."}, kinds.Values{"key": "rob", "name": "Robert Pike", "aliases": []string{"Pikey"}})
		s.upsert(kinds.Stories, kinds.Values{"key": "a"}, kinds.Values{"key": "b"})
		s.found(map[string]mentions.Result{
			"a": {Unknown: []string{"Astronaut Orla Venn PhD", "Bob Pike", "Lady Wren", "ORLA VENN", "Orla Jean Venn", "Pikey", "Zed Orr"}},
			"b": {Mentions: []mentions.Mention{{Entity: orla, Spans: []domain.TextSpan{{Text: "Lady Wren"}}}}},
		})
		listed := func(from *unknown.Service) []string {
			return domain.Map(s.names(from, 1), func(name unknown.Name) string { return name.Text })
		}
		require.Len(s, listed(service), 7)
		for _, key := range []string{"orla", "rob"} {
			_, err := s.editor.ErasePerson(s.Context(), key)
			require.NoError(s, err)
		}
		require.Equal(s, []string{"Zed Orr"}, listed(service))
		require.Equal(s, []string{"Zed Orr"}, listed(unknown.New(other)))

		lifted, err := edit.Lift(s.Context(), s.store, domain.SuppressPerson, []string{"rob"})
		require.NoError(s, err)
		require.Equal(s, 1, lifted)
		require.Equal(s, []string{"Bob Pike", "Pikey", "Zed Orr"}, listed(service))
	})
}

func TestAnInterruptedFirstReadingGoesOn(t *testing.T) {
	eachSite(t, func(s site, other store.Store) {
		const stories = 4500
		var records []kinds.Record
		for i := range stories {
			records = append(records, &kinds.Story{Key: fmt.Sprint(i)}, &kinds.StoryDoubts{Story: fmt.Sprint(i), UnknownNames: []string{"Zed Orr"}})
		}
		testdb.Put(s, s.store, records...)
		service := unknown.New(other)
		ctx, stop := context.WithCancel(s.Context())
		defer stop()
		var statements atomic.Int64
		ctx = store.Observe(ctx, store.Observer{Ran: func(context.Context, store.Statement) {
			if statements.Add(1) == 6 {
				stop()
			}
		}})
		_, err := service.Names(ctx, 1, domain.Window{First: 1})
		require.ErrorIs(s, err, context.Canceled)

		_, err = s.editor.DeleteNodes(s.Context(), []string{"Story:0", "Story:999"})
		require.NoError(s, err)
		require.Equal(s, []unknown.Name{{Key: "zed orr", Text: "Zed Orr", StoryCount: stories - 2}}, s.names(service, 1))
	})
}
