package sqlite

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"time"

	"interlock/domain"
	"interlock/store"
)

// The counters of the writes that erased something, and of those whose scrub is complete.
const erasuresCounter, scrubbedCounter = "erasures", "scrubbed"

const (
	scrubPoll = 500 * time.Millisecond
	// logPatience is the longest that emptying the log keeps writers waiting for reads to end.
	logPatience = "busy_timeout(250)"
)

var errLogInUse = errors.New("a read or a write that is under way still needs the store's log")

// backlog is what there is to scrub. The zero value is nothing.
type backlog struct {
	owed     bool
	erasures int
	// final is false while tasks are queued. Their subjects hold hashes of erased names, and a linker
	// that began earlier may write an erased key once more, so another scrub has to follow them.
	// Tasks for vectors know only companies, and may wait long for a language model.
	final bool
}

func (s *Store) backlog(ctx context.Context) (backlog, error) {
	// A file with suppressions that was never scrubbed may be older than the counters.
	text := `SELECT coalesce((` + counted(erasuresCounter) + `), 0),
		coalesce((` + counted(scrubbedCounter) + `), -EXISTS (SELECT 1 FROM suppression)),
		NOT EXISTS (SELECT 1 FROM task WHERE failed = 0 AND kind NOT IN (SELECT value FROM json_each(?1)))`
	ignored := domain.Map(store.VectorTasks, func(kind store.TaskKind) string { return string(kind) })
	return one(ctx, s.reader, statement{"scrub-backlog", text, args(list(ignored))}, func(r *row) backlog {
		if erasures, scrubbed := r.int(), r.int(); erasures > scrubbed {
			return backlog{owed: true, erasures: erasures, final: r.bool()}
		}
		return backlog{}
	})
}

// Scrubber removes what erasures leave in the store's files. What is owed is recorded with each
// erasure, so any process may do the work, at any later time. It is for one goroutine.
type Scrubber struct {
	store *Store
	// wiped has left the pages, and done has left the log as well.
	wiped, done backlog
	// logFrames is the length of the log at the last attempt to empty it.
	logFrames int
}

// Scrubber makes a scrubber of the store.
func (s *Store) Scrubber() *Scrubber { return &Scrubber{store: s, logFrames: math.MaxInt} }

// Run scrubs after each erasure, by any process, until the context ends. It tries until it succeeds.
func (s *Scrubber) Run(ctx context.Context, log *slog.Logger) {
	for waiting := false; ctx.Err() == nil; _ = store.Pause(ctx, scrubPoll) {
		finished, err := s.Scrub(ctx)
		if finished {
			log.InfoContext(ctx, "erased values have left the store's files")
		} else if err != nil && !waiting && ctx.Err() == nil {
			log.WarnContext(ctx, "erased values are still in the store's files, and scrubbing will go on", "error", err)
		}
		waiting = err != nil
	}
}

// Scrub makes one attempt, if anything is owed, and reports whether that finished the work.
func (s *Scrubber) Scrub(ctx context.Context) (finished bool, err error) {
	owed, err := s.store.backlog(ctx)
	if err != nil || !owed.owed || owed == s.done {
		return false, err
	}
	if owed != s.wiped {
		// The log comes first too: it holds the most, and beside a long read the wiping would only swell it.
		for _, step := range []func(context.Context) error{s.emptyLog, s.store.wipeTermBounds, s.store.wipeGaps} {
			if err := step(ctx); err != nil {
				return false, err
			}
		}
		s.wiped = owed
	}
	if err = s.emptyLog(ctx); err == nil && owed.final {
		const record = "INSERT INTO counter VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = max(value, excluded.value)"
		err = s.store.writeAside(ctx, func(w *writer) { w.exec(statement{"scrubbed", record, args(scrubbedCounter, owed.erasures)}) })
	}
	if err != nil {
		return false, err
	}
	s.done = owed
	return owed.final, nil
}

// emptyLog brings the file up to date and truncates the log, so that neither has a page's older versions.
func (s *Scrubber) emptyLog(ctx context.Context) error {
	c, err := connect(ctx, s.store.path, "busy_timeout(5000)", "synchronous(FULL)")
	if err != nil {
		return err
	}
	defer c.close()
	// This does the copying, and is in nobody's way.
	passive, err := c.checkpoint(ctx, "PASSIVE")
	if err != nil {
		return err
	}
	if passive.busy {
		return errLogInUse
	}
	longRead := passive.copied < min(passive.frames, s.logFrames)
	if s.logFrames = passive.frames; longRead {
		// A read has outlasted the pause since the last attempt. Writers would wait for it in vain.
		return errLogInUse
	}
	if err := c.command(ctx, "tune", "PRAGMA "+logPatience); err != nil {
		return err
	}
	return s.store.writers.use(ctx, func(*conn) error {
		truncation, err := c.checkpoint(ctx, "TRUNCATE")
		if truncation.busy {
			return errLogInUse
		}
		return err
	})
}

// checkpoint is how far the log has been copied to the file.
type checkpoint struct {
	busy           bool
	frames, copied int
}

func (c *conn) checkpoint(ctx context.Context, mode string) (checkpoint, error) {
	return one(ctx, readerOn(c), statement{name: "checkpoint", text: "PRAGMA wal_checkpoint(" + mode + ")"}, func(r *row) checkpoint {
		return checkpoint{r.bool(), r.int(), r.int()}
	})
}
