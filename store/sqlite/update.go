package sqlite

import (
	"context"

	"interlock/domain"
	"interlock/store/sqlite/adjacency"
)

// graphSource is a table that the in-memory graph is read from.
type graphSource struct {
	// owner is the kind of node that each row belongs to, and by is the column with its id.
	owner             adjacency.Kind
	by, columns, from string
	add               func(u *adjacency.Update, owner uint32, r *row)
}

var graphSources = []graphSource{
	{adjacency.Company, "id", "key, headcount", "company", func(u *adjacency.Update, id uint32, r *row) {
		u.Company(id, r.text(), r.intOrNil())
	}},
	{adjacency.Minister, "id", "key", "minister", func(u *adjacency.Update, id uint32, r *row) {
		u.Node(adjacency.Minister.Ref(id), r.text())
	}},
	{adjacency.Person, "id", "key", "person", func(u *adjacency.Update, id uint32, r *row) {
		u.Node(adjacency.Person.Ref(id), r.text())
	}},
	{adjacency.Story, "id", "key, recency, topics", "story", func(u *adjacency.Update, id uint32, r *row) {
		u.Story(id, r.text(), r.int64(), tagKeys(listColumn[string](r)))
	}},
	{adjacency.Person, "person", "company, id, started, ended, status", "employment", func(u *adjacency.Update, person uint32, r *row) {
		u.Job(person, r.id(), r.id(), r.status(&domain.Employment{Start: r.date(), End: r.date()}))
	}},
	{adjacency.Story, "story", "entity", "(SELECT story, entity FROM story_link WHERE mentions)", func(u *adjacency.Update, story uint32, r *row) {
		u.Mention(story, r.ref())
	}},
	{adjacency.Company, "investor", "company", "investment", func(u *adjacency.Update, investor uint32, r *row) {
		u.Investment(investor, r.id())
	}},
	{adjacency.Company, "company", "competitor", "competition", func(u *adjacency.Update, company uint32, r *row) {
		u.Competition(company, r.id())
	}},
}

// readUpdate reads the touched nodes with the links that they own; the whole graph if touched is nil.
func readUpdate(ctx context.Context, c *conn, touched []adjacency.Ref) (*adjacency.Update, error) {
	update := adjacency.NewUpdate(touched)
	for _, source := range graphSources {
		s := statement{name: "read-graph", text: "SELECT " + source.by + ", " + source.columns + " FROM " + source.from}
		if touched != nil {
			owners := update.Touched(source.owner)
			if len(owners) == 0 {
				continue
			}
			s.text += " WHERE " + source.by + " IN " + valuesOf(s.args.bind(list(owners)))
		}
		if err := c.query(ctx, s, func(r *row) { source.add(update, r.id(), r) }); err != nil {
			return nil, err
		}
	}
	return update, nil
}
