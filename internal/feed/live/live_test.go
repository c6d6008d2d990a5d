package live

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/store"
	"interlock/store/testdb"
)

// spied is a real store that calls before ahead of each read of the marks, and counts the entries that are read.
type spied struct {
	store.Store
	before         atomic.Pointer[func() error]
	polls, entries atomic.Int64
}

func (s *spied) LogMarks(ctx context.Context, asked int) (store.LogMarks, error) {
	s.polls.Add(1)
	if before := s.before.Load(); before != nil {
		if err := (*before)(); err != nil {
			return store.LogMarks{}, err
		}
	}
	return s.Store.LogMarks(ctx, asked)
}

func (s *spied) Entries(ctx context.Context, query store.LogQuery) ([]store.Entry, error) {
	entries, err := s.Store.Entries(ctx, query)
	s.entries.Add(int64(len(entries)))
	return entries, err
}

// once runs ahead of the next read of the marks.
func (s *spied) once(do func()) {
	s.before.Store(new(func() error { //nolint:unparam // others fail
		s.before.Store(nil)
		do()
		return nil
	}))
}

type rig struct {
	*Hub
	t   *testing.T
	ctx context.Context
	spy *spied
	// own is the hub's process, and other another.
	own, other store.Store
}

func eachRig(t *testing.T, bytes int, test func(*testing.T, *rig)) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		spy := &spied{Store: db.Open(t)}
		hub := NewHub(spy, bytes, slog.New(slog.DiscardHandler))
		test(t, &rig{hub, t, ctx, spy, hub.Watch(spy), db.Open(t)})
	})
}

// log appends one change for each text, which is its key.
func (r *rig) log(to store.Writer, keys ...string) {
	at := time.Now().UTC().Truncate(time.Microsecond)
	entries := domain.Map(keys, func(key string) store.Entry {
		return store.Entry{Mark: store.Mark{At: at}, Topic: "CREATED Company", Body: fmt.Sprintf(`{"key":%q}`, key)}
	})
	assert.NoError(r.t, store.Apply(r.ctx, to, &store.Changes{Log: store.LogChanges{Append: entries}}))
}

func (r *rig) subscribe(filter feed.Filter, after *feed.Cursor) *Subscription {
	s, err := r.Subscribe(r.ctx, filter, after)
	require.NoError(r.t, err)
	r.t.Cleanup(s.Close)
	return s
}

func (r *rig) take(s *Subscription, count int) (changes []*feed.Change) {
	for len(changes) < count && assert.NoError(r.t, s.Wait(r.ctx)) {
		if change := s.Peek(); change != nil {
			changes = append(changes, change)
			s.Pass(change)
		}
	}
	return changes
}

func (r *rig) logged(filter feed.Filter, after *feed.Cursor) []*feed.Change {
	page, err := feed.Read(r.ctx, r.other, filter, after, 100_000)
	require.NoError(r.t, err)
	return page.Changes
}

func (r *rig) awaitHead() {
	head, err := feed.Head(r.ctx, r.other)
	require.NoError(r.t, err)
	require.Eventually(r.t, func() bool { seen, _ := r.current.position(); return seen.Seq == head.Seq }, time.Minute, time.Millisecond)
}

func TestEveryReaderGetsEveryChangeOnceInLittleMemory(t *testing.T) {
	const bytes, writes, perWrite = 64 << 10, 4, 10
	eachRig(t, bytes, func(t *testing.T, r *rig) {
		var all sync.WaitGroup
		for seed, to := range []store.Writer{r.own, r.other} {
			all.Go(func() {
				random := rand.New(rand.NewPCG(1, uint64(seed)))
				for range writes {
					r.log(to, domain.Map(make([]int, perWrite), func(int) string {
						// A few are larger than all the memory.
						return strings.Repeat("k", 1+random.IntN(300)+random.IntN(20)/19*bytes)
					})...)
				}
			})
		}
		got := make([][]*feed.Change, 4)
		for i := range got {
			s := r.subscribe(feed.Filter{}, &feed.Cursor{})
			all.Go(func() {
				for range 2 * writes {
					got[i] = append(got[i], r.take(s, perWrite)...)
					s.window.mu.RLock()
					assert.True(t, len(s.window.changes) <= 1 || sizeOf(s.window.changes...) <= bytes/2)
					s.window.mu.RUnlock()
					time.Sleep(time.Duration(i) * 3 * time.Millisecond)
				}
				s.Close()
			})
		}
		all.Wait()
		for _, changes := range got {
			assert.True(t, assert.ObjectsAreEqual(r.logged(feed.Filter{}, nil), changes))
		}
		assert.True(t, r.pages.Take("", bytes/2*7/8), "all pages have been given back")
	})
}

func TestABurstIsReadOnceAndOnlyWhileSomeoneListens(t *testing.T) {
	const burst = 5000
	eachRig(t, 64<<20, func(t *testing.T, r *rig) {
		readers := []*Subscription{r.subscribe(feed.Filter{}, nil), r.subscribe(feed.Filter{}, nil), r.subscribe(feed.Filter{}, nil)}
		r.log(r.other, make([]string, burst)...)
		for _, s := range readers {
			assert.Len(t, r.take(s, burst), burst)
			s.Close()
		}
		assert.Less(t, r.spy.entries.Load(), int64(burst+20))
		time.Sleep(pollEvery)
		polls := r.spy.polls.Load()
		time.Sleep(3 * pollEvery)
		assert.Equal(t, polls, r.spy.polls.Load())
	})
}

func TestNowIsWhenTheSubscriptionWasAskedFor(t *testing.T) {
	eachRig(t, 1<<20, func(t *testing.T, r *rig) {
		r.log(r.own, "before", "before")
		r.spy.once(func() {
			r.log(r.other, "first", "", "", "", "")
			r.log(r.other, "", "last")
		})
		changes := r.take(r.subscribe(feed.Filter{}, nil), 7)
		assert.Equal(t, []string{"first", "last"}, []string{changes[0].Key, changes[6].Key})
	})
}

func (r *rig) addPeople(keys ...string) {
	for _, key := range keys {
		_, err := editor(r.other).Upsert(r.ctx, kinds.People, []kinds.Input{kinds.People.Input(kinds.Values{"key": key, "name": "Pat Doe"})}, edit.Manner{})
		require.NoError(r.t, err)
	}
}

func editor(st store.Writer) *edit.Editor { return edit.New(st, domain.DefaultLimits(), func() {}) }

func TestFiltersPassWhatTheLogsDo(t *testing.T) {
	eachRig(t, 1<<20, func(t *testing.T, r *rig) {
		filter, err := feed.ParseFilter(nil, nil, []string{"Person:none", "Person:bo", "Person:dee"})
		require.NoError(t, err)
		near, idle := r.subscribe(filter, nil), r.subscribe(feed.Filter{Types: []string{"Story"}}, nil)
		r.addPeople("ana", "bo", "cy", "dee", "eve")
		want := r.logged(filter, nil)
		require.Len(t, want, 2)
		assert.Equal(t, want, r.take(near, 2))

		r.awaitHead()
		assert.Eventually(t, func() bool { return idle.Peek() == nil && idle.Cursor().Seq == 5 }, time.Minute, time.Millisecond, "a cursor moves past what is left out")
	})
}

func TestNoBufferKeepsAnErasedPerson(t *testing.T) {
	eachRig(t, 1<<20, func(t *testing.T, r *rig) {
		for _, own := range []bool{true, false} {
			start, err := feed.Head(r.ctx, r.other)
			require.NoError(t, err)
			key := fmt.Sprint("secret-", own)
			r.addPeople(key)
			behind := r.subscribe(feed.Filter{}, &start)
			near := r.subscribe(feed.Filter{}, nil)
			r.addPeople(key + "-too")
			for _, s := range []*Subscription{behind, near} {
				require.NoError(t, s.Wait(r.ctx))
			}
			by := map[bool]store.Writer{true: r.own, false: r.other}[own]
			for _, key := range []string{key, key + "-too"} {
				_, err = editor(by).ErasePerson(r.ctx, key)
				require.NoError(t, err)
			}
			if !own {
				r.awaitHead()
			}
			changes := append(r.take(behind, 4), r.take(near, 3)...)
			assert.Equal(t, append(r.logged(feed.Filter{}, &start), r.logged(feed.Filter{}, &start)[1:]...), changes)
			assert.Empty(t, changes[0].Key+changes[4].Key)
			behind.Close()
			near.Close()
		}
	})
}

func TestAShortOutageIsRiddenOutAndALongOneTold(t *testing.T) {
	eachRig(t, 1<<20, func(t *testing.T, r *rig) {
		r.log(r.own, "old")
		behind, near := r.subscribe(feed.Filter{}, &feed.Cursor{}), r.subscribe(feed.Filter{}, nil)
		away := new(func() error { return domain.Errorf(domain.CodeUnavailable, "away") })
		r.spy.before.Store(away)
		r.log(r.other, "meanwhile", "buffered")
		time.AfterFunc(2*pollEvery, func() { r.spy.before.Store(nil) })
		assert.Equal(t, r.logged(feed.Filter{}, nil), r.take(behind, 3))
		assert.Equal(t, "meanwhile", r.take(near, 1)[0].Key)

		r.spy.before.Store(away)
		for polls := r.spy.polls.Load(); r.spy.polls.Load() == polls; {
			time.Sleep(time.Millisecond)
		}
		near.window.mu.Lock()
		near.window.checked = time.Now().Add(-Patience)
		near.window.mu.Unlock()
		assert.Nil(t, near.Peek(), "it may have been erased since")
		assert.Equal(t, domain.CodeUnavailable, domain.CodeOf(near.Wait(r.ctx)))
	})
}

func TestChangesThatAreDroppedUnreadExpireTheCursor(t *testing.T) {
	eachRig(t, 1<<20, func(t *testing.T, r *rig) {
		overtaken := r.subscribe(feed.Filter{}, nil)
		held, release := make(chan struct{}), make(chan struct{})
		r.spy.once(func() {
			close(held)
			<-release
		})
		<-held
		r.log(r.other, "dropped")
		require.NoError(t, feed.DropBefore(r.ctx, r.other, time.Now().Add(time.Hour)))
		later := r.subscribe(feed.Filter{}, nil)
		close(release)
		r.log(r.other, "kept")
		assert.Equal(t, domain.CodeCursorExpired, domain.CodeOf(overtaken.Wait(r.ctx)))
		assert.Equal(t, "kept", r.take(later, 1)[0].Key)
	})
}
