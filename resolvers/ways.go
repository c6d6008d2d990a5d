package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/loaders"
	"interlock/store"
)

const maxPathHops = 8

func (r queryResolver) Path(ctx context.Context, from, to string, through []domain.LinkKind, maxHops int, filter *domain.PathFilter) (*graph.Path, error) {
	if err := inRange("maxHops", maxHops, 1, maxPathHops); err != nil {
		return nil, err
	}
	start, err := parsePathEnd(ctx, from)
	if err != nil {
		return nil, err
	}
	end, err := parsePathEnd(ctx, to)
	if err != nil {
		return nil, err
	}
	followed := slices.DeleteFunc(slices.Clone(kinds.All), func(kind *kinds.Kind) bool { return kind.Path == "" || !domain.AllowsAny(through, kind.Path) })
	query := store.PathQuery{Through: followed, MaxHops: maxHops, Stories: valueOf(filter).Stories.Normalized()}
	var path *graph.Path
	err = r.orBySurvivors(ctx, []domain.ID{start, end}, func(ends []domain.ID) (missed bool, err error) {
		path, err = r.pathBetween(ctx, ends[0], ends[1], query)
		return path == nil && err == nil, err
	})
	return path, err
}

func (r *resolver) pathBetween(ctx context.Context, start, end domain.ID, query store.PathQuery) (_ *graph.Path, err error) {
	var steps []store.Step
	if start != end {
		if steps, err = r.Store.Path(ctx, start, end, query); err != nil || steps == nil {
			return nil, err
		}
	}
	return r.pathView(ctx, start, steps)
}

func parsePathEnd(ctx context.Context, text string) (domain.ID, error) {
	id, err := parseNodeID(ctx, text)
	if err == nil && !id.Kind.IsEntity() && id.Kind != domain.KindStory {
		err = domain.Invalid("a path runs between companies, people, ministers and stories")
	}
	return id, err
}

// pathView is nil unless every node of the path exists.
func (r *resolver) pathView(ctx context.Context, start domain.ID, steps []store.Step) (*graph.Path, error) {
	ids := append(domain.Map(steps, func(step store.Step) domain.ID { return step.To }), start)
	nodes, err := find(ctx, r.Store, ids)
	if err != nil || len(nodes) < len(ids) {
		return nil, err
	}
	var mentions loaders.Set[[2]domain.ID]
	viewed, err := listed(ctx, steps, nil, func(arrived *arrival, step store.Step) *graph.PathStep {
		view := &graph.PathStep{From: nodes[step.From], To: nodes[step.To], Kind: step.Kind.Path}
		switch link := step.Link.(type) {
		case *kinds.Employment:
			view.Employment = arrived.employment(link)
		case *kinds.Investment:
			view.Investment = arrived.investment(link)
		case *kinds.Ownership:
			view.Ownership = arrived.ownership(link)
		case *kinds.Post:
			view.Post = arrived.post(link)
		}
		if step.Kind == kinds.StoryLinks {
			if step.To.Kind == domain.KindStory {
				step.From, step.To = step.To, step.From
			}
			view.Mention = mentions.Join([2]domain.ID{step.From, step.To})
		}
		return view
	})
	return &graph.Path{Steps: viewed}, err
}

type stepResolver struct{ *resolver }

func (r stepResolver) Spans(ctx context.Context, step *graph.PathStep) ([]*graph.TextSpan, error) {
	mention, err := r.mention(ctx, step)
	return valueOf(mention).Spans, err
}

func (r stepResolver) Confidence(ctx context.Context, step *graph.PathStep) (*float64, error) {
	mention, err := r.mention(ctx, step)
	if mention == nil {
		return nil, err
	}
	return &mention.Confidence, err
}

func (r stepResolver) Cited(ctx context.Context, step *graph.PathStep) (*bool, error) {
	mention, err := r.mention(ctx, step)
	if mention == nil {
		return nil, err
	}
	return &mention.Cited, err
}

// mention is nil for a step of another kind, and for one whose link has gone since.
func (r stepResolver) mention(ctx context.Context, step *graph.PathStep) (*graph.Mention, error) {
	if step.Kind != kinds.StoryLinks.Path {
		return nil, nil
	}
	return load(ctx, step.Mention, func(ctx context.Context, pairs [][2]domain.ID) ([]*graph.Mention, error) {
		lists, err := r.storyLinks(ctx, domain.Map(pairs, func(pair [2]domain.ID) domain.ID { return pair[0] }))
		mentions, arrived := make([]*graph.Mention, len(pairs)), arrive(ctx)
		for i, links := range lists {
			if at := slices.IndexFunc(links, func(link *kinds.StoryLink) bool { return link.Entity == pairs[i][1] }); at >= 0 {
				mentions[i] = new(arrived.mention(links[at]))
			}
		}
		return mentions, err
	})
}
