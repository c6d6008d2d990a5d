package sqlite

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/adjacency"
)

// termSearch is a store.TermQuery as the statement reads it.
type termSearch struct {
	Place int
	Match string
	// Kinds has a bit for each kind, and From and To span their refs.
	Kinds    int
	From, To adjacency.Ref
}

// termSearches divides a query's largest group among several searches.
func termSearches(place int, query store.TermQuery) []termSearch {
	search := termSearch{Place: place, From: adjacency.Story.Ref(0)}
	for kind := range adjacency.Story {
		if domain.AllowsAny(query.Kinds, kind.Name()) {
			search.Kinds |= 1 << kind
			search.From, search.To = min(search.From, kind.Ref(0)), (kind + 1).Ref(0)
		}
	}
	groups := slices.SortedStableFunc(slices.Values(query.Groups), func(a, b []string) int { return cmp.Compare(len(a), len(b)) })
	if search.Kinds == 0 || len(groups) == 0 || len(groups[0]) == 0 {
		return nil
	}
	last := len(groups) - 1
	others := domain.Map(groups[:last], anyOf)
	return domain.Map(alternatives(groups[last]), func(some string) termSearch {
		search.Match = "(" + strings.Join(append(others, some), ") AND (") + ")"
		return search
	})
}

// maxAlternatives keeps an OR short: FTS5 takes time in the square of its length, and cannot be interrupted meanwhile.
const maxAlternatives = 100

// alternatives are the expressions that between them match any of the terms.
func alternatives(terms []string) []string {
	return domain.Map(slices.Collect(slices.Chunk(terms, maxAlternatives)), anyOf)
}

func anyOf(terms []string) string {
	return strings.Join(domain.Map(domain.Distinct(terms), quoted), " OR ")
}

// quoted keeps a term from being read as FTS5 syntax.
func quoted(term string) string { return `"` + strings.ReplaceAll(term, `"`, `""`) + `"` }

func (r reader) MatchEntities(ctx context.Context, queries []store.TermQuery) ([][]kinds.Entity, error) {
	if len(queries) == 0 {
		return nil, nil
	}
	answers := make([][]kinds.Entity, len(queries))
	err := r.consistently(ctx, func(r reader) error {
		matches, err := r.matchRefs(ctx, queries)
		if err != nil {
			return err
		}
		nodes, err := r.gather(ctx, "nodes", "id", domain.Map(slices.Concat(matches...), func(ref adjacency.Ref) wanted {
			return wanted{kinds.Named(ref.Kind().Name()), ref.ID()}
		}))
		if err != nil {
			return err
		}
		for i, matched := range matches {
			answers[i], nodes = kinds.As[kinds.Entity](nodes[:len(matched)]), nodes[len(matched):]
			slices.SortFunc(answers[i], func(a, b kinds.Entity) int { return a.ID().Compare(b.ID()) })
		}
		return nil
	})
	return answers, err
}

func (r reader) matchRefs(ctx context.Context, queries []store.TermQuery) ([][]adjacency.Ref, error) {
	// A LIMIT cannot vary by row, so the queries are grouped by theirs.
	byLimit := map[int][]termSearch{}
	for place, query := range queries {
		for _, search := range termSearches(place, query) {
			limit := cmp.Or(query.Limit, -1)
			byLimit[limit] = append(byLimit[limit], search)
		}
	}
	const text = `WITH search (place, terms, kinds, low, high) AS MATERIALIZED (
			SELECT value ->> 'Place', value ->> 'Match', value ->> 'Kinds', value ->> 'From', value ->> 'To' FROM json_each(?1))
		SELECT s.place, (SELECT json_group_array(rowid) FROM (
			SELECT rowid FROM entity_terms WHERE entity_terms MATCH s.terms
			AND rowid > s.low AND rowid < s.high AND (1 << (rowid >> 32)) & s.kinds LIMIT ?2 + 0))
		FROM search s`
	matches := make([][]adjacency.Ref, len(queries))
	for _, limit := range slices.Sorted(maps.Keys(byLimit)) {
		err := r.query(ctx, statement{"match-entities", text, args(list(byLimit[limit]), limit)}, func(row *row) {
			place := row.int()
			if found := listColumn[adjacency.Ref](row); matches[place] == nil {
				matches[place] = found
			} else if limit < 0 || len(matches[place]) < limit {
				matches[place] = domain.Distinct(append(matches[place], found...))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return matches, nil
}

func (r reader) MatchStories(ctx context.Context, terms []string, window domain.Window) (domain.Page[string], error) {
	if len(terms) == 0 {
		return domain.Page[string]{}, nil
	}
	const text = `SELECT key FROM story NOT INDEXED WHERE id IN (
		SELECT t.rowid & 0xffffffff FROM json_each(?1) k CROSS JOIN story_terms t WHERE story_terms MATCH k.value)
		AND key > ?2 ORDER BY key LIMIT ?3 + 0`
	keys, err := all(ctx, r, statement{"match-stories", text, args(list(domain.Map(terms, quoted)), afterKey(window), window.First+1)}, (*row).text)
	return domain.Cut(keys, window, 0), err
}

// putTerms also drops those of the removed nodes.
func (w *writer) putTerms(entries []store.Terms) {
	entries = slices.Concat(entries, domain.Map(w.gone, func(node domain.ID) store.Terms { return store.Terms{Node: node} }))
	entries = slices.DeleteFunc(entries, func(entry store.Terms) bool {
		return !entry.Node.Kind.IsEntity() && entry.Node.Kind != domain.KindStory
	})
	w.resolve(domain.Map(entries, func(entry store.Terms) domain.ID { return entry.Node }))
	texts := map[adjacency.Ref]string{}
	for _, entry := range entries {
		if ref := w.refs[entry.Node]; ref != 0 {
			texts[ref] = strings.Join(entry.Terms, " ")
		}
	}
	if len(texts) == 0 {
		return
	}
	// Wiping terms is slow, and most writes leave an entity's as they are.
	stored := "SELECT t.rowid, t.terms FROM json_each(?1) k CROSS JOIN entity_terms t ON t.rowid = k.value"
	w.query(statement{"stored-terms", stored, args(list(slices.Collect(maps.Keys(texts))))}, func(r *row) {
		if ref := r.ref(); texts[ref] == r.text() {
			delete(texts, ref)
		}
	})
	// FTS5 flushes its buffer whenever a rowid is out of order.
	refs := slices.Sorted(maps.Keys(texts))
	firstStory, _ := slices.BinarySearch(refs, adjacency.Story.Ref(0))
	w.replaceTerms("entity_terms", refs[:firstStory], texts)
	w.replaceTerms("story_terms", refs[firstStory:], texts)
}

func (w *writer) replaceTerms(table string, refs []adjacency.Ref, texts map[adjacency.Ref]string) {
	deleteWhere(w, table, "rowid", refs)
	insert(w, intoTextIndex(table, "terms"), refs, func(add adder, ref adjacency.Ref) {
		if texts[ref] != "" {
			add(int64(ref), texts[ref])
		}
	})
}

// intoTextIndex inserts row by row: a statement of several makes FTS5 start a new segment, and each segment slows every search.
func intoTextIndex(table, column string) insertion {
	rowByRow := into(table, "rowid, "+column, "")
	rowByRow.perRun = 1
	return rowByRow
}

// Compact follows a rebuild of all terms. It merges the segments that the batches left in each
// index, since a search reads every one, and gives back the cache that Load took.
func (s *Store) Compact(ctx context.Context) error {
	for _, table := range []string{"entity_terms", "story_terms"} {
		if err := mergeTerms(ctx, s.writeAside, table, mergePages); err != nil {
			return err
		}
	}
	return s.writers.use(ctx, func(c *conn) error { return c.command(ctx, "tune", everydayTuning) })
}

// mergePages keeps each transaction of a merge short, so that other writers get their turns.
const mergePages = 2000

// mergeTerms makes one segment of a text index, so many pages in each write.
func mergeTerms(ctx context.Context, write func(context.Context, func(*writer)) error, table string, pagesPerWrite int) (err error) {
	changes := statement{name: "total-changes", text: "SELECT total_changes()"}
	// A negative count of pages starts a merge of all segments, and a positive one continues it.
	for pages, merging := -pagesPerWrite, true; merging && err == nil; pages = pagesPerWrite {
		err = write(ctx, func(w *writer) {
			var before int
			w.query(changes, func(r *row) { before = r.int() })
			w.exec(statement{"merge-terms", "INSERT INTO " + table + " (" + table + ", rank) VALUES ('merge', ?1)", args(pages)})
			w.query(changes, func(r *row) { merging = r.int()-before > 1 })
		})
	}
	return err
}
