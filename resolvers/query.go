package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/access"
	"interlock/internal/feed"
	"interlock/store"
)

type queryResolver struct{ *resolver }

func (r queryResolver) Node(ctx context.Context, id string) (graph.Node, error) {
	parsed, err := parseNodeID(ctx, id)
	if err != nil {
		return nil, err
	}
	nodes, err := r.shown.findAny(ctx, []domain.ID{parsed})
	return counted(ctx, nodes[parsed], len(nodes), err)
}

func (r queryResolver) Nodes(ctx context.Context, ids []string) ([]graph.Node, error) {
	return lookUpEach[graph.Node](ctx, r.resolver, ids, parseNodeID)
}

// lookUpEach answers each text with its node. One that cannot be parsed fails only its own place.
func lookUpEach[T graph.Node](ctx context.Context, r *resolver, texts []string, parse func(context.Context, string) (domain.ID, error)) ([]T, error) {
	ids := make([]domain.ID, len(texts))
	var sound []domain.ID
	for i, text := range texts {
		if id, err := parse(ctx, text); err != nil {
			failAt(ctx, i, err)
		} else {
			ids[i], sound = id, append(sound, id)
		}
	}
	nodes, err := r.findAny(ctx, sound)
	return counted(ctx, nonNil(domain.Map(ids, func(id domain.ID) T { return pick[T](nodes, id) })), len(sound), err)
}

// parseNodeID reads an id that the caller may look up.
func parseNodeID(ctx context.Context, text string) (domain.ID, error) {
	id, err := domain.ParseID(text)
	if err != nil || id.Kind != domain.KindMaid {
		return id.Normalized(), err
	}
	return parseMaidID(ctx, id.Key)
}

// findAny is find for a caller's ids, which may be merged ones or ad IDs.
func (r *resolver) findAny(ctx context.Context, ids []domain.ID) (found, error) {
	var stored []domain.ID
	for _, id := range ids {
		if id.Kind != domain.KindMaid {
			stored = append(stored, id)
		}
	}
	nodes, err := r.findNamed(ctx, stored)
	if err != nil {
		return nil, err
	}
	return nodes, r.findMaids(ctx, domain.KeysOf(domain.KindMaid, ids), nodes)
}

func findOne[T graph.Node](ctx context.Context, r *resolver, kind domain.Kind, key string) (T, error) {
	id := domain.ID{Kind: kind, Key: key}
	nodes, err := r.shown.findAny(ctx, []domain.ID{id})
	return counted(ctx, pick[T](nodes, id), len(nodes), err)
}

func (r queryResolver) Company(ctx context.Context, key string) (*graph.Company, error) {
	return findOne[*graph.Company](ctx, r.resolver, domain.KindCompany, key)
}

func (r queryResolver) Person(ctx context.Context, key string) (*graph.Person, error) {
	return findOne[*graph.Person](ctx, r.resolver, domain.KindPerson, key)
}

func (r queryResolver) Minister(ctx context.Context, key string) (*graph.Minister, error) {
	return findOne[*graph.Minister](ctx, r.resolver, domain.KindMinister, key)
}

func (r queryResolver) Story(ctx context.Context, key string) (*graph.Story, error) {
	return findOne[*graph.Story](ctx, r.resolver, domain.KindStory, key)
}

func (r queryResolver) Employments(ctx context.Context, filter *domain.JobFilter, first int, after *string) (*graph.EmploymentConnection, error) {
	query, err := r.jobQuery(ctx, filter)
	if err != nil {
		return nil, err
	}
	return rootPage(ctx, employmentsByKey, first, after, func(window domain.Window) (domain.Page[*kinds.Employment], error) {
		page, err := r.Store.Employments(ctx, query, window)
		return typed[*kinds.Employment](page), err
	})
}

func (r queryResolver) Stories(ctx context.Context, given *domain.StoryFilter, first int, after *string) (*graph.StoryConnection, error) {
	filter, err := r.storyFilter(ctx, given)
	if err != nil {
		return nil, err
	}
	return findPage(ctx, r.resolver, kinds.Stories, store.StoryFilter(&filter), storyList, first, after)
}

func (r queryResolver) Traits(ctx context.Context, name domain.Kind, prefix *string, first int, after *string) (*graph.TraitConnection, error) {
	kind := kinds.Named(name)
	return findPage(ctx, r.resolver, kind, store.Prefix{Field: kind.Key, Text: domain.TraitKey(valueOf(prefix))}, traitList, first, after)
}

func (queryResolver) Caller(ctx context.Context) (*graph.Caller, error) {
	caller := access.CallerOf(ctx)
	return &graph.Caller{Scopes: domain.Map(caller.Scopes, func(scope domain.Scope) string { return string(scope) }), Dataset: orNull(caller.Dataset)}, nil
}

func (r queryResolver) Status(ctx context.Context) (*graph.Status, error) {
	// Tasks are counted first: if none is pending, the counts after it hold their results.
	pending, failed, err := r.Store.TaskCounts(ctx)
	if err != nil {
		return nil, err
	}
	head, err := feed.Head(ctx, r.Store)
	if err != nil {
		return nil, err
	}
	counts, err := r.Store.Counts(ctx)
	if err != nil {
		return nil, err
	}
	return &graph.Status{
		Store: r.Store.Profile().Name, PendingJobs: pending, FailedJobs: failed, ChangeCursor: head.String(),
		Companies: counts.Companies, People: counts.People, Ministers: counts.Ministers,
		Stories: counts.Stories, Employments: counts.Employments, Mentions: counts.Mentions,
	}, nil
}
