package neo4j

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Links implements store.LinkReader.
func (s *Store) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	return s.links(ctx, hop, of, window, nil)
}

func (s *Store) links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window, selection *store.Selection) ([]domain.Page[kinds.Record], error) {
	t := translate(ctx)
	w := t.way(hop, "r", "n")
	if t.err != nil {
		return nil, t.err
	}
	starts, name := identified(w.near.Of, of), string(hop.Link.Name)+" links"
	if hop.Nodes {
		name = string(hop.Link.Name) + " nodes"
	}
	match, item := t.listed(hop, w)
	item = item.narrowed(selection, "properties", t.params)
	// Neo4j refuses the sum of statuses inside the COLLECT of eachList.
	if item.Key != nil && (window != domain.Everything || hop.Statuses != nil) {
		return eachPage(ctx, s, name, starts, match, t.params, item, window)
	} else if window.OnlyCounts() {
		pages, err := each(ctx, s, "count "+name, starts, "[COUNT { "+w.reaching("owner")+" }]", t.params, func(row list) domain.Page[kinds.Record] {
			return domain.Page[kinds.Record]{More: row.whole(0) > 0, Total: row.whole(0)}
		})
		return pages, cmp.Or(err, store.ChargeTotals(ctx, pages...))
	}
	// Whole lists are sorted here, which spares Neo4j two subqueries for each.
	lists, err := eachList(ctx, s, name, starts, match+" RETURN "+item.columns, t.params, item.decode)
	return domain.Map(lists, func(records []kinds.Record) domain.Page[kinds.Record] {
		item.Order().Sort(records)
		return domain.PageOf(records, window, item.Order().Behind)
	}), err
}

// listed gives the match that leads from owner to each item of a hop's list once, and the items' shape.
func (t *translation) listed(hop store.Hop, w way) (match string, item *shape) {
	match = "MATCH " + w.pattern("owner", "r", "n") + where(slices.Concat(w.checks, w.far.checks())...)
	switch {
	case !hop.Nodes:
		return match, shapes[hop.Link]
	case hop.Statuses != nil:
		match += " WITH n, sum(DISTINCT " + statusOf("r") + ") AS statuses WHERE statuses IN " + t.bind(hop.Statuses)
	case hop.Link.Key != nil || hop.At == kinds.Either:
		match += " WITH DISTINCT n"
	}
	return match, shapes[w.to]
}

// SharedStories implements store.Traverser, starting from the less mentioned of each pair.
func (s *Store) SharedStories(ctx context.Context, pairs [][2]domain.ID, filter domain.StoryFilter, first int) ([][]*kinds.Story, error) {
	q, err := newSearch(ctx, kinds.Stories, store.StoryFilter(&filter), kinds.Order{})
	if err != nil {
		return nil, err
	}
	of := owners{
		keys: domain.Map(pairs, func(pair [2]domain.ID) any { return domain.Map(pair[:], idParam) }),
		lookup: "WITH key[0] AS one, key[1] AS two\n" +
			lookupID(domain.EntityKinds, "one", "a") + "\n" + lookupID(domain.EntityKinds, "two", "b") + `
WITH a, b, COUNT { (a)<-[:MENTIONS]-() } <= COUNT { (b)<-[:MENTIONS]-() } AS inOrder
WITH CASE WHEN inOrder THEN a ELSE b END AS owner, CASE WHEN inOrder THEN b ELSE a END AS other`,
	}
	match := fmt.Sprintf(`MATCH (owner)<-[:%[1]s]-(n) WHERE EXISTS { (n)-[:%[1]s]->(other) } WITH n`, connecting(filter.IncludeCited)) + where(q.conditions.checks()...)
	pages, err := eachPage(ctx, s, "shared stories", of, match, q.params, shapes[kinds.Stories], domain.Window{First: first})
	return domain.Map(pages, func(page domain.Page[kinds.Record]) []*kinds.Story { return kinds.As[*kinds.Story](page.Items) }), err
}
