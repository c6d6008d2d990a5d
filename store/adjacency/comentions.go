package adjacency

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"interlock/domain"
	"interlock/store"
)

// storyFilter is a domain.StoryFilter for one walk at a time.
type storyFilter struct {
	graph *Graph
	// least and most are its period in microseconds, both included.
	least, most int64
	topics      map[string]bool
	verdicts    verdicts
	// among has the stories that pass its other parts.
	among        *IDs
	includeCited bool
}

// undated is the time of a story that has none.
const undated = math.MinInt64

func (g *Graph) storyFilter(filter domain.StoryFilter, among *IDs) *storyFilter {
	f := &storyFilter{graph: g, least: undated, most: math.MaxInt64, topics: domain.SetOf(filter.Topics), among: among, includeCited: filter.IncludeCited}
	roundedUp := func(t *time.Time) int64 { return t.Add(time.Microsecond - 1).UnixMicro() }
	if filter.Until != nil {
		f.least, f.most = undated+1, roundedUp(filter.Until)-1
	}
	if filter.Since != nil {
		f.least = roundedUp(filter.Since)
	}
	return f
}

func (f *storyFilter) passes(story uint32) bool {
	published := f.graph.published.One(story)
	return f.among.has(story) && f.least <= published && published <= f.most &&
		(len(f.topics) == 0 || slices.ContainsFunc(f.graph.topics.Of(story), f.passesTopic))
}

func (f *storyFilter) passesTopic(topic uint32) bool {
	return f.verdicts.passes(&f.graph.topicKeys, topic, func(key string) bool { return f.topics[key] })
}

// coMentions walks from an entity, as store.Traverser describes. filter replaces the query's.
func (g *Graph) coMentions(ctx context.Context, start Ref, query store.CoMentionQuery, filter *storyFilter, window domain.Window) (domain.Page[store.CoMention], error) {
	if start.Kind() == Story {
		return domain.Page[store.CoMention]{}, nil
	}
	s := startSearch(start)
	defer s.end()
	found := pager[store.CoMention]{window: window}
	entities := level{0, 1}
	for depth := 1; depth <= query.Depth && found.wantsMore(); depth++ {
		var shared map[Ref]int
		if depth == 1 {
			shared = map[Ref]int{}
		}
		entities = g.stepThroughStories(s, entities, filter, shared)
		if err := s.charge(ctx); err != nil {
			return domain.Page[store.CoMention]{}, err
		}
		g.takeCoMentions(&found, s, entities, depth, query, shared)
	}
	return found.page(), nil
}

// stepThroughStories visits the entities' new stories and returns their new
// entities. It counts each one's stories in shared, unless that is nil.
func (g *Graph) stepThroughStories(s *search, entities level, filter *storyFilter, shared map[Ref]int) level {
	followed := [][]relation[uint32]{g.others[firstMention:]}
	if filter.includeCited {
		followed = append(followed, g.others[firstCitation:])
	}
	for _, mentions := range followed {
		for place := entities.from; place < entities.to; place++ {
			entity := s.visits[place].node
			for _, e := range mentions[entity.Kind()].in.Of(entity.ID()) {
				if !s.seen[Story].has(e.node) && filter.passes(e.node) {
					s.reach(Story.Ref(e.node), place, 0)
				}
			}
		}
	}
	stories := s.since(entities)
	for _, mentions := range followed {
		for place := stories.from; place < stories.to; place++ {
			for kind := range Story {
				for _, e := range mentions[kind].out.Of(s.visits[place].node.ID()) {
					s.reach(kind.Ref(e.node), place, 0)
					if shared != nil {
						shared[kind.Ref(e.node)]++
					}
				}
			}
		}
	}
	return s.since(stories)
}

func (g *Graph) takeCoMentions(found *pager[store.CoMention], s *search, entities level, depth int, query store.CoMentionQuery, shared map[Ref]int) {
	listed := func(place int) bool { return domain.AllowsAny(query.Kinds, s.visits[place].node.Kind().Name()) }
	for place := entities.from; place < entities.to; place++ {
		if listed(place) {
			found.total++
		}
	}
	behind := func(place int) bool {
		node, after := s.visits[place].node, found.window.After
		return cmp.Or(after.Count-shared[node], g.ID(node).Compare(domain.ID{Kind: after.Kind, Key: after.Key})) > 0
	}
	compare := func(i, j int) int {
		a, b := s.visits[i].node, s.visits[j].node
		if order := cmp.Or(shared[b]-shared[a], cmp.Compare(a.Kind(), b.Kind())); order != 0 {
			return order
		}
		return bytes.Compare(g.key(a), g.key(b))
	}
	found.take(entities, depth, listed, behind, compare, func(place int) store.CoMention {
		v := s.visits[place]
		item := store.CoMention{Entity: g.ID(v.node), Depth: depth, StoryCount: shared[v.node]}
		if query.Via {
			item.Via = domain.Map(s.chain(int(v.parent)), func(v visit) domain.ID { return g.ID(v.node) })
		}
		return item
	})
}
