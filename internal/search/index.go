package search

import (
	"context"
	"sync/atomic"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// matcher is the part of a text index that search uses.
type matcher interface {
	MatchEntities(ctx context.Context, queries []store.TermQuery) ([][]kinds.Entity, error)
}

var errIndexIncomplete = domain.Errorf(domain.CodeUnavailable, "names cannot be searched until the text index has been rebuilt: see status { pendingJobs failedJobs }")

// wholeIndex refuses to answer from an index that may lack entities.
type wholeIndex struct {
	store Store
	// whole stays set, since every write stores an entity's terms with it. Only older data can lack them.
	whole atomic.Bool
}

func (x *wholeIndex) MatchEntities(ctx context.Context, queries []store.TermQuery) ([][]kinds.Entity, error) {
	if len(queries) > 0 && !x.whole.Load() {
		rebuild, err := x.store.Tasks(domain.WithoutMeter(ctx), []store.TaskID{store.RebuildText})
		if err != nil {
			return nil, err
		} else if rebuild[0] != nil {
			return nil, errIndexIncomplete
		}
		x.whole.Store(true)
	}
	return x.store.MatchEntities(ctx, queries)
}
