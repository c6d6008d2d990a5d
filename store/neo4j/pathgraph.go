package neo4j

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/chains"
)

// pathGraph implements chains.Graph. It numbers what it meets, and reads no node's links or size twice.
type pathGraph struct {
	store *Store
	// expansion binds a row for each link of owner.
	expansion string
	params    params
	numbers   map[domain.ID]chains.Node
	nodes     []pathNode
	// linkKeys begins with one for the links that have none.
	linkKeys []string
}

type pathNode struct {
	id               domain.ID
	size             int
	weighed, fetched bool
	links            []chains.Link
}

func (s *Store) newPathGraph(ctx context.Context, query store.PathQuery) (*pathGraph, error) {
	t, jobs := translate(ctx), store.JobFilter(&query.Jobs)
	expansion := `MATCH (owner)-[r:` + pathTypes + `]-(far) WHERE far <> owner AND type(r) IN $types`
	for _, check := range t.walked("r", kinds.Employments, jobs.Hop(kinds.To).Where) {
		expansion += ` AND CASE WHEN r:WORKED_AT THEN ` + check + ` ELSE true END`
	}
	expansion += onceEach(`r:WORKED_AT`, `endNode(r)`, t.walked("bridge", kinds.Companies, jobs.Company)) +
		onceEach(`r:`+connecting(true), `startNode(r)`, t.walked("bridge", kinds.Stories, store.StoryFilter(&query.Stories)))
	columns := []string{"number", "type(r)", "r.key", kindOf("far"), "far.key"}
	if query.SameTime {
		columns = append(columns, firstDay("r"), lastDay("r"))
	}
	types := those(followed(query.Through...), func(name string) bool { return name != cites || query.Stories.IncludeCited })
	return &pathGraph{
		store: s, expansion: expansion + "\nWITH " + listOf(columns) + " AS row", numbers: map[domain.ID]chains.Node{}, linkKeys: []string{""},
		params: merged(params{"types": names(types), "day": int(domain.Today(ctx))}, t.params),
	}, t.err
}

// onceEach applies checks to the node at one end of some of the links. It tests a hub once, and not for each of its links.
func onceEach(some, end string, checks []string) string {
	if checks == nil {
		return ""
	}
	return fmt.Sprintf(`
WITH CASE WHEN %s THEN %s END AS bridge, collect([number, r, far]) AS links WHERE CASE WHEN bridge IS NULL THEN true ELSE %s END
UNWIND links AS link WITH link[0] AS number, link[1] AS r, link[2] AS far`, some, end, strings.Join(checks, " AND "))
}

func (g *pathGraph) number(id domain.ID) chains.Node {
	number, known := g.numbers[id]
	if !known {
		number = chains.Node(len(g.nodes))
		g.numbers[id], g.nodes = number, append(g.nodes, pathNode{id: id})
	}
	return number
}

func (g *pathGraph) Kind(node chains.Node) domain.Kind    { return g.nodes[node].id.Kind }
func (g *pathGraph) Size(node chains.Node) int            { return g.nodes[node].size }
func (g *pathGraph) Links(node chains.Node) []chains.Link { return g.nodes[node].links }

// weighing goes by a node's degrees, but those would count a post without an organisation.
var weighing = fmt.Sprintf(`WITH [number,
  CASE WHEN owner:Minister THEN COUNT { (owner)-[:%[1]s]-(far) WHERE far <> owner } ELSE COUNT { (owner)-[:%[1]s]-() } END] AS row`, pathTypes)

// Weigh is a statement of its own, since a node's size takes twice as long to read as a link to it, and most are never needed.
func (g *pathGraph) Weigh(ctx context.Context, nodes []chains.Node) error {
	nodes = domain.Distinct(those(nodes, func(node chains.Node) bool { return !g.nodes[node].weighed }))
	rows, err := g.readFor(ctx, nodes, "path sizes", weighing)
	for i := range rows {
		g.nodes[rows.list(i).whole(0)].size = rows.list(i).whole(1)
	}
	for _, node := range nodes {
		g.nodes[node].weighed = true
	}
	return err
}

// numberedOwners binds number and owner from a list for each kind, which takes half the time of lookupID.
var numberedOwners = "CALL () {\n  " + strings.Join(domain.Map(linkedKinds, func(kind domain.Kind) string {
	return fmt.Sprintf(`UNWIND $%[1]s AS sought MATCH (owner:%[1]s {key: sought[1]}) RETURN sought[0] AS number, owner`, kind)
}), "\n  UNION ALL ") + "\n}\n"

// readFor reads the rows that rest binds for the nodes.
func (g *pathGraph) readFor(ctx context.Context, nodes []chains.Node, name, rest string) (list, error) {
	if len(nodes) == 0 {
		return nil, nil
	}
	values := merged(params{}, g.params)
	for _, kind := range linkedKinds {
		values[string(kind)] = []any{}
	}
	for _, node := range nodes {
		id := g.nodes[node].id
		values[string(id.Kind)] = append(values[string(id.Kind)].([]any), []any{int(node), escape(id.Key)})
	}
	return g.store.readRows(ctx, statement{name: name, cypher: numberedOwners + rest, params: values})
}

func (g *pathGraph) Fetch(ctx context.Context, nodes []chains.Node, wanted func(chains.Node) bool) error {
	if err := g.fetch(ctx, domain.Distinct(those(nodes, func(node chains.Node) bool { return !g.nodes[node].fetched }))); err != nil {
		return err
	}
	var ends []chains.Node
	for _, node := range domain.Distinct(nodes) {
		for _, link := range g.Links(node) {
			if wanted(link.To) {
				ends = append(ends, link.To)
			}
		}
	}
	return g.Weigh(ctx, ends)
}

func (g *pathGraph) fetch(ctx context.Context, nodes []chains.Node) error {
	rows, err := g.readFor(ctx, nodes, "path level", g.expansion)
	for i := range rows {
		link := g.decodeLink(rows.list(i))
		near := &g.nodes[rows.list(i).whole(0)]
		near.links = append(near.links, link)
	}
	for _, node := range nodes {
		g.nodes[node].fetched = true
		slices.SortStableFunc(g.nodes[node].links, func(a, b chains.Link) int { return int(a.Kind) - int(b.Kind) })
	}
	return err
}

func (g *pathGraph) decodeLink(row list) chains.Link {
	far := domain.ID{Kind: domain.Kind(row.text(3)), Key: row.key(4)}
	link := chains.Link{To: g.number(far), Kind: pathKinds[row.text(1)], Span: domain.Period{From: 1}}
	if chains.Kinds[link.Kind].Key != nil {
		link.Row, g.linkKeys = uint32(len(g.linkKeys)), append(g.linkKeys, row.key(2))
	}
	if days := row[5:]; len(days) > 0 && !slices.Contains(days, nil) {
		link.Span = domain.Period{From: domain.Day(days.whole(0)), To: domain.Day(days.whole(1))}
	}
	return link
}
