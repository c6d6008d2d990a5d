package sqlite

import (
	"context"
	"encoding/binary"
	"slices"
	"time"

	"interlock/store"
)

// secure_delete zeroes a row where it lies when it is deleted. This file removes the two kinds of copy that it misses.

// pagesPerWipe and pagesPerMerge keep each turn as the writer to some tens of milliseconds.
const (
	pagesPerWipe  = 500
	pagesPerMerge = 100
)

// wipeGaps zeroes the unused middle of every b-tree page, where SQLite leaves copies of the rows
// that it moves. VACUUM would too, but keeps writers out until it has rewritten the whole file.
// No write carries a gap's bytes to another page, so they may go on meanwhile.
func (s *Store) wipeGaps(ctx context.Context) error {
	const text = "SELECT pageno FROM dbstat WHERE pagetype IN ('internal', 'leaf') AND unused > 0"
	pages, err := all(ctx, s.reader, statement{name: "list-pages", text: text}, (*row).int)
	if err != nil {
		return err
	}
	slices.Sort(pages)
	for some := range slices.Chunk(pages, pagesPerWipe) {
		var stale []int
		if err := s.query(ctx, readPages(some), onStalePage(func(number int, _ []byte) { stale = append(stale, number) })); err != nil {
			return err
		}
		if len(stale) > 0 {
			if err := s.writeGently(ctx, func(w *writer) { w.wipePages(stale) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// wipePages reads the pages again, now that nobody else can change them.
func (w *writer) wipePages(numbers []int) {
	var wipes []statement
	w.query(readPages(numbers), onStalePage(func(number int, wiped []byte) {
		wipes = append(wipes, statement{"wipe-page", "UPDATE sqlite_dbpage SET data = ?2 WHERE pgno = ?1", args(number, wiped)})
	}))
	for _, wipe := range wipes {
		w.exec(wipe)
	}
}

func readPages(numbers []int) statement {
	const text = "SELECT pgno, data, (SELECT page_count FROM pragma_page_count) FROM json_each(?1) k CROSS JOIN sqlite_dbpage ON pgno = k.value"
	return statement{"read-pages", text, args(list(numbers))}
}

// onStalePage visits those rows of readPages whose gap holds anything, with a copy of the page that has it zeroed.
func onStalePage(visit func(number int, wiped []byte)) func(*row) {
	return func(r *row) {
		number := r.int()
		page, _ := column[[]byte](r)
		if from, to := gapOf(page, r.int()); slices.ContainsFunc(page[from:to], func(b byte) bool { return b != 0 }) {
			wiped := slices.Clone(page)
			clear(wiped[from:to])
			visit(number, wiped)
		}
	}
}

// headerBytes is the length of a b-tree page's header, by its first byte: https://sqlite.org/fileformat2.html#b_tree_pages
var headerBytes = map[byte]int{2: 12, 5: 12, 10: 8, 13: 8}

// gapOf finds what lies between a b-tree page's pointers and its cells. Other pages have no gap. A listed page
// may since have become an overflow or free-list page, but those begin with the number of a page in the file, or 0.
func gapOf(page []byte, pagesInFile int) (from, to int) {
	header, known := headerBytes[page[0]]
	if !known || int64(binary.BigEndian.Uint32(page)) <= int64(pagesInFile) {
		return 0, 0
	}
	from, to = header+2*int(binary.BigEndian.Uint16(page[3:])), int(binary.BigEndian.Uint16(page[5:]))
	if from > to || to > len(page) {
		return 0, 0
	}
	return from, to
}

// wipeTermBounds writes the entities' text index anew if its directory of pages, which holds
// the beginning of each page's first term, has one that begins no stored term any more.
func (s *Store) wipeTermBounds(ctx context.Context) error {
	if stale, err := s.hasStaleTermBound(ctx); !stale {
		return err
	}
	// FTS5 leaves a lone segment as it is, and putting a row again makes a second.
	const again = "REPLACE INTO entity_terms (rowid, terms) SELECT rowid, terms FROM entity_terms LIMIT 1"
	if err := s.writeGently(ctx, func(w *writer) { w.exec(statement{name: "split-terms", text: again}) }); err != nil {
		return err
	}
	return mergeTerms(ctx, s.writeGently, "entity_terms", pagesPerMerge)
}

func (s *Store) hasStaleTermBound(ctx context.Context) (bool, error) {
	// The readers' connections may not even create a temporary table.
	c, err := connect(ctx, s.path, "busy_timeout(5000)")
	if err != nil {
		return false, err
	}
	defer c.close()
	if err := c.command(ctx, "list-terms", "CREATE VIRTUAL TABLE temp.stored USING fts5vocab (main, entity_terms, instance)"); err != nil {
		return false, err
	}
	// A bound's first byte names the index, and its last may be part of a character.
	const text = `WITH bounds (bound) AS (SELECT substr(term, 2) FROM entity_terms_idx WHERE length(term) > 1)
		SELECT 1 FROM bounds WHERE bound IS NOT (
			SELECT substr(CAST(term AS BLOB), 1, length(bound)) FROM stored WHERE term >= CAST(bound AS TEXT) LIMIT 1) LIMIT 1`
	return one(ctx, readerOn(c), statement{name: "stale-term-bound", text: text}, (*row).bool)
}

// writeGently is writeAside followed by a rest of the same length, in which other processes' writers find the lock free.
func (s *Store) writeGently(ctx context.Context, write func(*writer)) error {
	var began time.Time
	err := s.writeAside(ctx, func(w *writer) {
		began = time.Now()
		write(w)
	})
	if err != nil {
		return err
	}
	return store.Pause(ctx, time.Since(began))
}
