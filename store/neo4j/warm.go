package neo4j

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

const (
	// planningTime bounds the wait for a Neo4j that has just started, and so plans slowly.
	planningTime = 3 * time.Second
	planners     = 2
)

// Warm implements store.Store. All caches are Neo4j's own, and of those only its plans are worth waiting for.
func (s *Store) Warm(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, planningTime)
	defer cancel()
	if err := s.PlanReads(limited); limited.Err() == nil {
		return err
	}
	return ctx.Err()
}

// PlanReads has Neo4j plan the commonest reads, the commonest first. It runs them for a key that no node has.
func (s *Store) PlanReads(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(planners)
	plan := func(read func() (any, error)) {
		group.Go(func() error {
			_, err := read()
			return err
		})
	}
	none := func(kind domain.Kind) []domain.ID { return []domain.ID{{Kind: kind}} }
	company, person, page := none(domain.KindCompany), none(domain.KindPerson), domain.Window{First: 1}
	for _, selection := range []*store.Selection{{}, nil} {
		for _, ids := range [][]domain.ID{company, person, {company[0], person[0]}} {
			plan(func() (any, error) { return s.nodes(ctx, ids, selection) })
		}
		for _, hop := range []store.Hop{
			{Link: kinds.Employments, At: kinds.To}, {Link: kinds.Employments, To: kinds.Companies, Nodes: true},
			{Link: kinds.Employments}, {Link: kinds.Employments, At: kinds.To, To: kinds.People, Nodes: true},
			{Link: kinds.StoryLinks, At: kinds.To, To: kinds.Stories, Where: store.Mentioning, Nodes: true},
		} {
			plan(func() (any, error) { return s.links(ctx, hop, none(hop.Link.End(hop.At).Of[0]), page, selection) })
		}
		plan(func() (any, error) {
			return s.links(ctx, store.TraitsOf(kinds.Industries, false), company, domain.Everything, selection)
		})
	}
	plan(func() (any, error) { return s.CoMentions(ctx, company, store.CoMentionQuery{Depth: 1}, page) })
	plan(func() (any, error) { return s.Colleagues(ctx, []string{""}, store.ColleagueQuery{Depth: 1}, page) })
	return group.Wait()
}
