package neo4j

import (
	"context"
	"fmt"

	"interlock/domain"
	"interlock/store"
)

var orderProperties = map[domain.CompanyOrderField]string{
	domain.OrderByName: "sortName", domain.OrderByHeadcount: "headcount", domain.OrderByRevenue: "revenue", domain.OrderByFounded: "founded",
}

// FindCompanies implements store.Finder.
func (s *Store) FindCompanies(ctx context.Context, scope store.CompanyScope, order domain.CompanyOrder, window domain.Window) (domain.Page[*domain.Company], error) {
	q := search{kind: domain.KindCompany, conditions: companyConditions(ctx, scope), property: orderProperties[order.Field], descending: order.Descending}
	if after := window.After; after != nil {
		if q.after = pointee(after.Number); order.Field == domain.OrderByName {
			q.after = sortText(after.Text)
		}
	}
	return find(ctx, s, q, window, decodeCompany)
}

// Facets implements store.Finder.
func (s *Store) Facets(ctx context.Context, scope store.CompanyScope, kind domain.Kind, first int) ([]store.Facet, error) {
	if !kind.IsTrait() {
		return nil, nil
	}
	q := search{kind: domain.KindCompany, conditions: companyConditions(ctx, scope)}
	start, _, err := s.chooseStart(ctx, q, domain.Window{Count: true})
	if err != nil {
		return nil, err
	}
	name, counted := "facets", fmt.Sprintf("%s\nMATCH (n)-[:%s]->(trait) WITH trait, count(*) AS companies", q.matching(start), traitTypes[kind])
	if len(q.conditions) == 0 {
		name, counted = "all facets", fmt.Sprintf(`MATCH (trait:%s) WITH trait, COUNT { (trait)<-[:%s]-() } AS companies WHERE companies > 0`, kind, traitTypes[kind])
	}
	rows, err := s.read(ctx, statement{
		name: name,
		cypher: counted + `
WITH collect([trait, companies]) AS facets, sum(companies) AS counted
RETURN [COLLECT {
  UNWIND facets AS facet WITH facet[0] AS trait, facet[1] AS companies
  RETURN [trait.key, trait.name, companies] ORDER BY companies DESC, trait.key LIMIT $first
}, counted]`,
		params: merged(q.conditions.params(), params{"first": first}),
	})
	if err != nil {
		return nil, err
	}
	return decodeAll(rows.list(0), func(row list) store.Facet {
		return store.Facet{Trait: *traitDecoder(kind)(row), Count: row.whole(2)}
	}), domain.MeterOf(ctx).Count(rows.whole(1))
}

// FindPeople implements store.Finder.
func (s *Store) FindPeople(ctx context.Context, scope store.PersonScope, window domain.Window) (domain.Page[*domain.Person], error) {
	return find(ctx, s, search{kind: domain.KindPerson, conditions: personConditions(ctx, scope)}, window, decodePerson)
}

// FindMinisters implements store.Finder.
func (s *Store) FindMinisters(ctx context.Context, window domain.Window) (domain.Page[*domain.Minister], error) {
	return find(ctx, s, search{kind: domain.KindMinister}, window, decodeMinister)
}

// FindStories implements store.Finder.
func (s *Store) FindStories(ctx context.Context, filter domain.StoryFilter, window domain.Window) (domain.Page[*domain.Story], error) {
	q := search{kind: domain.KindStory, conditions: storyConditions("n", filter), property: "published", descending: true}
	if window.After != nil {
		q.after = instant(window.After.Time)
	}
	return find(ctx, s, q, window, decodeStory)
}

// FindTraits implements store.Finder.
func (s *Store) FindTraits(ctx context.Context, kind domain.Kind, prefix string, window domain.Window) (domain.Page[*domain.Trait], error) {
	if !kind.IsTrait() {
		return domain.Page[*domain.Trait]{}, nil
	}
	return prefixed(ctx, s, string(kind), escape(prefix), traitColumns, window, traitDecoder(kind))
}

// prefixed shows a window onto the nodes of a label whose key begins with prefix.
func prefixed[T any](ctx context.Context, s *Store, label, prefix, columns string, window domain.Window, decode func(list) T) (domain.Page[T], error) {
	pages, err := listing[T]{
		name:  "find by prefix",
		match: fmt.Sprintf(`MATCH (n:%[1]s) USING INDEX SEEK n:%[1]s(key) WHERE n.key STARTS WITH key`, label),
		order: order{`AND n.key > $after WITH n ORDER BY n.key`, keyParams}, columns: columns, decode: decode,
	}.pages(ctx, s, owners{keys: []any{prefix}}, window)
	if err != nil {
		return domain.Page[T]{}, err
	}
	return pages[0], nil
}

// Topics implements store.Finder.
func (s *Store) Topics(ctx context.Context) ([]string, error) { return s.tagKeys(ctx, topics) }

// Skills implements store.Finder.
func (s *Store) Skills(ctx context.Context) ([]string, error) { return s.tagKeys(ctx, skills) }

func (s *Store) tagKeys(ctx context.Context, t tag) ([]string, error) {
	page, err := prefixed(ctx, s, t.label, "", `[n.key]`, domain.Everything, decodeKey)
	return page.Items, err
}
