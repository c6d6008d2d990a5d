package sqlite

import (
	"context"
	"math"
	"slices"
	"sync"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/nearest"
)

// vectorCache holds the current generation in memory.
type vectorCache struct {
	// Nobody waits for the lock while holding a connection.
	sync.RWMutex
	index                *nearest.Index
	generation, revision int
}

func (c *vectorCache) holds(state vectorState) bool {
	return c.index != nil && c.generation == state.Number && c.revision >= state.revision
}

// followVectors brings the cache up to the last commit of any process.
func (s *Store) followVectors(ctx context.Context) error {
	state, err := s.vectorState(ctx)
	if err != nil {
		return err
	}
	s.vectors.RLock()
	fresh := s.vectors.holds(state)
	s.vectors.RUnlock()
	if fresh {
		return nil
	}
	s.vectors.Lock()
	defer s.vectors.Unlock()
	// This is work for all callers, so it is not this one's to cancel or to pay for.
	ctx = domain.WithoutMeter(context.WithoutCancel(ctx))
	return s.consistently(ctx, func(r reader) error { return s.vectors.catchUp(ctx, r) })
}

func (c *vectorCache) catchUp(ctx context.Context, r reader) error {
	state, err := r.vectorState(ctx)
	if err != nil || c.holds(state) {
		return err
	}
	index, seen := c.index, c.revision
	if index == nil || c.generation != state.Number {
		index, seen = nearest.New(nil), -1
	}
	const text = "SELECT company_key, vector FROM vector WHERE generation = ?1 AND revision > ?2"
	err = r.query(ctx, statement{"follow-vectors", text, args(state.Number, seen)}, func(row *row) {
		index.Put(store.CompanyVector{Company: row.text(), Vector: row.bytes()})
	})
	if err == nil {
		c.index, c.generation, c.revision = index, state.Number, state.revision
	}
	return err
}

// Nearest implements store.Vectors.
func (s *Store) Nearest(ctx context.Context, query store.NearestQuery) (store.Neighbourhoods, error) {
	if len(query.To) == 0 {
		return store.Neighbourhoods{}, nil
	}
	if err := s.followVectors(ctx); err != nil {
		return store.Neighbourhoods{}, err
	}
	s.vectors.RLock()
	defer s.vectors.RUnlock()
	index := s.vectors.index
	search := nearest.Query{To: index.Vectors(query.To), Except: query.Except, First: query.First}
	lists, err := s.searchIn(ctx, query.Where, index, search, query.Spare)
	vectors := domain.Map(search.To, func(to store.CompanyVector) store.Vector { return to.Vector })
	return store.Neighbourhoods{Generation: s.vectors.generation, Vectors: vectors, Lists: lists}, err
}

// Listing a broad scope costs more than checking some hundred near companies, so that is tried
// first, unless the companies to check come to more than one in probeShare of all.
const (
	probeBase      = 100
	probePerResult = 20
	probeShare     = 2
	// If some but too few pass, half as many again are checked as their rate calls for, while those are one in laterProbeShare.
	laterProbeShare = 150
)

func (r reader) searchIn(ctx context.Context, scope store.Predicate, index *nearest.Index, search nearest.Query, spare int) ([][]store.Neighbour, error) {
	if store.PassesAll(scope) {
		return index.Search(ctx, search)
	}
	width, share := probeBase+probePerResult*search.First, probeShare
	for !isListed(scope) && index.Len() > max(nearest.ExactLimit, share*width*len(search.To)) {
		lists, fewest, err := r.probe(ctx, scope, index, search, width)
		if fewest == search.First || err != nil {
			return lists, err
		} else if fewest == 0 {
			break
		}
		width, share = 3*width*search.First/(2*fewest), laterProbeShare
	}
	var err error
	search.Filtered, search.First = true, search.First+spare
	if search.Among, err = r.keysIn(ctx, scope); err != nil {
		return nil, err
	}
	return index.Search(ctx, search)
}

// probe keeps those of the width nearest companies that are in scope. fewest is search.First unless a list is left short.
func (r reader) probe(ctx context.Context, scope store.Predicate, index *nearest.Index, search nearest.Query, width int) (_ [][]store.Neighbour, fewest int, _ error) {
	first := search.First
	search.First = width
	lists, err := index.Search(ctx, search)
	if err != nil {
		return nil, 0, err
	}
	candidates := domain.Map(slices.Concat(lists...), func(n store.Neighbour) string { return n.Company })
	passed, err := r.keysIn(ctx, store.Among(kinds.Companies, domain.Distinct(candidates), scope))
	if err != nil {
		return nil, 0, err
	}
	slices.Sort(passed)
	fewest = first
	for i, near := range lists {
		kept := slices.DeleteFunc(near, func(n store.Neighbour) bool {
			_, found := slices.BinarySearch(passed, n.Company)
			return !found
		})
		if len(near) == width {
			fewest = min(fewest, len(kept))
		}
		lists[i] = nearest.Top(kept, first)
	}
	return lists, fewest, nil
}

// isListed reports whether a scope that has a condition starts from keys.
func isListed(scope store.Predicate) bool {
	first, is := store.Parts(scope)[0].(store.OneOf)
	return is && first.Field == kinds.Companies.Key
}

// keysIn lists the companies in a scope that has a condition. It never returns nil.
func (r reader) keysIn(ctx context.Context, scope store.Predicate) ([]string, error) {
	s := r.selectArranged(ctx, kinds.Companies, scope, store.Counting)
	if s.err != nil || !isListed(scope) && len(s.conditions) > 1 {
		if _, err := s.narrowest(ctx, r, math.MaxInt32); err != nil {
			return nil, err
		}
	}
	keys := []string{}
	text := "SELECT n.key" + s.members()
	err := r.query(ctx, statement{"scope", text, s.params}, func(row *row) { keys = append(keys, row.text()) })
	return keys, err
}
