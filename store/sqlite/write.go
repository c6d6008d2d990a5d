package sqlite

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// Write implements store.Store.
func (s *Store) Write(ctx context.Context, plan store.Plan) error {
	return s.writers.use(ctx, func(c *conn) error { return write(ctx, c, plan) })
}

const (
	// An import's batches touch the same index pages again and again: keep them, and copy them from the log seldom.
	loadTuning     = "PRAGMA cache_size = -400000; PRAGMA wal_autocheckpoint = 100000"
	everydayTuning = "PRAGMA " + everydayCache + "; PRAGMA wal_autocheckpoint = 1000"
)

// Load implements store.Store. Each batch is one transaction.
func (s *Store) Load(ctx context.Context, plan store.Plan) error {
	return s.writers.use(ctx, func(c *conn) error {
		if err := c.command(ctx, "tune", loadTuning); err != nil {
			return err
		}
		return write(ctx, c, plan)
	})
}

func write(ctx context.Context, c *conn, plan store.Plan) error {
	return c.transact(ctx, func() error {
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
	// refs holds those of the nodes named in the changes that exist.
	refs map[domain.ID]adjacency.Ref
	// counts is how many rows each counted table has gained.
	counts map[string]int
	// touched lists the nodes that the in-memory graph must read again.
	touched []adjacency.Ref
	// unlinked lists the traits that have lost a link.
	unlinked []int
}

func (w *writer) apply(changes *store.Changes) {
	w.resolve(changes)
	w.putCompanies(changes.Companies)
	w.putPeople(changes.People)
	w.putMinisters(changes.Ministers)
	w.putStories(changes.Stories)
	w.putMaids(changes.Maids)
	w.changeTraitLinks(changes.TraitLinks, changes.RemoveTraitLinks)
	w.changeEmployments(changes.Employments, changes.RemoveEmployments)
	w.changeInvestments(changes.Investments, changes.RemoveInvestments)
	w.changeCompetitions(changes.Competitions, changes.RemoveCompetitions)
	w.putStoryLinks(changes.StoryLinks)
	w.putAmbiguities(changes.Ambiguities)
	w.putTerms(changes.Terms)
	w.removeNodes(changes.RemoveNodes)
	w.sweepTraits()
	w.changeTasks(changes)
	w.putSettings(changes)
	w.saveCounts()
	w.logTouched()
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

// id is a node's row id, or 0 if it does not exist.
func (w *writer) id(kind domain.Kind, key string) int {
	return int(w.refs[domain.ID{Kind: kind, Key: key}].ID())
}

func (w *writer) company(key string) int { return w.id(domain.KindCompany, key) }

func (w *writer) person(key string) int { return w.id(domain.KindPerson, key) }

func (w *writer) story(key string) int { return w.id(domain.KindStory, key) }

func (w *writer) touch(kind adjacency.Kind, id int) {
	w.touched = append(w.touched, kind.Ref(uint32(id)))
}

// resolve fills refs, with one statement for each kind.
func (w *writer) resolve(changes *store.Changes) {
	named := namedKeys(changes)
	for kind := range adjacency.Kinds {
		name := kind.Name()
		keys := named[name]
		if len(keys) == 0 {
			continue
		}
		slices.Sort(keys)
		keys = slices.Compact(keys)
		w.query(statement{"resolve", "SELECT k.key, n.id" + keyed(tableOf(name), "n"), args(list(keys))}, func(r *row) {
			id := domain.ID{Kind: name, Key: keys[r.int()]}
			w.refs[id] = kind.Ref(r.id())
		})
	}
}

// namedKeys lists the keys of all nodes that the changes name.
func namedKeys(c *store.Changes) map[domain.Kind][]string {
	named := map[domain.Kind][]string{}
	keys := func(kind domain.Kind, keys ...string) { named[kind] = append(named[kind], keys...) }
	ids := func(ids ...domain.ID) {
		for _, id := range ids {
			keys(id.Kind, id.Key)
		}
	}
	ids(domain.Map(c.Companies, (*domain.Company).ID)...)
	ids(domain.Map(c.People, (*domain.Person).ID)...)
	ids(domain.Map(c.Ministers, (*domain.Minister).ID)...)
	ids(domain.Map(c.Stories, (*domain.Article).ID)...)
	ids(domain.Map(c.Terms, func(t store.Terms) domain.ID { return t.Node })...)
	ids(c.RemoveNodes...)
	keys(domain.KindPerson, domain.Map(c.Maids, func(m store.PersonMaids) string { return m.Person })...)
	keys(domain.KindStory, domain.Map(c.Ambiguities, func(a store.StoryAmbiguities) string { return a.Story })...)
	for _, link := range slices.Concat(c.TraitLinks, c.RemoveTraitLinks) {
		keys(domain.KindCompany, link.Company)
	}
	for _, job := range c.Employments {
		keys(domain.KindPerson, job.Person)
		keys(domain.KindCompany, job.Company)
	}
	for _, investment := range c.Investments {
		keys(domain.KindCompany, investment.Investor, investment.Company)
	}
	for _, link := range slices.Concat(c.Competitions, c.RemoveCompetitions) {
		keys(domain.KindCompany, link.Company, link.Competitor)
	}
	for _, link := range c.StoryLinks {
		keys(domain.KindStory, link.Story)
		ids(link.Entity)
	}
	return named
}

func (w *writer) saveCounts() {
	const adding = "ON CONFLICT DO UPDATE SET value = value + excluded.value"
	maps.DeleteFunc(w.counts, func(_ string, gained int) bool { return gained == 0 })
	insert(w, into("counter", "name, value", adding), slices.Collect(maps.Keys(w.counts)), func(add adder, table string) {
		add(table, w.counts[table])
	})
}
