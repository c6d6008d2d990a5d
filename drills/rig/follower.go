package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/feed"
	"interlock/store"
)

const readChanges = `query($filter: ChangeFilter, $first: Int!, $after: String!) { changes(filter: $filter, first: $first, after: $after) {
	edges { cursor node { kind type key about hash caller fields { field before after } } } pageInfo { endCursor hasNextPage } } }`

// change is one as the API gives it, and its number in the log.
type change struct {
	seq                           int
	Kind, Type, Key, Hash, Caller string
	About                         []string
	Fields                        []feed.FieldChange
}

// Filter is the API's ChangeFilter.
type Filter struct {
	Kinds []string `json:"kinds"`
	Types []string `json:"types"`
	About []string `json:"about"`
}

func (f Filter) passes(c change) bool {
	namesNobody := c.Kind == "RELOADED" || c.Kind == "ERASED" && c.Type == "Person"
	return domain.AllowsAny(f.Kinds, c.Kind) && domain.AllowsAny(f.Types, c.Type) &&
		(f.About == nil || namesNobody || slices.ContainsFunc(c.About, func(id string) bool { return slices.Contains(f.About, id) }))
}

// follower reads the feed from its start, in pages of any size and through any replica.
type follower struct {
	fleet  *Fleet
	filter Filter
	// take, unless nil, is given each page.
	take   func(context.Context, []change) error
	cursor string
	heard  []change
	// stop ends the reading in the background.
	stop func() error
}

func follow(t testing.TB, f *follower) *follower {
	ctx, cancel := context.WithCancel(t.Context())
	stopping, ended := make(chan struct{}), make(chan error, 1)
	f.cursor = feed.Cursor{}.String()
	go func() {
		for {
			select {
			case <-stopping:
				ended <- nil
				return
			case <-time.After(100 * time.Millisecond):
				if err := f.catchUp(ctx); err != nil {
					ended <- err
					return
				}
			}
		}
	}()
	f.stop = sync.OnceValue(func() error { defer cancel(); close(stopping); return <-ended })
	t.Cleanup(func() { _ = f.stop() }) // a drill that got to its end has checked this
	return f
}

// finish reads the rest. No write may be under way.
func (f *follower) finish(t testing.TB) {
	t.Helper()
	require.NoError(t, f.stop())
	require.NoError(t, f.catchUp(t.Context()))
}

func (f *follower) catchUp(ctx context.Context) error {
	for more := true; more; {
		var data struct {
			Changes struct {
				Edges []struct {
					Cursor string
					Node   change
				}
				PageInfo struct {
					EndCursor   string
					HasNextPage bool
				}
			}
		}
		first := []int{1, 7, 100, 500}[rand.N(4)]
		if err := f.fleet.insist(ctx, readChanges, Object{"filter": f.filter, "first": first, "after": f.cursor}, &data); err != nil {
			return err
		}
		var page []change
		for _, edge := range data.Changes.Edges {
			cursor, err := feed.ParseCursor(edge.Cursor)
			if err != nil {
				return err
			}
			edge.Node.seq = cursor.Seq
			page = append(page, edge.Node)
		}
		f.heard, f.cursor, more = append(f.heard, page...), data.Changes.PageInfo.EndCursor, data.Changes.PageInfo.HasNextPage
		if f.take != nil {
			if err := f.take(ctx, page); err != nil {
				return err
			}
		}
	}
	return nil
}

// insist asks until a server answers.
func (f *Fleet) insist(ctx context.Context, query string, variables Object, data any) error {
	for {
		switch reply := f.Any().Ask(query, variables); reply.Code {
		case OK:
			return json.Unmarshal(reply.Data, data)
		case NoAnswer:
			if err := store.Pause(ctx, 20*time.Millisecond); err != nil {
				return err
			}
		default:
			return fmt.Errorf("%s: %s", reply.Code, reply.Message)
		}
	}
}

// requireShare holds what was heard against the whole log as it is now. A change that has
// since lost a person to an erasure may have passed a filter that it no longer does.
func (f *follower) requireShare(t testing.TB, log []change) {
	t.Helper()
	var want, got []int
	for _, c := range log {
		if f.filter.passes(c) {
			want = append(want, c.seq)
		}
	}
	for _, c := range f.heard {
		require.True(t, f.filter.passes(c), "%+v does not pass %+v", c, f.filter)
		if now := log[c.seq-1]; f.filter.passes(now) || len(now.About) == len(c.About) {
			got = append(got, c.seq)
		}
	}
	require.Equal(t, want, got, "the changes that pass %+v", f.filter)
}
