package sqlite

import (
	"context"
	"errors"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/store"
	"interlock/store/adjacency"
)

// Write implements store.Store.
func (s *Store) Write(ctx context.Context, plan store.Plan) error {
	return s.stop.Write(ctx, plan, func(ctx context.Context, plan store.Plan) error {
		return s.writers.use(ctx, func(c *conn) error { return s.write(ctx, c, plan) })
	})
}

const (
	// An import's batches touch the same index pages again and again: keep them, and copy them from the log seldom.
	loadTuning = "PRAGMA cache_size = -400000; PRAGMA wal_autocheckpoint = 100000"
	// The driver's connections share one budget of pages. While one has filled it, another can keep none.
	smallCache     = "PRAGMA " + everydayCache + "; PRAGMA shrink_memory"
	everydayTuning = smallCache + "; PRAGMA wal_autocheckpoint = 1000"
)

// Load implements store.Store. Each batch is one transaction.
func (s *Store) Load(ctx context.Context, plan store.Plan) error {
	return s.writers.use(ctx, func(c *conn) error {
		if err := c.command(ctx, "tune", loadTuning); err != nil {
			return err
		}
		return s.write(ctx, c, func(store.Reader) (*store.Changes, error) { return plan(loadReader{readerOn(c)}) })
	})
}

func (s *Store) write(ctx context.Context, c *conn, plan store.Plan) error {
	return c.transact(ctx, func() error {
		// Another process may have migrated the file, and this one would leave out what the newer format keeps.
		if format, err := one(domain.WithoutMeter(ctx), readerOn(c), statement{name: "format", text: "PRAGMA user_version"}, (*row).int); err != nil {
			return err
		} else if format > s.format {
			return errNewerFormat(format, s.format)
		}
		changes, err := plan(readerOn(c))
		if err != nil || changes == nil {
			return err
		}
		w := &writer{ctx: ctx, conn: c, refs: map[domain.ID]adjacency.Ref{}, counts: map[string]int{}}
		w.apply(changes)
		return w.err
	})
}

// writeAside is a transaction that changes nothing in the graph.
func (s *Store) writeAside(ctx context.Context, write func(*writer)) error {
	return s.writers.use(ctx, func(c *conn) error {
		return c.transact(ctx, func() error {
			w := &writer{ctx: ctx, conn: c}
			write(w)
			return w.err
		})
	})
}

// writer applies one store.Changes. After its first error it does nothing more.
type writer struct {
	ctx  context.Context
	conn *conn
	err  error
	// refs holds those of the nodes named in the changes, removed ones too; 0 for one that is not stored.
	refs map[domain.ID]adjacency.Ref
	// gone lists the removed nodes.
	gone []domain.ID
	// recencies has those of the stories whose links are being written.
	recencies map[string]int64
	// counts is how many rows each counted table has gained.
	counts map[string]int
}

func (w *writer) apply(changes *store.Changes) {
	for _, run := range changes.ByKind() {
		w.change(run)
	}
	w.putTerms(changes.Terms)
	w.putLateTerms(changes)
	w.changeTasks(changes)
	w.putSettings(changes)
	w.changeCards(changes)
	w.changeLog(changes.Log)
	w.saveCounts()
	w.note(changes)
}

func (w *writer) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *writer) exec(s statement) {
	if w.err == nil {
		_, w.err = w.conn.exec(w.ctx, s)
	}
}

func (w *writer) query(s statement, visit func(*row)) {
	if w.err == nil {
		w.err = w.conn.query(w.ctx, s, visit)
	}
}

var errDangling = errors.New("sqlite: a change names a node that is not stored")

// ref is that of a node which must exist.
func (w *writer) ref(node domain.ID) adjacency.Ref {
	ref := w.refs[node]
	if ref == 0 {
		w.fail(errDangling)
	}
	return ref
}

func (w *writer) id(node domain.ID) int64 { return int64(w.ref(node).ID()) }

// resolve adds nodes to refs, with one statement for each kind.
func (w *writer) resolve(nodes []domain.ID) {
	unknown := map[domain.Kind][]string{}
	for _, node := range nodes {
		if _, known := w.refs[node]; !known && node.Key != "" {
			w.refs[node], unknown[node.Kind] = 0, append(unknown[node.Kind], node.Key)
		}
	}
	for kind, keys := range unknown {
		slices.Sort(keys)
		w.query(statement{"resolve", "SELECT k.key, n.id" + tableOf(kind).keyed("n"), args(list(keys))}, func(r *row) {
			node := domain.ID{Kind: kind, Key: keys[r.int()]}
			w.refs[node] = refTo(kind, r.id())
		})
	}
}

func (w *writer) saveCounts() {
	const adding = "ON CONFLICT DO UPDATE SET value = value + excluded.value"
	maps.DeleteFunc(w.counts, func(_ string, gained int) bool { return gained == 0 })
	insert(w, into("counter", "name, value", adding), slices.Collect(maps.Keys(w.counts)), func(add adder, table string) {
		add(table, w.counts[table])
	})
}
