package sqlite

import (
	"context"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// postponedSetting holds the statements that make the indexes which a file still lacks.
// Only a new file has it, and every Open runs them, so nobody but its creator sees them missing.
const postponedSetting = "postponed-indexes"

// postponable lists the large indexes that no import's rows consult. They come last in their tables,
// so building them later keeps the order by which SQLite decides between equal plans.
const postponable = `SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql LIKE 'CREATE INDEX%'
	AND tbl_name IN ('company', 'person', 'person_skill', 'maid', 'employment') AND name <> 'employment_by_person' ORDER BY rowid`

// While a file is filled, FTS5 writes larger segments of entities' terms and leaves them for Compact to merge in one pass. Then its defaults return.
const (
	configureTerms = "INSERT INTO entity_terms (entity_terms, rank) VALUES "
	fillingTerms   = configureTerms + "('hashsize', 4 << 20), ('automerge', 0), ('crisismerge', 512)"
	everydayTerms  = configureTerms + "('hashsize', 1 << 20), ('automerge', 4), ('crisismerge', 16)"
)

// OpenToFill is Open for an import. A file that it creates lacks most indexes until BuildIndexes,
// or until it is opened again: sorting all rows once is far quicker than placing each.
func OpenToFill(ctx context.Context, path string) (*Store, error) {
	return openWith(ctx, path, migrations(), readyToFill)
}

func readyToFill(ctx context.Context, c *conn) error {
	now, later := []string{fillingTerms}, []string{everydayTerms}
	err := c.query(ctx, statement{name: "postponable", text: postponable}, func(r *row) {
		now, later = append(now, "DROP INDEX "+r.text()), append(later, r.text())
	})
	if err != nil {
		return err
	}
	if err := c.command(ctx, "postpone", strings.Join(now, ";")); err != nil {
		return err
	}
	_, err = c.exec(ctx, statement{"postpone", "INSERT INTO setting (name, value) VALUES (?1, ?2)", args(postponedSetting, strings.Join(later, ";"))})
	return err
}

// BuildIndexes implements store.Store.
func (s *Store) BuildIndexes(ctx context.Context) error {
	return s.writers.use(ctx, func(c *conn) error { return completeIndexes(ctx, c) })
}

// completeIndexes takes the write lock only if some are missing.
func completeIndexes(ctx context.Context, c *conn) error {
	if script, err := readerOn(c).Setting(ctx, postponedSetting); err != nil || script == "" {
		return err
	}
	return c.transact(ctx, func() error { return buildPostponed(ctx, c) })
}

// buildPostponed is for within a write. Another process may have come first.
func buildPostponed(ctx context.Context, c *conn) error {
	script, err := readerOn(c).Setting(ctx, postponedSetting)
	if err != nil || script == "" {
		return err
	}
	// The sorter needs the memory more than the cache does.
	return c.command(ctx, "build-indexes", smallCache+";"+script+"; DELETE FROM setting WHERE name = '"+postponedSetting+"'")
}

// loadReader builds the indexes early for the rare batch that asks for companies' jobs, which would otherwise read all jobs for each.
type loadReader struct{ reader }

func (r loadReader) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	if len(of) > 0 && hop.Link == kinds.Employments && hop.At != kinds.From {
		if err := r.conns.use(ctx, func(c *conn) error { return buildPostponed(ctx, c) }); err != nil {
			return nil, err
		}
	}
	return r.reader.Links(ctx, hop, of, window)
}
