package sqlite

import (
	"cmp"
	"context"
	"math"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// A walk tests in memory what the graph holds. For the rest of a filter, one search beforehand gives the nodes that pass.

func (r reader) jobFilter(ctx context.Context, graph *adjacency.Graph, query store.JobQuery) (*adjacency.JobFilter, error) {
	companies, err := r.idsPassing(ctx, kinds.Companies, query.Company)
	return graph.JobFilter(query.JobTest, domain.Today(ctx), companies), err
}

func (r reader) storyFilter(ctx context.Context, filter domain.StoryFilter) (tested adjacency.StoryFilter, err error) {
	tested = adjacency.StoryFilter{Topics: filter.Topics, IncludeCited: filter.IncludeCited}
	tested.Least, tested.Most = recencyRange(filter.Since, filter.Until)
	filter.Since, filter.Until, filter.Topics = nil, nil, nil
	tested.Among, err = r.idsPassing(ctx, kinds.Stories, store.StoryFilter(&filter))
	return tested, err
}

// idsPassing is nil where there is no condition.
func (r reader) idsPassing(ctx context.Context, kind *kinds.Kind, where store.Predicate) (*adjacency.IDs, error) {
	if store.PassesAll(where) {
		return nil, nil
	}
	s := r.selectArranged(ctx, kind, where, store.Counting)
	var text string
	if s.err == nil && len(s.conditions) == 1 && !s.conditions[0].loose {
		text = "SELECT json_group_array(id) FROM (" + s.conditions[0].source + ")"
	} else if _, err := s.narrowest(ctx, r, math.MaxInt32); err == nil {
		text = "SELECT json_group_array(n.id)" + s.members()
	} else {
		return nil, err
	}
	ids, err := one(ctx, r, statement{"passing-" + s.name, text, s.params}, listColumn[uint32])
	return adjacency.NewIDs(ids), cmp.Or(err, domain.MeterOf(ctx).Count(len(ids)))
}
