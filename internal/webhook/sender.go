package webhook

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"interlock/internal/feed"
	"interlock/store"
)

// Policy is a sender's timing.
type Policy struct {
	// Poll is how often it looks for changes and for webhooks.
	Poll time.Duration
	// Lease is how long a dead sender's webhooks wait. A live one renews it every Renew, and stores its cursors as often.
	Lease, Renew time.Duration
	// Timeout bounds an attempt.
	Timeout time.Duration
	// Backoff is the wait before the first retry. Each later one is twice as long, up to LongestWait.
	Backoff, LongestWait time.Duration
}

// DefaultPolicy resumes a killed server's webhooks within ten seconds.
func DefaultPolicy() Policy {
	return Policy{
		Poll: 500 * time.Millisecond, Lease: 8 * time.Second, Renew: 2 * time.Second,
		Timeout: 15 * time.Second, Backoff: time.Second, LongestWait: 5 * time.Minute,
	}
}

// Sender delivers all of a store's webhooks. Any number may share a database.
type Sender struct {
	store     store.ReadWriter
	log       *slog.Logger
	policy    Policy
	transport *http.Transport
	// name is on its leases.
	name string

	// These are for Run's goroutine alone.
	revision string
	tracks   map[string]*track
	saved    time.Time
	turns    sync.WaitGroup
}

// track is what a sender remembers of a webhook.
type track struct {
	hook *Hook
	// clear has nothing left to send before it. It is ahead of the stored cursor while it is unsaved.
	clear   feed.Cursor
	unsaved bool
	// stop is nil unless a turn is running, which ends with its cursor on ended.
	stop  context.CancelFunc
	ended chan feed.Cursor
}

// NewSender makes a sender.
func NewSender(st store.ReadWriter, log *slog.Logger, policy Policy) *Sender {
	return &Sender{store: st, log: log, policy: policy, transport: newTransport(), name: rand.Text()}
}

// Run sends until the context ends, and then gives back its leases. While nothing changes, it writes nothing.
func (s *Sender) Run(ctx context.Context) {
	defer s.transport.CloseIdleConnections()
	defer s.turns.Wait()
	for healthy := true; ctx.Err() == nil; _ = store.Pause(ctx, s.policy.Poll) {
		err := s.look(ctx)
		if err != nil && healthy && ctx.Err() == nil {
			s.log.WarnContext(ctx, "webhooks are waiting for the store", "error", err)
		}
		healthy = err == nil
	}
	parting, cancel := outlast(ctx, storeGrace)
	defer cancel()
	_ = s.save(parting) // the next start only has more to skip
}

// look begins a turn for each webhook that has something to send. It waits for no receiver.
func (s *Sender) look(ctx context.Context) error {
	if err := s.refresh(ctx); err != nil || len(s.tracks) == 0 {
		return err
	}
	head, err := feed.Head(ctx, s.store)
	if err != nil {
		return err
	}
	for _, t := range s.tracks {
		select {
		case t.clear = <-t.ended:
			t.stop()
			t.stop, t.unsaved = nil, true
		default:
		}
		if t.stop == nil && (t.clear.Seq != head.Seq || !t.clear.At.Equal(head.At)) {
			err = errors.Join(err, s.attend(ctx, t))
		}
	}
	if time.Since(s.saved) >= s.policy.Renew {
		err = errors.Join(err, s.save(ctx))
	}
	return err
}

// refresh follows the stored list, and stops the turns of the webhooks that have left it.
func (s *Sender) refresh(ctx context.Context) error {
	revision, err := s.store.Setting(ctx, revisionSetting)
	if err != nil || revision == s.revision {
		return err
	}
	hooks, err := readHooks(ctx, s.store)
	if err != nil {
		return err
	}
	tracks := map[string]*track{}
	for _, hook := range hooks {
		t := s.tracks[hook.ID]
		if t == nil {
			t = &track{ended: make(chan feed.Cursor, 1)}
		}
		t.hook, tracks[hook.ID] = hook, t
	}
	for id, t := range s.tracks {
		if tracks[id] == nil && t.stop != nil {
			t.stop()
		}
	}
	s.revision, s.tracks = revision, tracks
	return nil
}

// attend begins a turn, or else skips the changes that the webhook does not send, for which it needs no lease.
func (s *Sender) attend(ctx context.Context, t *track) error {
	hook := t.hook
	p, err := hook.progress(ctx, s.store)
	if err != nil || !p.openTo(s.name) {
		return err
	}
	from := later(p.Cursor, t.clear)
	page, err := hook.read(ctx, s.store, from)
	if err != nil && !isExpired(err) {
		return err
	} else if err == nil && len(page.Changes) == 0 && !page.More && p.Attempts == 0 {
		t.clear, t.unsaved = page.Next, page.Next.Seq > p.Cursor.Seq
		return nil
	}
	ctx, t.stop = context.WithCancel(ctx)
	s.turns.Go(func() { t.ended <- s.takeTurn(ctx, hook, from) })
	return nil
}

// save stores the cursors that have moved without a turn, lest they expire.
func (s *Sender) save(ctx context.Context) error {
	var hooks []*Hook
	for _, t := range s.tracks {
		if t.unsaved {
			hooks = append(hooks, t.hook)
		}
	}
	if hooks == nil {
		return nil
	}
	s.saved = time.Now()
	_, err := update(ctx, s.store, hooks, func(hook *Hook, p *progress) bool {
		stored := p.Cursor
		p.Cursor = later(stored, s.tracks[hook.ID].clear)
		return p.Cursor.Seq > stored.Seq
	})
	for _, hook := range hooks {
		s.tracks[hook.ID].unsaved = err != nil
	}
	return err
}
