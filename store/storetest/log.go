package storetest

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

var (
	logTopics = []string{"a", "b", "c d"}
	logTags   = []int64{1, 2, 3, math.MinInt64, math.MaxInt64, math.MaxInt64 - 1}
)

var anEntry = store.Entry{Mark: store.Mark{At: time.UnixMicro(1)}, Topic: "a", Tags: []int64{7}, Body: "{}"}

// naiveLog holds the entries that are kept.
type naiveLog struct {
	floor   store.Mark
	entries []store.Entry
}

func (l *naiveLog) head() store.Mark {
	if len(l.entries) == 0 {
		return l.floor
	}
	return l.entries[len(l.entries)-1].Mark
}

func (l *naiveLog) apply(changes store.LogChanges) {
	for _, entry := range changes.Rewrite {
		l.entries[entry.Seq-l.floor.Seq-1] = entry
	}
	for _, entry := range changes.Append {
		entry.Seq = l.head().Seq + 1
		l.entries = append(l.entries, entry)
	}
	for len(l.entries) > 0 && l.entries[0].Seq <= changes.DropThrough {
		l.floor, l.entries = l.entries[0].Mark, l.entries[1:]
	}
}

func (l *naiveLog) read(q store.LogQuery) (found []store.Entry) {
	entries := slices.Clone(l.entries)
	if q.NewestFirst {
		slices.Reverse(entries)
	}
	for _, e := range entries {
		tagged := q.Tags == nil || slices.ContainsFunc(e.Tags, func(tag int64) bool { return slices.Contains(q.Tags, tag) })
		if e.Seq > q.After && e.Seq <= q.Through && tagged && (q.Topics == nil || slices.Contains(q.Topics, e.Topic)) && len(found) < q.Limit {
			e.Tags = nil
			found = append(found, e)
		}
	}
	return found
}

func someOf[T any](r *rand.Rand, values []T, most int) []T {
	return domain.Map(r.Perm(len(values))[:r.IntN(most+1)], func(i int) T { return values[i] })
}

func (l *naiveLog) randomChanges(r *rand.Rand) (changes store.LogChanges) {
	body := func() string {
		return strings.Repeat("é'\"\x00"+strconv.Itoa(r.Int()), []int{1, 1, 1, 2000}[r.IntN(4)])
	}
	for _, old := range someOf(r, l.entries, min(2, len(l.entries))) {
		old.Tags, old.Body = someOf(r, logTags, 1), body()
		changes.Rewrite = append(changes.Rewrite, old)
	}
	for range r.IntN(20) {
		at := time.UnixMicro(r.Int64N(1 << 52)).UTC()
		changes.Append = append(changes.Append, store.Entry{Mark: store.Mark{At: at}, Topic: logTopics[r.IntN(3)], Tags: someOf(r, logTags, store.MaxTags), Body: body()})
	}
	if r.IntN(4) == 0 {
		changes.DropThrough = r.IntN(l.head().Seq + 1)
	}
	return changes
}

func (l *naiveLog) check(t *testing.T, from store.LogReader, r *rand.Rand) {
	ctx, head := t.Context(), l.head().Seq
	for _, entry := range append(someOf(r, l.entries, min(2, len(l.entries))), store.Entry{Mark: l.floor}) {
		require.Equal(t, store.LogMarks{Floor: l.floor, Head: l.head(), Asked: entry.Mark}, must(from.LogMarks(ctx, entry.Seq)))
	}
	require.Zero(t, must(from.LogMarks(ctx, l.floor.Seq-1)).Asked)
	require.Zero(t, must(from.LogMarks(ctx, head+1)).Asked)
	for range 6 {
		q := store.LogQuery{After: r.IntN(head + 1), Through: head - r.IntN(3), Topics: someOf(r, logTopics, 2), Tags: someOf(r, logTags, 2), Limit: 1 + r.IntN(15)}
		for _, q.NewestFirst = range []bool{false, true} {
			require.Equal(t, l.read(q), must(from.Entries(ctx, q)), "%+v", q)
		}
	}
	tags, before, limit := append(slices.Clone(logTags), 1, 99), cmp.Or(r.IntN(head+1), math.MaxInt), 1+r.IntN(5)
	for i, got := range must(from.EntriesBefore(ctx, tags, before, limit)) {
		require.Equal(t, l.read(store.LogQuery{Through: before - 1, Tags: tags[i : i+1], Limit: limit, NewestFirst: true}), got)
	}
}

func testLog(t *testing.T, f *fixture) {
	r, log, other := rand.New(rand.NewPCG(17, 0)), &naiveLog{}, f.open()
	log.check(t, f, r)
	for round := range 12 {
		changes := log.randomChanges(r)
		if round == 6 {
			changes = store.LogChanges{DropThrough: log.head().Seq}
		}
		require.NoError(t, []writeFunc{f.Write, other.Load}[round%2](t.Context(), planned(&store.Changes{Log: changes})))
		log.apply(changes)
		log.check(t, f, r)
	}
	pending, _, err := f.TaskCounts(t.Context())
	require.NoError(t, err)
	require.Zero(t, pending, "a load that ends owes no reload")
}

// A reader that trusts the head must find, by an index, every entry up to it.
func testLogWhileItGrows(t *testing.T, f *fixture) {
	const writes, entriesEach = 15, 200
	entries := slices.Repeat([]store.Entry{anEntry}, entriesEach)
	var writing sync.WaitGroup
	defer writing.Wait()
	for _, write := range []writeFunc{f.open().Write, f.open().Load} {
		writing.Go(func() {
			for range writes {
				assert.NoError(t, write(t.Context(), planned(&store.Changes{Log: store.LogChanges{Append: entries}})))
			}
		})
	}
	for seen := 0; seen < 2*writes*entriesEach && !t.Failed(); {
		head := must(f.LogMarks(t.Context(), 0)).Head.Seq
		require.Len(t, must(f.Entries(t.Context(), store.LogQuery{After: seen, Through: head, Tags: anEntry.Tags, Limit: head + 1})), head-seen)
		seen = head
	}
}

func testInterruptedLoadsAreLogged(t *testing.T, f *fixture) {
	ctx := t.Context()
	for _, statements := range []int32{1, 3, 6, 12, 18, 1000} {
		keys := numbered("load"+strconv.Itoa(int(statements)), 3)
		owed := func() int {
			return len(must(f.DueTasks(ctx, store.TaskAnnounceReload, time.Now().Add(time.Second), 100)))
		}
		head, owedBefore := must(f.LogMarks(ctx, 0)).Head.Seq, owed()
		_ = interrupt(t, f.Load, func(r store.Reader) (*store.Changes, error) {
			changes, err := ring(keys).Plan(context.WithoutCancel(ctx))(r)
			changes.Log.Append = []store.Entry{anEntry}
			return changes, err
		}, statements)
		listed, announced := must(f.LogMarks(ctx, 0)).Head.Seq > head, owed() > owedBefore
		require.False(t, listed && announced)
		require.True(t, listed || announced || !exists(t, f, keys[0]), "stored, but neither listed nor announced")
		require.True(t, !listed || exists(t, f, keys[0]))
	}
}
