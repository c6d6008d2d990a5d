package neo4j

import (
	"fmt"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// A step is one statement of a write.
type step struct {
	name string
	// cypher runs for each row, and knows the row's values as the list row.
	cypher   string
	schedule schedule
	rows     []row
}

// A row changes one node, or the link between two.
type row struct {
	from, to string
	values   []any
}

func (r row) isLink() bool { return r.to != "" }

func nodeRow(key string, values ...any) row {
	return row{from: key, values: append([]any{escape(key)}, values...)}
}

func linkRow(from, to string, values ...any) row {
	return row{from, to, append([]any{escape(from), escape(to)}, values...)}
}

func keyRows(keys []string) []row {
	return domain.Map(keys, func(key string) row { return nodeRow(key) })
}

func keyRow(c store.Change) row { return nodeRow(c.Key) }

func (s step) statement(rows []row) statement {
	return statement{
		name:   s.name,
		cypher: "UNWIND $rows AS row\n" + s.cypher,
		params: params{"rows": domain.Map(rows, func(r row) any { return r.values })},
	}
}

func (s step) whole() statement { return s.statement(s.rows) }

// stepsOf orders a write so that, cut off after any batch, it is completed by planning the same input again.
func stepsOf(c *store.Changes) []step {
	terms, removed := unwrittenTerms{}, map[domain.ID]bool{}
	for _, entry := range c.Terms {
		terms[entry.Node] = entry
	}
	var nodes, attachments, links, unlinks, removals []step
	for _, run := range c.ByKind() {
		kind := run[0].Kind
		puts := those(run, func(c store.Change) bool { return c.After != nil })
		// A node takes its links and attachments with it. So no trait is ever left without a link.
		gone := those(run, func(c store.Change) bool {
			return c.After == nil && !slices.ContainsFunc(kind.Ends(), func(end *kinds.Field) bool { return removed[end.Node(c.Before)] })
		})
		switch {
		case kind.IsNode():
			// Tags come before their owners: a plan sees only the owner, and would not repeat the links.
			nodes = append(append(nodes, tagSteps(kind, run)...), putNodes(kind.Name, domain.Map(puts, terms.nodeRow)))
			// Traits go before companies, through whose links alone a plan finds them.
			removals = slices.Insert(removals, 0, removeNodes(kind.Name, domain.Map(gone, keyRow)))
			for _, c := range gone {
				removed[domain.ID{Kind: kind.Name, Key: c.Key}] = true
			}
		case kind.IsLink():
			links, unlinks = append(links, linkSteps(kind, puts)...), append(unlinks, unlinkSteps(kind, gone)...)
		default:
			attachments = append(attachments, setOnNodes(string(kind.Name), shapes[kind].label, domain.Map(slices.Concat(puts, gone), attachmentRow)))
		}
	}
	queueFirst, queueLast := queueSteps(c)
	steps := slices.Concat(
		queueFirst, suppressionSteps(c.Suppressions, putNodes), suppressionSteps(c.RemoveSuppressions, removeNodes),
		[]step{putCards(c.Cards)}, nodes, attachments, terms.steps(), links, unlinks, removals,
		[]step{removeNodes(cardLabel, keyRows(c.RemoveCards))}, settingSteps(c), queueLast,
	)
	return slices.DeleteFunc(steps, func(s step) bool { return len(s.rows) == 0 })
}

func putNodes(label domain.Kind, rows []row) step {
	return step{"put " + string(label), fmt.Sprintf(`MERGE (n:%s {key: row[0]}) SET n += row[1]`, label), byNode, rows}
}

// setOnNodes is putNodes for those that exist.
func setOnNodes(what string, label domain.Kind, rows []row) step {
	return step{"set " + what, fmt.Sprintf(`MATCH (n:%s {key: row[0]}) SET n += row[1]`, label), byNode, rows}
}

func removeNodes(label domain.Kind, rows []row) step {
	return step{"remove " + string(label), fmt.Sprintf(`MATCH (n:%s {key: row[0]}) DETACH DELETE n`, label), serially, rows}
}

// attachmentRow writes a removed attachment as an empty one.
func attachmentRow(c store.Change) row { return nodeRow(c.Key, properties(c.Kind.Copy(c.After))) }

// unwrittenTerms are those that no step holds yet.
type unwrittenTerms map[domain.ID]store.Terms

// nodeRow writes a node together with its terms: a plan sees only the node, and would not repeat them.
func (u unwrittenTerms) nodeRow(c store.Change) row {
	id, values := domain.ID{Kind: c.Kind.Name, Key: c.Key}, properties(c.After)
	if entry, has := u[id]; has {
		values["terms"] = termsProperty(entry)
		delete(u, id)
	}
	return nodeRow(c.Key, values)
}

// steps write the terms of the nodes that do not change.
func (u unwrittenTerms) steps() (steps []step) {
	rest := slices.SortedFunc(maps.Values(u), func(a, b store.Terms) int { return a.Node.Compare(b.Node) })
	for _, terms := range groupBy(rest, func(t store.Terms) domain.Kind { return t.Node.Kind }) {
		rows := domain.Map(terms, func(t store.Terms) row { return nodeRow(t.Node.Key, params{"terms": termsProperty(t)}) })
		steps = append(steps, setOnNodes("terms", terms[0].Node.Kind, rows))
	}
	return steps
}

// groupBy gathers the items that have the same key, in the order in which the keys first come.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, item := range items {
		place, seen := places[key(item)]
		if !seen {
			place, places[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}
