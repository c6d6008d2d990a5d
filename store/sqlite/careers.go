package sqlite

import (
	"context"

	"interlock/domain"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// Careers implements store.CareerReader.
func (s *Store) Careers(ctx context.Context, query store.CareerQuery) (careers *store.Careers, err error) {
	if query.At != nil && len(query.At) == 0 {
		return new(store.Careers), nil
	}
	err = s.walkJobs(ctx, query.At, query.Jobs, func(graph *adjacency.Graph, at []uint32, jobs *adjacency.JobFilter) (err error) {
		careers, err = graph.Careers(ctx, at, query, jobs)
		return err
	})
	return careers, err
}

// Staff implements store.CareerReader.
func (s *Store) Staff(ctx context.Context, companies []string, test store.JobTest) (counts []int, err error) {
	if len(companies) == 0 {
		return nil, nil
	}
	err = s.walkJobs(ctx, companies, store.JobQuery{JobTest: test}, func(graph *adjacency.Graph, at []uint32, jobs *adjacency.JobFilter) (err error) {
		counts, err = graph.Staff(ctx, at, jobs)
		return err
	})
	return counts, err
}

// walkJobs gives visit the companies' row ids. An unknown key gets 0, where nobody works.
func (s *Store) walkJobs(ctx context.Context, companies []string, query store.JobQuery, visit func(*adjacency.Graph, []uint32, *adjacency.JobFilter) error) error {
	return s.follower.walk(ctx, func(r reader, graph *adjacency.Graph) error {
		jobs, err := r.jobFilter(ctx, graph, query)
		if err != nil {
			return err
		}
		refs, err := r.refs(ctx, domain.IDs(domain.KindCompany, companies))
		if err != nil {
			return err
		}
		return visit(graph, domain.Map(refs, adjacency.Ref.ID), jobs)
	})
}
