package neo4j

import (
	"fmt"
	"slices"
	"strings"

	"interlock/domain/kinds"
	"interlock/store"
)

// A way is a hop in Cypher. Its patterns have no labels: the relationship's type
// mostly implies them, and so the planner can neither check them nor start from them.
type way struct {
	at    kinds.Side
	types []string
	// link and node are the variables that checks and far are about.
	link, node string
	checks     []string
	far        conditions
	// near is the end at which it begins, and to is the kind that it leads to, if that is only one.
	near *kinds.Field
	to   *kinds.Kind
}

// way leaves it to the caller to apply the Statuses of a hop to Nodes.
func (t *translation) way(hop store.Hop, link, node string) way {
	kind := hop.Link
	w, other := way{at: hop.At, link: link, node: node, near: kind.From, to: hop.To}, kind.To
	if hop.At == kinds.To {
		w.near, other = other, w.near
	}
	if kind.IsLink() && w.to == nil && len(other.Of) == 1 {
		w.to = kinds.Named(other.Of[0])
	}
	reaches := hop.Nodes || hop.Far != nil
	leads := w.to == nil && !reaches || w.to != nil && kind.IsLink() && slices.Contains(other.Of, w.to.Name)
	if !kind.IsLink() || !leads || hop.Statuses != nil && kind.Field("scheduled") == nil ||
		hop.At == kinds.Either && (!hop.Nodes || !slices.Equal(w.near.Of, other.Of)) {
		t.refuse(hop, kind)
		return w
	}
	var tests []func(kinds.Relationship) bool
	for _, part := range store.Parts(hop.Where) {
		if flag, is := part.(store.Is); is && flag.Field == kind.Field(kind.TypeFlag) {
			tests = append(tests, flagged(flag.Value))
		} else {
			w.checks = append(w.checks, t.conditions(link, kind, part).checks()...)
		}
	}
	if hop.Statuses != nil && !hop.Nodes {
		w.checks = append(w.checks, statusOf(link)+" IN "+t.bind(hop.Statuses))
	}
	if w.to != nil && other == kind.To && kind.Types[0].To != "" {
		tests = append(tests, leadingTo(w.to.Name))
	} else if w.to != nil && (len(other.Of) > 1 || reaches && !other.Required) {
		w.checks = append(w.checks, node+":"+string(w.to.Name))
	}
	if w.types = typesOf(kind, tests...); w.types == nil {
		w.types, w.checks = typesOf(kind), []string{"false"}
	}
	w.far = t.conditions(node, w.to, hop.Far)
	return w
}

func (w way) pattern(near, link, far string) string {
	arrow := [...]string{kinds.From: "(%s)-[%s:%s]->(%s)", kinds.To: "(%s)<-[%s:%s]-(%s)", kinds.Either: "(%s)-[%s:%s]-(%s)"}[w.at]
	return fmt.Sprintf(arrow, near, link, strings.Join(w.types, "|"), far)
}

// reaching is the body of an EXISTS or a COUNT. Without variables, Neo4j answers those from a node's degree.
func (w way) reaching(near string) string {
	if checks := slices.Concat(w.checks, w.far.checks()); checks != nil {
		return w.pattern(near, w.link, w.node) + where(checks...)
	}
	return w.pattern(near, "", "")
}

// from is the condition that a node has a link along the way. Its source goes back from that of the first far condition.
func (w way) from(node string, kind *kinds.Kind) condition {
	check := "EXISTS { " + w.reaching(node) + " }"
	if len(w.far) == 0 {
		return unindexed(node, kind, check)
	}
	first := w.far[0]
	c := condition{check: check, source: first.source, size: first.size, few: first.few}
	if len(w.far) > 1 {
		c.source += " WITH DISTINCT " + w.node + where(w.far[1:].checks()...)
	}
	if w.near != nil && (len(w.near.Of) > 1 || !w.near.Required) {
		w.checks = append(slices.Clip(w.checks), node+":"+string(kind.Name))
	}
	if c.source += " MATCH " + w.pattern(node, w.link, w.node) + where(w.checks...); first.byKey {
		// A few nodes may have any number of links, but Neo4j keeps their degrees.
		c.few, c.size = false, fmt.Sprintf(`reduce(links = 0, degree IN COLLECT { %s RETURN COUNT { %s } } | links + degree)`, first.source, w.pattern("", "", w.node))
	}
	return c
}

// statusOf is Stint.On for a link, given $today, as a kinds.Statuses. With a ~ behind it, a partial date follows all of its days.
func statusOf(link string) string {
	return fmt.Sprintf(`CASE %[1]s.current WHEN false THEN %[4]d WHEN true THEN CASE
  WHEN %[1]s.scheduled IS NULL THEN %[2]d
  WHEN %[1]s.start > $today THEN %[3]d
  WHEN %[1]s.end + '~' < $today THEN %[4]d
  ELSE %[2]d END ELSE %[3]d END`, link, kinds.Current, kinds.Unknown, kinds.Former)
}
