package sqlite

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

func (r reader) Find(ctx context.Context, kind *kinds.Kind, where store.Predicate, order kinds.Order, window domain.Window) (found domain.Page[kinds.Record], err error) {
	if kind.Name.IsTrait() && store.PassesAll(where) {
		where = store.Prefix{Field: kind.Key} // no counter holds their number
	}
	s, matches := r.selectArranged(ctx, kind, where, window), broad
	if window.Count && len(s.conditions) > 1 {
		matches = math.MaxInt32
	}
	// There is nothing to choose if the only condition has an index in the list's order.
	if len(s.conditions) != 1 || order != kind.Order() || s.conditions[0].lookup == nil && s.conditions[0].stretch == "" || s.err != nil {
		if matches, err = s.narrowest(ctx, r, matches); err != nil {
			return found, err
		}
	}
	text, total := s.window(order, window, matches), s.total()
	return page(ctx, r, statement{"find-" + s.name, text, s.params}, s.brief.scan, total, window)
}

func (r reader) Facets(ctx context.Context, where store.Predicate, kind *kinds.Kind, first int) ([]store.Facet, error) {
	s, traits := r.selectArranged(ctx, kinds.Companies, where, store.Counting), tables[kind].brief
	if _, err := s.narrowest(ctx, r, math.MaxInt32); err != nil {
		return nil, err
	}
	ofKind := s.bind(string(kind.Name))
	counts := "SELECT id AS trait, (SELECT count(*) FROM company_trait WHERE trait = t.id AND former = 0) AS companies FROM trait t WHERE kind = " + ofKind
	if len(s.conditions) > 0 {
		counts = "SELECT trait, count(*) AS companies FROM company_trait WHERE company IN (SELECT n.id" + s.members() + ") AND kind = " + ofKind +
			" AND +former = 0 GROUP BY +trait"
	}
	text := "WITH f AS MATERIALIZED (" + counts + ") SELECT " + traits.columns +
		", f.companies, (SELECT sum(companies) FROM f) FROM f CROSS JOIN trait n ON n.id = f.trait WHERE f.companies > 0 ORDER BY f.companies DESC, n.key" + s.limit(first)
	counted := 0
	facets, err := all(ctx, r, statement{"facets", text, s.params}, func(row *row) store.Facet {
		facet := store.Facet{Trait: traits.scan(row).(*kinds.Trait), Count: row.int()}
		counted = row.int()
		return facet
	})
	return facets, cmp.Or(err, domain.MeterOf(ctx).Count(counted))
}

// Labels takes one seek for each.
func (r reader) Labels(ctx context.Context, field *kinds.Field) ([]string, error) {
	labels, indexed := labelTables[field]
	if !indexed {
		return nil, fmt.Errorf("sqlite: no table lists the items of %s", field.Name)
	}
	text := fmt.Sprintf(`WITH RECURSIVE seen (value) AS (
			SELECT min(%[2]s) FROM %[1]s
			UNION ALL SELECT (SELECT min(%[2]s) FROM %[1]s WHERE %[2]s > value) FROM seen WHERE value IS NOT NULL)
		SELECT value FROM seen WHERE value IS NOT NULL`, labels.table, labels.columns[1])
	return all(ctx, r, statement{name: field.Name, text: text}, (*row).text)
}
