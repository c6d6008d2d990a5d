package sqlite

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/adjacency"
	"interlock/store/chains"
)

// ground implements adjacency.Ground and adjacency.Source on one view of the file. Ids are row ids.
type ground struct {
	reader
	// held is the memory that the meter has been told of.
	held int
}

func (g *ground) Refs(ctx context.Context, ids []domain.ID) ([]adjacency.Ref, error) {
	return onePerKey(ctx, g.reader, len(ids), statement{"refs", "SELECT k.key, " + listedRef + " FROM json_each(?1) k", args(list(ids))}, (*row).ref)
}

func (g *ground) Rows(ctx context.Context, rows []adjacency.Row) ([]kinds.Record, error) {
	return g.gather(ctx, "walked", "id", domain.Map(rows, func(r adjacency.Row) wanted { return wanted{r.Kind, r.ID} }))
}

func (g *ground) Passing(ctx context.Context, kind *kinds.Kind, where store.Predicate) ([]uint32, error) {
	return allPassing[uint32](ctx, g.reader, kind, where, "id")
}

func (r reader) Keys(ctx context.Context, kind *kinds.Kind, where store.Predicate) ([]string, error) {
	return allPassing[string](ctx, r, kind, where, "key")
}

// allPassing reads one column of the nodes that pass.
func allPassing[T any](ctx context.Context, r reader, kind *kinds.Kind, where store.Predicate, column string) ([]T, error) {
	s := r.selectArranged(ctx, kind, where, store.Counting)
	var text string
	if s.err == nil && column == "id" && len(s.conditions) == 1 && !s.conditions[0].loose {
		text = "SELECT json_group_array(id) FROM (" + s.conditions[0].source + ")"
	} else if _, err := s.narrowest(ctx, r, math.MaxInt32); err == nil {
		text = "SELECT json_group_array(n." + column + ")" + s.members()
	} else {
		return nil, err
	}
	values, err := one(ctx, r, statement{"passing-" + s.name, text, s.params}, listColumn[T])
	return values, cmp.Or(err, domain.MeterOf(ctx).Count(len(values)))
}

const (
	// pieceRowBytes is about what a row takes in the graph, with what it takes on its way there.
	pieceRowBytes = 64
	rowsPerHold   = 4096
)

// readPiece charges for memory alone. The walk charges for its visits, as it would on a graph that is whole.
func (g *ground) readPiece(ctx context.Context, s statement, add func(*row)) error {
	meter, rows := domain.MeterOf(ctx), 0
	return g.query(domain.WithoutMeter(ctx), s, func(r *row) {
		if rows%rowsPerHold == rowsPerHold-1 {
			g.held += rowsPerHold * pieceRowBytes
			r.fail(meter.Hold(rowsPerHold * pieceRowBytes))
		}
		rows++
		add(r)
	})
}

func (g *ground) ReadNodes(ctx context.Context, into *adjacency.Graph, kind adjacency.Kind, ids []uint32) error {
	table, columns := kinds.Named(kind.Name()).SQL, map[adjacency.Kind]string{adjacency.Company: ", n.headcount", adjacency.Story: ", n.recency, n.topics"}
	slices.Sort(ids)
	text := "SELECT n.id, n.key" + columns[kind] + " FROM json_each(?1) k CROSS JOIN " + table + " n ON n.id = k.value"
	return g.readPiece(ctx, statement{"walk-" + table, text, args(list(ids))}, func(r *row) {
		id := r.id()
		into.AddNode(kind.Ref(id), r.text())
		switch kind {
		case adjacency.Company:
			if headcount, known := column[int64](r); known {
				into.AddCompany(id, new(int(headcount)))
			}
		case adjacency.Story:
			var published *time.Time
			if recency := r.int64(); recency != undated {
				published = new(time.UnixMicro(-recency))
			}
			into.AddStory(id, published, r.texts())
		}
	})
}

func (g *ground) ReadLinks(ctx context.Context, into *adjacency.Graph, kind *kinds.Kind, at kinds.Side, nodes []adjacency.Ref) error {
	columns, add := "0", func(from, to adjacency.Ref, r *row) { into.AddLink(kind, from, to, r.id()) }
	switch {
	case kind == kinds.Employments:
		columns, add = "l.id, l.started, l.ended, l.status, l.role", func(person, company adjacency.Ref, r *row) {
			id, stint := r.id(), kinds.Stint{Start: domain.PartialDate(r.text()), End: domain.PartialDate(r.text())}
			r.status(&stint)
			into.AddJob(person, company, id, stint.Tenure(), r.text())
		}
	case kind == kinds.StoryLinks:
		columns, add = "l.cited", func(story, entity adjacency.Ref, r *row) { into.AddMention(story, entity, r.bool()) }
	case kind.Key != nil:
		columns = "l.id"
	}
	return g.readLinks(ctx, kind, at, nodes, columns, add)
}

// ReadBareJobs needs only an index.
func (g *ground) ReadBareJobs(ctx context.Context, into *adjacency.Graph, at kinds.Side, nodes []adjacency.Ref) error {
	return g.readLinks(ctx, kinds.Employments, at, nodes, "l.id", func(person, company adjacency.Ref, r *row) { into.AddBareJob(person, company, r.id()) })
}

func (g *ground) readLinks(ctx context.Context, kind *kinds.Kind, at kinds.Side, nodes []adjacency.Ref, columns string, add func(from, to adjacency.Ref, r *row)) error {
	near, fromBase, toBase := kind.End(at), baseOf(kind.From), baseOf(kind.To)
	values := domain.Map(nodes, func(node adjacency.Ref) adjacency.Ref { return node - baseOf(near) })
	slices.Sort(values)
	text := fmt.Sprintf("SELECT l.%s, l.%s, %s FROM json_each(?1) k CROSS JOIN %s l ON l.%s = k.value AND %s",
		kind.From.SQL, kind.To.SQL, columns, kind.SQL, near.SQL, isFollowed(kind))
	return g.readPiece(ctx, statement{"walk-" + kind.SQL + "-" + near.SQL, text, args(list(values))}, func(r *row) { add(fromBase+r.ref(), toBase+r.ref(), r) })
}

func (g *ground) ReadSizes(ctx context.Context, kind adjacency.Kind, ids []uint32) ([]int, error) {
	var counts []string
	for _, link := range chains.Kinds {
		for _, end := range link.Ends() {
			if slices.Contains(end.Of, kind.Name()) {
				counts = append(counts, fmt.Sprintf("(SELECT count(*) FROM %s l WHERE l.%s = k.value + %d AND %s)", link.SQL, end.SQL, kind.Ref(0)-baseOf(end), isFollowed(link)))
			}
		}
	}
	text := "SELECT k.key, " + strings.Join(counts, " + ") + " FROM json_each(?1) k"
	return onePerKey(domain.WithoutMeter(ctx), g.reader, len(ids), statement{"walk-sizes", text, args(list(ids))}, (*row).int)
}

// isFollowed tests whether walks follow the link l.
func isFollowed(kind *kinds.Kind) string {
	switch {
	case kind == kinds.StoryLinks:
		return "l.mentions = 1"
	case !kind.To.Required:
		return "+l." + kind.To.SQL + " IS NOT NULL"
	}
	return "TRUE"
}

// baseOf is what makes a ref of the value in an end's column.
func baseOf(end *kinds.Field) adjacency.Ref {
	if holdsRefs(end) {
		return 0
	}
	return refTo(end.Of[0], 0)
}
