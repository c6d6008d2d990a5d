package projection

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

const (
	nodesAtOnce = 2000
	// pieceBytes bounds what one read of nodes holds, since each may have a megabyte of text.
	pieceBytes = 16 << 20
)

var errTooHeavy = errors.New("the nodes are too large to read at once")

// allowance implements domain.Memory.
type allowance struct{ held atomic.Int64 }

func (a *allowance) Hold(bytes int) error {
	if a.held.Add(int64(bytes)) > pieceBytes {
		return errTooHeavy
	}
	return nil
}

// inPieces calls read until that has no more to do, with as many nodes as fit in memory. read must charge the meter before it changes anything.
func (f *follower) inPieces(ctx context.Context, read func(ctx context.Context, nodes int) (more bool, err error)) error {
	for nodes := f.atOnce; ; {
		limited, cancel := context.WithTimeout(ctx, readLimit)
		metered, meter := domain.WithMeter(limited, domain.Limits{ReadRows: math.MaxInt32})
		if nodes > 1 {
			meter.DrawOn(new(allowance))
		}
		more, err := read(metered, nodes)
		switch cancel(); {
		case meter.Halted() != nil:
			nodes = max(1, nodes/8)
		case err != nil || !more:
			return err
		case meter.Bytes() < pieceBytes/4:
			nodes = min(2*nodes, f.atOnce)
		}
	}
}

// readsAhead keeps the store busy while a page of links is taken in.
const readsAhead = 2

// linkPage is the links that are from some nodes, once read has returned.
type linkPage struct {
	owners []domain.ID
	read   func() ([][]kinds.Record, error)
}

// readLinks replaces those of a kind that are from each page of nodes.
func (f *follower) readLinks(ctx context.Context, kind *kinds.Kind, nodes iter.Seq[[]domain.ID], afterEach func() error) error {
	defer f.draft.settle()
	var reading sync.WaitGroup
	ctx, cancel := context.WithCancel(ctx)
	defer reading.Wait()
	defer cancel()
	var pages []linkPage
	takeIn := func(leave int) error {
		for ; len(pages) > leave; pages = slices.Delete(pages, 0, 1) {
			lists, err := pages[0].read()
			if err != nil {
				return err
			}
			for i, links := range lists {
				f.draft.putLinks(kind, pages[0].owners[i], links)
			}
			if err := afterEach(); err != nil {
				return err
			}
		}
		return nil
	}
	for owners := range nodes {
		read := sync.OnceValues(func() ([][]kinds.Record, error) {
			ctx, cancel := context.WithTimeout(ctx, readLimit)
			defer cancel()
			return store.Follow[kinds.Record](ctx, f.from, store.Hop{Link: kind}, owners)
		})
		reading.Go(func() { _, _ = read() }) // takeIn gets the error
		pages = append(pages, linkPage{owners, read})
		if err := takeIn(readsAhead); err != nil {
			return err
		}
	}
	return takeIn(0)
}
