package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/store"
)

func (r queryResolver) StoriesToReview(ctx context.Context, first int, after *string) (*graph.StoryConnection, error) {
	return findPage(ctx, r.resolver, kinds.Stories, store.ToReview, storyList, first, after)
}

// openDoubts reads what still wants an editor in each story.
func (r *resolver) openDoubts(ctx context.Context, stories []domain.ID) ([]kinds.StoryDoubts, error) {
	stored, err := store.Read[*kinds.StoryDoubts](ctx, r.Store, kinds.Doubts, keysOf(stories))
	if err != nil {
		return nil, err
	}
	links, err := r.storyLinks(ctx, stories)
	open := make([]kinds.StoryDoubts, len(stories))
	for i := range links {
		open[i].Story = stories[i].Key
		open[i].Ambiguities, open[i].Suggestions = stored[i].Open(links[i])
	}
	return open, err
}

func (r storyResolver) AmbiguousMentions(ctx context.Context, story *graph.Story) ([]*graph.AmbiguousMention, error) {
	open, err := load(ctx, story.Member, r.ambiguousMentions)
	candidates := 0
	for _, mention := range open {
		candidates += len(mention.Candidates)
	}
	return counted(ctx, open, candidates, err)
}

func (r storyResolver) ambiguousMentions(ctx context.Context, stories []domain.ID) ([][]*graph.AmbiguousMention, error) {
	open, err := r.openDoubts(ctx, stories)
	if err != nil {
		return nil, err
	}
	var candidates []domain.ID
	for _, doubts := range open {
		for _, ambiguity := range doubts.Ambiguities {
			candidates = append(candidates, ambiguity.Candidates...)
		}
	}
	nodes, err := find(ctx, r.Store, candidates)
	arrived := arrive(ctx)
	return domain.Map(open, func(doubts kinds.StoryDoubts) []*graph.AmbiguousMention {
		return domain.Map(doubts.Ambiguities, func(one domain.Ambiguity) *graph.AmbiguousMention {
			return &graph.AmbiguousMention{Span: arrived.span(doubts.Story, one.Span), Candidates: pickAll[graph.Entity](nodes, one.Candidates), Crowded: one.Crowded}
		})
	}), err
}

func (r storyResolver) SuggestedMentions(ctx context.Context, story *graph.Story) ([]*graph.SuggestedMention, error) {
	return loadList(ctx, story.Member, func(ctx context.Context, stories []domain.ID) ([][]*graph.SuggestedMention, error) {
		open, err := r.openDoubts(ctx, stories)
		if err != nil {
			return nil, err
		}
		pages := domain.Map(open, func(doubts kinds.StoryDoubts) domain.Page[domain.Suggestion] {
			return domain.Page[domain.Suggestion]{Items: doubts.Suggestions}
		})
		nodes, err := findItems(ctx, r.Store, pages, func(one domain.Suggestion) []domain.ID { return []domain.ID{one.Entity} })
		lists, arrived := make([][]*graph.SuggestedMention, len(pages)), arrive(ctx)
		for i, page := range pages {
			lists[i] = domain.Map(page.Items, func(one domain.Suggestion) *graph.SuggestedMention {
				return &graph.SuggestedMention{Node: pick[graph.Entity](nodes, one.Entity), Confidence: one.Confidence, Spans: arrived.spansIn(stories[i].Key, one.Spans)}
			})
		}
		return lists, err
	})
}
