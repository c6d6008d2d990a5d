package projection

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"interlock/domain"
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
		metered, meter := domain.WithMeter(ctx, domain.Limits{ReadRows: math.MaxInt32})
		if nodes > 1 {
			meter.DrawOn(new(allowance))
		}
		switch more, err := read(metered, nodes); {
		case meter.Halted() != nil:
			nodes = max(1, nodes/8)
		case err != nil || !more:
			return err
		case meter.Bytes() < pieceBytes/4:
			nodes = min(2*nodes, f.atOnce)
		}
	}
}
