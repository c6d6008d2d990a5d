package resolvers

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/claims"
	"interlock/loaders"
	"interlock/store"
)

const (
	maxPathHops = 24
	maxPaths    = 10
)

func (r queryResolver) Path(ctx context.Context, from, to string, through []domain.LinkKind, maxHops int, filter *domain.PathFilter) (*graph.Path, error) {
	paths, err := r.Paths(ctx, from, to, through, maxHops, filter, 1)
	if len(paths) == 0 {
		return nil, err
	}
	return paths[0], err
}

func (r queryResolver) Paths(ctx context.Context, from, to string, through []domain.LinkKind, maxHops int, filter *domain.PathFilter, first int) ([]*graph.Path, error) {
	if err := cmp.Or(inRange("maxHops", maxHops, 1, maxPathHops), inRange("first", first, 0, maxPaths)); err != nil {
		return nil, err
	}
	ends, err := parsePathNodes(ctx, from, to)
	if err != nil {
		return nil, err
	}
	query, err := r.pathQuery(ctx, valueOf(filter))
	if err != nil || first == 0 {
		return []*graph.Path{}, err
	}
	query.MaxHops, query.First = maxHops, first
	query.Through = slices.DeleteFunc(slices.Clone(kinds.All), func(kind *kinds.Kind) bool { return kind.Path == "" || !domain.AllowsAny(through, kind.Path) })
	var paths []*graph.Path
	err = r.orBySurvivors(ctx, ends, func(ends []domain.ID) (missed bool, err error) {
		paths, err = r.pathsBetween(ctx, ends[0], ends[1], query)
		return len(paths) == 0 && err == nil, err
	})
	return paths, err
}

func (r *resolver) pathQuery(ctx context.Context, filter domain.PathFilter) (query store.PathQuery, err error) {
	query.SameTime = filter.SameTime
	if query.Avoid, err = parsePathNodes(ctx, filter.Avoid...); err != nil {
		return query, err
	}
	if query.Jobs, err = r.jobFilter(ctx, filter.Jobs); err != nil {
		return query, err
	}
	if query.Stories, err = r.storyFilter(ctx, filter.Stories); err != nil {
		return query, err
	}
	query.Avoid, err = claims.Survivors(ctx, r.Store, query.Avoid)
	return query, err
}

func parsePathNodes(ctx context.Context, texts ...string) (ids []domain.ID, err error) {
	for _, text := range texts {
		id, err := parseNodeID(ctx, text)
		if err != nil {
			return nil, err
		} else if !id.Kind.IsEntity() && id.Kind != domain.KindStory {
			return nil, domain.Invalid("a path runs between companies, people, ministers and stories")
		}
		ids = append(ids, id)
	}
	return ids, nil
}

// pathsBetween leaves out a path of which a node does not exist.
func (r *resolver) pathsBetween(ctx context.Context, start, end domain.ID, query store.PathQuery) (_ []*graph.Path, err error) {
	found := []domain.Page[[]store.Step]{{Items: [][]store.Step{nil}}}
	if start != end {
		if found[0].Items, err = r.Store.Paths(ctx, start, end, query); err != nil {
			return nil, err
		}
	}
	nodes, err := findItems(ctx, r.Store, found, func(steps []store.Step) []domain.ID {
		return append(domain.Map(steps, func(step store.Step) domain.ID { return step.To }), start)
	})
	// The steps of all paths are one set, whose fields are loaded together.
	steps, err := listed(ctx, slices.Concat(found[0].Items...), err, stepView(nodes))
	if err != nil {
		return nil, err
	}
	paths := []*graph.Path{}
	for _, path := range found[0].Items {
		paths, steps = append(paths, &graph.Path{Steps: steps[:len(path)]}), steps[len(path):]
	}
	return paths, nil
}

func stepView(nodes found) func(*arrival, store.Step) *graph.PathStep {
	var mentions loaders.Set[[2]domain.ID]
	return func(arrived *arrival, step store.Step) *graph.PathStep {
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
	}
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
