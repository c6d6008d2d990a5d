package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/mentions"
	"interlock/store"
)

func (r storyResolver) AmbiguousMentions(ctx context.Context, story *graph.Story) ([]*graph.AmbiguousMention, error) {
	open, err := load(ctx, story.Member, r.ambiguousMentions)
	candidates := 0
	for _, mention := range open {
		candidates += len(mention.Candidates)
	}
	return counted(ctx, open, candidates, err)
}

func (r storyResolver) ambiguousMentions(ctx context.Context, stories []domain.ID) ([][]*graph.AmbiguousMention, error) {
	stored, err := store.Read[*kinds.StoryDoubts](ctx, r.Store, kinds.Doubts, keysOf(stories))
	if err != nil {
		return nil, err
	}
	lists := domain.Map(stored, func(list *kinds.StoryDoubts) []domain.Ambiguity { return valueOf(list).Ambiguities })
	links, err := r.storyLinks(ctx, stories)
	if err != nil {
		return nil, err
	}
	if err := r.dropSettledCrowds(ctx, lists, links); err != nil {
		return nil, err
	}
	var candidates []domain.ID
	for i := range lists {
		lists[i], _ = (&kinds.StoryDoubts{Ambiguities: lists[i]}).Open(links[i])
		for _, ambiguity := range lists[i] {
			candidates = append(candidates, ambiguity.Candidates...)
		}
	}
	nodes, err := find(ctx, r.Store, candidates)
	return views(ctx, lists, func(_ *arrival, ambiguity domain.Ambiguity) *graph.AmbiguousMention {
		return &graph.AmbiguousMention{Span: &ambiguity.Span, Candidates: pickAll[graph.Entity](nodes, ambiguity.Candidates), Crowded: ambiguity.Crowded}
	}), err
}

// dropSettledCrowds goes by the names of a story's pinned entities, since a crowded ambiguity lists no candidates.
func (r storyResolver) dropSettledCrowds(ctx context.Context, lists [][]domain.Ambiguity, links [][]*kinds.StoryLink) error {
	var pinned []domain.ID
	var pinnedIn []int
	for story, list := range lists {
		if !slices.ContainsFunc(list, func(ambiguity domain.Ambiguity) bool { return ambiguity.Crowded }) {
			continue
		}
		for _, link := range links[story] {
			if link.Verdict == domain.VerdictPinned {
				pinned, pinnedIn = append(pinned, link.Entity), append(pinnedIn, story)
			}
		}
	}
	nodes, err := r.Store.Nodes(ctx, pinned)
	for i, node := range nodes {
		entity, exists := node.(kinds.Entity)
		lists[pinnedIn[i]] = slices.DeleteFunc(lists[pinnedIn[i]], func(ambiguity domain.Ambiguity) bool {
			return exists && ambiguity.Crowded && mentions.Bears(entity, ambiguity.Span.Text)
		})
	}
	return err
}
