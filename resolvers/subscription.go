package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/feed"
	"interlock/internal/feed/live"
)

type subscriptionResolver struct{ *resolver }

func (r subscriptionResolver) Changes(ctx context.Context, given *graph.ChangeFilter, after *string) (<-chan *graph.ChangeEdge, error) {
	filter, err := changeFilter(given)
	if err != nil {
		return nil, err
	}
	cursor, err := changeCursor(graph.Start(ctx, after))
	if err != nil {
		return nil, err
	}
	subscription, err := r.Hub.Subscribe(ctx, filter, cursor)
	if err != nil {
		return nil, err
	}
	stream := &changeStream{Subscription: subscription, edges: make(chan *graph.ChangeEdge, 1)}
	graph.Open(ctx, stream)
	return stream.edges, nil
}

// changeStream implements graph.Stream.
type changeStream struct {
	*live.Subscription
	edges   chan *graph.ChangeEdge
	offered *feed.Change
}

func (s *changeStream) Offer(ctx context.Context) (bool, error) {
	if s.offered = s.Peek(); s.offered == nil {
		return false, nil
	}
	s.edges <- &graph.ChangeEdge{Cursor: s.offered.Cursor.String(), Node: &graph.Change{Change: s.offered}}
	return true, domain.MeterOf(ctx).Return(1)
}

func (s *changeStream) Sent() {
	s.Pass(s.offered)
	s.offered = nil
}

func (s *changeStream) Cursor() string { return s.Subscription.Cursor().String() }

func (s *changeStream) Offered() string {
	if s.offered == nil {
		return s.Cursor()
	}
	return s.offered.Cursor.String()
}
