package neo4j

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"

	"interlock/domain"
	"interlock/domain/kinds"
)

//go:embed walk.cypher
var walkText string

var walkTemplate = template.Must(template.New("walk").Funcs(template.FuncMap{"id": idOf, "kind": kindOf, "firstDay": firstDay, "lastDay": lastDay}).Parse(walkText))

// firstDay and lastDay are a job's KnownSpan on $day. There is none where either is null, or the first is after the last.
func firstDay(job string) string {
	return fmt.Sprintf(`CASE WHEN %[1]s.current AND %[1]s.start IS NULL AND coalesce(%[1]s.firstDay > $day, true) THEN $day ELSE %[1]s.firstDay END`, job)
}

func lastDay(job string) string {
	return fmt.Sprintf(`CASE WHEN %[1]s.lastDay > $day OR %[1]s.current AND (%[1]s.end IS NULL OR %[1]s.scheduled IS NULL) THEN $day ELSE %[1]s.lastDay END`, job)
}

// A walk goes breadth first from people or entities to others, through the companies or
// stories that they share, which are its bridges. These fields shape its statement.
type walk struct {
	Lookup string
	Depth  int
	// Stories says that the bridges are stories.
	Stories bool
	// Cited lets it follow the mentions that only credit a publisher.
	Cited bool
	// Bridge is a WHERE clause for the bridges that may be crossed, and Job one for each link to them.
	Bridge, Job string
	// SameTime needs the two jobs of a step to overlap.
	SameTime bool
	Via      bool
}

// A level is one depth of a walk, with the depths around it.
type level struct {
	walk
	N, Next, Last, BeforeLast int
}

// Outward lists the levels from 1 on.
func (w walk) Outward() []level {
	levels := make([]level, w.Depth)
	for i := range levels {
		levels[i] = level{w, i + 1, i + 2, i, max(i-1, 0)}
	}
	return levels
}

// Inward lists the levels down to 1.
func (w walk) Inward() []level {
	levels := w.Outward()
	slices.Reverse(levels)
	return levels
}

// Link is the pattern from a person or an entity to a bridge.
func (w walk) Link(node, link string) string {
	if w.Stories {
		return "(" + node + ")<-[" + link + ":" + connecting(w.Cited) + "]-(bridge)"
	}
	return "(" + node + ")-[" + link + ":WORKED_AT]->(bridge)"
}

// Passing is Link with the test of a job, for a link that is of no other use.
func (w walk) Passing(node string) string {
	if w.Job == "" {
		return w.Link(node, "")
	}
	return w.Link(node, "link") + w.Job
}

// connecting names the relationships by which a story connects.
func connecting(cited bool) string {
	if cited {
		return "MENTIONS|" + cites
	}
	return "MENTIONS"
}

const cites = "CITES"

// Columns is what is read of each result n.
func (w walk) Columns() string {
	if w.Stories {
		return idOf("n")
	}
	return personShape.columns
}

// JobColumns is what is read of each job r on the way.
func (walk) JobColumns() string { return jobShape.columns }

var walkStatements sync.Map

func (w walk) cypher() (string, error) {
	if text, ok := walkStatements.Load(w); ok {
		return text.(string), nil
	}
	var text strings.Builder
	if err := walkTemplate.Execute(&text, w); err != nil {
		return "", err
	}
	// Filters have endless shapes.
	if w.Job == "" && (w.Bridge == "" || w.Bridge == where(smallEnough)) {
		walkStatements.Store(w, text.String())
	}
	return text.String(), nil
}

// A trail is what a walk found from one start.
type trail struct {
	// items are each [columns, depth, shared stories].
	items list
	total int
	// hops lead each item, and each node on the way to it, one level back.
	hops list
}

// trails runs the walk from each start.
func (w walk) trails(ctx context.Context, s *Store, name string, starts owners, values params, window domain.Window) ([]trail, error) {
	w.Lookup = starts.lookup
	cypher, err := w.cypher()
	if err != nil {
		return nil, err
	}
	var after domain.Position
	if window.After != nil {
		after = *window.After
	}
	return s.metered(ctx, statement{name: name, cypher: cypher, params: merged(values, windowParams(window, kinds.Order{}), params{
		"afterDepth": after.Depth, "afterCount": after.Count, "afterKind": string(after.Kind),
	})}, starts)
}

// visitsPerTick is the grain of the budget that a statement's starts share. Cypher has no running total,
// so each start gives one more row for every so many visits, and a LIMIT on those rows ends the statement.
const visitsPerTick = 256

// metered runs a traversal for each start's key, and charges the meter. The traversal may use
// $budget, and must bind visited, and total, items and steps as a trail has them.
func (s *Store) metered(ctx context.Context, traversal statement, starts owners) ([]trail, error) {
	if len(starts.keys) == 0 {
		return nil, nil
	}
	meter := domain.MeterOf(ctx)
	traversal.cypher = "UNWIND $keys AS key\n" + strings.TrimSpace(traversal.cypher) + `
UNWIND range(0, visited / $visitsPerTick) AS tick
WITH CASE tick WHEN 0 THEN [visited] + steps + [total] + items ELSE [] END AS rows LIMIT $maxTicks
UNWIND rows AS row`
	merged(traversal.params, params{
		"keys": starts.keys, "budget": meter.VisitsLeft(),
		"maxTicks": meter.VisitsLeft()/visitsPerTick + len(starts.keys) + 1, "visitsPerTick": visitsPerTick,
	})
	groups, err := s.readGroups(ctx, traversal)
	var trails []trail
	for pair := range slices.Chunk(groups, 2) {
		if err := meter.Visit(pair[0].number); err != nil {
			return nil, err
		}
		trails = append(trails, trail{hops: pair[0].rows, total: pair[1].number, items: pair[1].rows})
	}
	return trails, err
}
