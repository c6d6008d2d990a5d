package sqlite

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"interlock/domain"
	"interlock/store"
)

func (r reader) FindCompanies(ctx context.Context, scope store.CompanyScope, order domain.CompanyOrder, window domain.Window) (domain.Page[*domain.Company], error) {
	s := selectCompanies(ctx, scope)
	return find(ctx, r, "find-companies", companies, s, s.inOrder(order, window), window)
}

func (r reader) FindPeople(ctx context.Context, scope store.PersonScope, window domain.Window) (domain.Page[*domain.Person], error) {
	s := selectPeople(ctx, scope)
	return find(ctx, r, "find-people", people, s, s.byKey(window), window)
}

func (r reader) FindMinisters(ctx context.Context, window domain.Window) (domain.Page[*domain.Minister], error) {
	s := &selection{table: ministers.table}
	return find(ctx, r, "find-ministers", ministers, s, s.byKey(window), window)
}

func (r reader) Facets(ctx context.Context, scope store.CompanyScope, kind domain.Kind, first int) ([]store.Facet, error) {
	s := selectCompanies(ctx, scope)
	if _, err := s.narrowest(ctx, r, math.MaxInt32); err != nil {
		return nil, err
	}
	ofKind := s.args.bind(string(kind))
	counts := "SELECT id AS trait, (SELECT count(*) FROM company_trait WHERE trait = t.id AND former = 0) AS companies FROM trait t WHERE kind = " + ofKind
	if len(s.conditions) > 0 {
		counts = "SELECT trait, count(*) AS companies FROM company_trait WHERE company IN (SELECT n.id" + s.members() + ") AND kind = " + ofKind +
			" AND +former = 0 GROUP BY +trait"
	}
	text := "WITH f AS MATERIALIZED (" + counts + ") SELECT " + traits.columns +
		", f.companies, (SELECT sum(companies) FROM f) FROM f CROSS JOIN trait n ON n.id = f.trait WHERE f.companies > 0 ORDER BY f.companies DESC, n.key" + s.args.limit(first)
	counted := 0
	facets, err := all(ctx, r, statement{"facets", text, s.args}, func(row *row) store.Facet {
		facet := store.Facet{Trait: *traits.scan(row), Count: row.int()}
		counted = row.int()
		return facet
	})
	return facets, cmp.Or(err, domain.MeterOf(ctx).Count(counted))
}

func (r reader) FindTraits(ctx context.Context, kind domain.Kind, prefix string, window domain.Window) (domain.Page[*domain.Trait], error) {
	const matching = " FROM trait n WHERE n.kind = ?1 AND n.key < ?2 AND n.key >= "
	// UTF-8 has no byte 0xff, and no text lies between a key and that key with a zero byte.
	bound := args(string(kind), prefix+"\xff", prefix, max(prefix, afterKey(window)+"\x00"))
	text := "SELECT " + traits.columns + matching + "?4 ORDER BY n.key" + bound.limit(window.First+1)
	return page(ctx, r, statement{"find-traits", text, bound}, traits.scan, "SELECT count(*)"+matching+"?3", window)
}

func (r reader) Topics(ctx context.Context) ([]string, error) {
	return r.distinct(ctx, "topics", "story_topic", "topic")
}

func (r reader) Skills(ctx context.Context) ([]string, error) {
	return r.distinct(ctx, "skills", "person_skill", "skill")
}

// distinct lists an indexed column's values with one seek for each.
func (r reader) distinct(ctx context.Context, name, table, column string) ([]string, error) {
	text := fmt.Sprintf(`WITH RECURSIVE seen (value) AS (
			SELECT min(%[2]s) FROM %[1]s
			UNION ALL SELECT (SELECT min(%[2]s) FROM %[1]s WHERE %[2]s > value) FROM seen WHERE value IS NOT NULL)
		SELECT value FROM seen WHERE value IS NOT NULL`, table, column)
	return all(ctx, r, statement{name: name, text: text}, (*row).text)
}
