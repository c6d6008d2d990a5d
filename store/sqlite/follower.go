package sqlite

import (
	"context"
	"slices"
	"sync"

	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// touchedSpan is how many nodes the table touched reaches back. A graph that is further behind is built anew.
const touchedSpan = 200_000

func (w *writer) logTouched() {
	if len(w.touched) == 0 {
		return
	}
	slices.Sort(w.touched)
	refs := slices.Compact(w.touched)
	w.exec(statement{"log-changes", "INSERT INTO touched SELECT coalesce(max(seq), 0) + ?1, ?2 FROM touched", args(len(refs), list(refs))})
	w.exec(statement{"trim-log", "DELETE FROM touched WHERE seq <= (SELECT max(seq) FROM touched) - ?1", args(touchedSpan)})
}

func lastTouched(ctx context.Context, c *conn) (int, error) {
	return one(ctx, readerOn(c), statement{name: "log-head", text: "SELECT max(seq) FROM touched"}, (*row).int)
}

// follower keeps the in-memory graph in step with the file, by reading which nodes were touched before each walk.
type follower struct {
	life    context.Context
	readers *pool
	// turn is held to compare the graph with the file and to advance it. It guards graph and seq.
	turn  chan struct{}
	graph *adjacency.Graph
	seq   int
	// contents keeps updates out of the graph while it is walked.
	contents sync.RWMutex
}

func newFollower(life context.Context, readers *pool) *follower {
	return &follower{life: life, readers: readers, turn: make(chan struct{}, 1)}
}

// Warm builds the in-memory graph and vector index, which otherwise wait for their first use.
func (s *Store) Warm(ctx context.Context) error {
	if err := s.followVectors(ctx); err != nil {
		return err
	}
	return s.follower.walk(ctx, func(reader, *adjacency.Graph) error { return nil })
}

// walk runs visit on a view of the file and a graph that agree.
func (f *follower) walk(ctx context.Context, visit func(reader, *adjacency.Graph) error) error {
	for {
		select {
		case f.turn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
		if built, err := f.walkInTurn(ctx, visit); built || err != nil {
			return err
		}
		if err := f.build(ctx); err != nil {
			return err
		}
	}
}

// walkInTurn gives the turn back before it visits, but keeps it if the graph must be built first.
func (f *follower) walkInTurn(ctx context.Context, visit func(reader, *adjacency.Graph) error) (built bool, err error) {
	if f.graph == nil {
		return false, nil
	}
	built = true
	endTurn := sync.OnceFunc(func() { <-f.turn })
	defer func() {
		if built {
			endTurn()
		}
	}()
	err = f.readers.view(ctx, func(c *conn) error {
		if err := f.catchUp(ctx, c); err != nil {
			return err
		}
		graph := f.graph
		if built = graph != nil; !built {
			return nil
		}
		f.contents.RLock()
		defer f.contents.RUnlock()
		endTurn()
		return visit(readerOn(c), graph)
	})
	return built, err
}

// catchUp applies the commits that the graph has missed, or drops it if the table no longer has them.
func (f *follower) catchUp(ctx context.Context, c *conn) error {
	var touched []adjacency.Ref
	head := f.seq
	err := c.query(ctx, statement{"follow-log", "SELECT seq, refs FROM touched WHERE seq > ?1 ORDER BY seq", args(f.seq)}, func(r *row) {
		head, touched = r.int(), append(touched, listColumn[adjacency.Ref](r)...)
	})
	if err != nil || head == f.seq {
		return err
	}
	if head-f.seq != len(touched) {
		f.graph = nil
		return nil
	}
	// This is work for all callers, so it is not this one's to cancel or observe.
	slices.Sort(touched)
	f.contents.Lock()
	defer f.contents.Unlock()
	// After a failure seq stays, so the same nodes are read again before any walk.
	if err := updateGraph(f.life, c, f.graph, slices.Compact(touched)); err != nil {
		return f.orClosed(err)
	}
	f.seq = head
	return nil
}

// build reads the whole graph and then ends the turn. It goes on if the caller stops waiting.
func (f *follower) build(ctx context.Context) error {
	done := make(chan error, 1)
	go func() {
		defer func() { <-f.turn }()
		done <- f.readers.view(f.life, func(c *conn) error {
			head, err := lastTouched(f.life, c)
			if err != nil {
				return err
			}
			graph := adjacency.New()
			if err = updateGraph(f.life, c, graph, nil); err == nil {
				f.graph, f.seq = graph, head
			}
			return err
		})
	}()
	select {
	case err := <-done:
		return f.orClosed(err)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (f *follower) orClosed(err error) error {
	if f.life.Err() != nil {
		return store.ErrClosed
	}
	return err
}
