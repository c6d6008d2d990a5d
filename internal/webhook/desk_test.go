package webhook_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/internal/webhook"
	"interlock/internal/webhook/hooktest"
	"interlock/store"
	"interlock/store/testdb"
)

// brisk keeps a long lease and timeout, so that a busy machine causes no repeats.
var brisk = webhook.Policy{
	Poll: 10 * time.Millisecond, Lease: hooktest.Patience / 2, Renew: 60 * time.Millisecond,
	Timeout: 2 * hooktest.Patience, Backoff: 10 * time.Millisecond, LongestWait: 80 * time.Millisecond,
}

// desk is a store with all that tests do to it.
type desk struct {
	testing.TB
	db     testdb.DB
	st     store.Store
	editor *edit.Editor
	// log has what its senders log, and writes counts their turns at the write lock.
	log    io.Writer
	writes atomic.Int64
}

func newDesk(t testing.TB, db testdb.DB) *desk {
	st := db.Open(t)
	return &desk{TB: t, db: db, st: st, editor: edit.New(st, domain.DefaultLimits(), func() {}), log: t.Output()}
}

func onEachStore(t *testing.T, test func(*testing.T, *desk)) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) { test(t, newDesk(t, db)) })
}

func (d *desk) hook(spec webhook.Spec) *hooktest.Receiver {
	d.Helper()
	receiver := hooktest.New(d.TB)
	spec.URL = receiver.URL
	hook, err := webhook.Create(d.Context(), d.st, spec)
	require.NoError(d, err)
	receiver.Trust(hook.Secret)
	return receiver
}

// guarded is a sender's store, which counts its writes and fails them once it is cut off.
type guarded struct {
	store.Store
	writes *atomic.Int64
	cutOff atomic.Bool
}

func (g *guarded) Write(ctx context.Context, plan store.Plan) error {
	if g.cutOff.Load() {
		return domain.Errorf(domain.CodeUnavailable, "cut off")
	}
	g.writes.Add(1)
	return g.Store.Write(ctx, plan)
}

type server struct {
	*guarded
	stop func()
}

// serve runs a sender on a handle of its own.
func (d *desk) serve(policy webhook.Policy) server {
	st := &guarded{Store: d.db.Open(d.TB), writes: &d.writes}
	ctx, cancel := context.WithCancel(d.Context())
	var running sync.WaitGroup
	running.Go(func() { webhook.NewSender(st, slog.New(slog.NewTextHandler(d.log, nil)), policy).Run(ctx) })
	d.Cleanup(running.Wait)
	return server{st, func() { cancel(); running.Wait() }}
}

func (d *desk) put(kind *kinds.Kind, values ...kinds.Values) {
	d.Helper()
	_, err := d.editor.Upsert(d.Context(), kind, domain.Map(values, kind.Input), edit.Manner{})
	require.NoError(d, err)
}

// companies adds some, and returns the gists of their events.
func (d *desk) companies(prefix string, count int) (gists []string) {
	var values []kinds.Values
	for i := range count {
		key := fmt.Sprintf("%s%05d", prefix, i)
		values, gists = append(values, kinds.Values{"key": key, "name": key}), append(gists, "company.created "+key)
	}
	for some := range slices.Chunk(values, 1000) {
		d.put(kinds.Companies, some...)
	}
	return gists
}

func (d *desk) link() { require.NoError(d, derive.Catchup(d.Context(), d.st, nil)) }

func (d *desk) remove(ids ...string) {
	_, err := d.editor.DeleteNodes(d.Context(), ids)
	require.NoError(d, err)
}

func (d *desk) erase(person string) {
	_, err := d.editor.ErasePerson(d.Context(), person)
	require.NoError(d, err)
}

func (d *desk) status(name string) webhook.Status {
	all, err := webhook.List(d.Context(), d.st)
	require.NoError(d, err)
	return all[slices.IndexFunc(all, func(s webhook.Status) bool { return s.Name == name })]
}

func (d *desk) await(what string, done func() bool) {
	d.Helper()
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		require.Less(d, time.Since(start), hooktest.Patience, "still waiting for %s", what)
	}
}

// settle waits until the webhooks have sent all, and given back their leases.
func (d *desk) settle(names ...string) {
	d.Helper()
	for _, name := range names {
		d.await(name, func() bool { s := d.status(name); return s.Waiting == 0 && !s.Sending })
	}
}
