package sqlite

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/sqlite/adjacency"
)

// updateGraph reads the touched nodes with the links that they own; the whole graph if touched is nil.
func updateGraph(ctx context.Context, c *conn, g *adjacency.Graph, touched []adjacency.Ref) (err error) {
	// read visits the rows that belong to the touched nodes of some kinds. The column by has their ids, or their refs.
	read := func(owners []domain.Kind, by, rest string, add func(owner adjacency.Ref, r *row)) {
		s, base := statement{name: "read-graph", text: "SELECT " + by + ", " + rest}, baseOf(owners)
		var some []adjacency.Ref
		for _, node := range touched {
			if slices.Contains(owners, node.Kind().Name()) {
				some = append(some, node-base)
			}
		}
		if touched != nil {
			s.text += " AND " + by + " IN " + valuesOf(s.args.bind(list(some)))
		}
		if err == nil && (touched == nil || some != nil) {
			err = c.query(ctx, s, func(r *row) { add(base+r.ref(), r) })
		}
	}
	nodes := func(kind *kinds.Kind, columns string, add func(id uint32, r *row)) {
		read([]domain.Kind{kind.Name}, "id", "key"+columns+" FROM "+kind.SQL+" WHERE TRUE", func(node adjacency.Ref, r *row) {
			g.AddNode(node, r.text())
			add(node.ID(), r)
		})
	}
	links := func(kind *kinds.Kind, columns, where string, add func(from, to adjacency.Ref, r *row)) {
		base := baseOf(kind.To.Of)
		read(kind.From.Of, kind.From.SQL, kind.To.SQL+columns+" FROM "+kind.SQL+" WHERE "+where, func(from adjacency.Ref, r *row) { add(from, base+r.ref(), r) })
	}
	nodes(kinds.Ministers, "", func(uint32, *row) {})
	nodes(kinds.People, "", func(uint32, *row) {})
	nodes(kinds.Companies, ", coalesce(headcount, 1 << 63)", func(id uint32, r *row) { g.AddCompany(id, r.int()) })
	nodes(kinds.Stories, ", recency, topics", func(id uint32, r *row) { g.AddStory(id, r.int64(), labelKeys(r.texts())) })
	links(kinds.Employments, ", id, started, ended, status, role", "TRUE", func(person, company adjacency.Ref, r *row) {
		id, stint := r.id(), kinds.Stint{Start: domain.PartialDate(r.text()), End: domain.PartialDate(r.text())}
		r.status(&stint)
		g.AddJob(person, company, id, stint.Tenure(), r.text())
	})
	links(kinds.StoryLinks, ", cited", "mentions", func(story, entity adjacency.Ref, r *row) { g.AddMention(story, entity, r.bool()) })
	for _, kind := range adjacency.PlainLinks {
		id := ", id"
		if kind.Key == nil {
			id = ", 0"
		}
		links(kind, id, "+"+kind.To.SQL+" IS NOT NULL", func(from, to adjacency.Ref, r *row) { g.AddLink(kind, from, to, r.id()) })
	}
	g.Settle(touched)
	return err
}

// baseOf is what makes a ref of the value in a column for nodes of these kinds.
func baseOf(of []domain.Kind) adjacency.Ref {
	if len(of) > 1 {
		return 0
	}
	return refTo(of[0], 0)
}
