package adjacency

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// StoryFilter is a domain.StoryFilter as a walk tests it.
type StoryFilter struct {
	// Least and Most are its period as a range of recencies, both ends included.
	Least, Most int64
	Topics      []string
	// Among has the stories that pass its other parts.
	Among        *IDs
	IncludeCited bool
}

func (g *Graph) storyTest(filter StoryFilter) func(story uint32) bool {
	var topics bitset
	for _, topic := range filter.Topics {
		if id, ok := g.topicKeys.numbers[topic]; ok {
			topics.add(id)
		}
	}
	return func(story uint32) bool {
		return filter.Among.has(story) && filter.Least <= g.recencies[story] && g.recencies[story] <= filter.Most &&
			(len(filter.Topics) == 0 || slices.ContainsFunc(g.topics.of(story), topics.has))
	}
}

// CoMentions walks from an entity, as store.Traverser describes. filter replaces the query's.
func (g *Graph) CoMentions(ctx context.Context, start Ref, query store.CoMentionQuery, filter StoryFilter, window domain.Window) (domain.Page[store.CoMention], error) {
	if start.Kind() == Story {
		return domain.Page[store.CoMention]{}, nil
	}
	s := startSearch(start)
	defer s.end()
	passes, followed := g.storyTest(filter), []*mentionLists{&g.mentions}
	if filter.IncludeCited {
		followed = append(followed, &g.citations)
	}
	found := pager[store.CoMention]{window: window}
	entities := level{0, 1}
	for depth := 1; depth <= query.Depth && found.wantsMore(); depth++ {
		var shared map[Ref]int
		if depth == 1 {
			shared = map[Ref]int{}
		}
		entities = stepThroughStories(s, followed, entities, passes, shared)
		if err := s.charge(ctx); err != nil {
			return domain.Page[store.CoMention]{}, err
		}
		g.takeCoMentions(&found, s, entities, depth, query, shared)
	}
	return found.page(), nil
}

// stepThroughStories visits the entities' new stories and returns their new
// entities. It counts each one's stories in shared, unless that is nil.
func stepThroughStories(s *search, followed []*mentionLists, entities level, passes func(uint32) bool, shared map[Ref]int) level {
	for _, mentions := range followed {
		for place := entities.from; place < entities.to; place++ {
			entity := s.visits[place].node
			for _, e := range mentions[entity.Kind()].in.of(entity.ID()) {
				if !s.seen[Story].has(e.node) && passes(e.node) {
					s.reach(Story.Ref(e.node), place, 0)
				}
			}
		}
	}
	stories := s.since(entities)
	for _, mentions := range followed {
		for place := stories.from; place < stories.to; place++ {
			for kind := range Story {
				for _, e := range mentions[kind].out.of(s.visits[place].node.ID()) {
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
		return cmp.Or(after.Count-shared[node], g.id(node).Compare(domain.ID{Kind: after.Kind, Key: after.Key})) > 0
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
		item := store.CoMention{Entity: g.id(v.node), Depth: depth, StoryCount: shared[v.node]}
		if query.Via {
			item.Via = domain.Map(s.chain(int(v.parent)), func(v visit) domain.ID { return g.id(v.node) })
		}
		return item
	})
}
