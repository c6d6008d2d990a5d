package neo4j

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"interlock/domain"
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

func (s step) statement(rows []row) statement {
	return statement{
		name:   s.name,
		cypher: "UNWIND $rows AS row\n" + s.cypher,
		params: params{"rows": domain.Map(rows, func(r row) any { return r.values })},
	}
}

// stepsOf orders a write so that, cut off after any batch, it is completed by planning the same input again.
func stepsOf(c *store.Changes, fresh freshLinks) []step {
	queueFirst, queueLast := queueSteps(c)
	terms := unwrittenTerms{}
	for _, entry := range c.Terms {
		terms[entry.Node] = entry
	}
	steps := slices.Concat(
		queueFirst, suppressionSteps(c), nodeSteps(c, terms), attachmentSteps(c, terms),
		linkSteps(c, fresh), unlinkSteps(c), removalSteps(c), recordSteps(c), queueLast,
	)
	return slices.DeleteFunc(steps, func(s step) bool { return len(s.rows) == 0 })
}

func putNodes[L ~string](label L, rows []row) step {
	return step{"put " + string(label), fmt.Sprintf(`MERGE (n:%s {key: row[0]}) SET n += row[1]`, label), byNode, rows}
}

// unwrittenTerms are those that no step holds yet.
type unwrittenTerms map[domain.ID]store.Terms

// putAll writes each node together with its terms: a plan sees only the node, and would not repeat them.
func putAll[T domain.Node](kind domain.Kind, nodes []T, properties func(T) params, terms unwrittenTerms) []step {
	return []step{putNodes(kind, domain.Map(nodes, func(node T) row {
		values := properties(node)
		if entry, has := terms[node.ID()]; has {
			values["terms"] = termsProperty(entry)
			delete(terms, node.ID())
		}
		return nodeRow(node.ID().Key, values)
	}))}
}

// nodeSteps links tags before it stores their owners: a plan sees only the owner, and would not repeat the links.
func nodeSteps(c *store.Changes, terms unwrittenTerms) []step {
	return slices.Concat(
		putAll(domain.KindCompany, c.Companies, companyProperties, terms),
		tagSteps(skills, c.People, func(p *domain.Person) []string { return p.Skills }),
		putAll(domain.KindPerson, c.People, personProperties, terms),
		putAll(domain.KindMinister, c.Ministers, ministerProperties, terms),
		tagSteps(topics, c.Stories, func(a *domain.Article) []string { return a.Topics }),
		putAll(domain.KindStory, c.Stories, articleProperties, terms),
	)
}

// A tag is a node that indexes the values in a list of its owners', and lives as long as it has a link.
type tag struct {
	owner           domain.Kind
	linkType, label string
}

var (
	skills = tag{domain.KindPerson, "HAS_SKILL", "Skill"}
	topics = tag{domain.KindStory, "ABOUT", "Topic"}
)

// pruneTargets deletes each target that is left without a link.
const pruneTargets = `
WITH DISTINCT target WHERE NOT EXISTS { (target)<--() }
DELETE target`

func tagSteps[T domain.Node](t tag, owners []T, values func(T) []string) []step {
	var kept, links []row
	var all []string
	for _, owner := range owners {
		keys := domain.Distinct(domain.TraitKeys(values(owner)))
		kept = append(kept, nodeRow(owner.ID().Key, escapeAll(keys)))
		for _, key := range keys {
			links = append(links, linkRow(owner.ID().Key, key))
		}
		all = append(all, keys...)
	}
	return []step{
		{"unlink " + t.label, fmt.Sprintf(`MATCH (n:%s {key: row[0]})
CALL (n, row) { MATCH (n)-[r:%s]->(target) WHERE NOT target.key IN row[1] RETURN r, target }
DELETE r`, t.owner, t.linkType) + pruneTargets, serially, kept},
		{"put " + t.label, fmt.Sprintf(`MERGE (:%s {key: row[0]})`, t.label), byNode, keyRows(domain.Distinct(all))},
		{"link " + t.label, fmt.Sprintf(`MATCH (b:%s {key: row[1]})
MERGE (a:%s {key: row[0]})
MERGE (a)-[:%s]->(b)`, t.label, t.owner, t.linkType), byGrid, links},
	}
}

// attachmentSteps set the properties that putting a node leaves alone.
func attachmentSteps(c *store.Changes, unwritten unwrittenTerms) []step {
	set := func(kind domain.Kind, property string, rows []row) step {
		return step{"set " + property, fmt.Sprintf(`MATCH (n:%s {key: row[0]}) SET n.%s = row[1]`, kind, property), byNode, rows}
	}
	steps := []step{
		set(domain.KindPerson, "maids", domain.Map(c.Maids, func(m store.PersonMaids) row { return nodeRow(m.Person, textsOrNull(m.Maids)) })),
		set(domain.KindStory, "ambiguities", domain.Map(c.Ambiguities, func(a store.StoryAmbiguities) row {
			return nodeRow(a.Story, jsonOrNull(a.Ambiguities))
		})),
	}
	rest := slices.SortedFunc(maps.Values(unwritten), func(a, b store.Terms) int { return a.Node.Compare(b.Node) })
	for kind, terms := range groupBy(rest, func(t store.Terms) domain.Kind { return t.Node.Kind }) {
		steps = append(steps, set(kind, "terms", domain.Map(terms, func(t store.Terms) row { return nodeRow(t.Node.Key, termsProperty(t)) })))
	}
	return steps
}

const removeNodes = `MATCH (n:%s {key: row[0]})
WITH n, COLLECT { MATCH (n)-[:HAS_HASHTAG|IN_INDUSTRY|HAS_PRODUCT|HAD_PRODUCT|USES|HAS_SKILL|ABOUT]->(target) RETURN target } AS targets
DETACH DELETE n
WITH targets UNWIND targets AS target` + pruneTargets

func removalSteps(c *store.Changes) []step {
	var steps []step
	for _, kind := range linkedKinds {
		steps = append(steps, step{"remove " + string(kind), fmt.Sprintf(removeNodes, kind), serially, keyRows(domain.KeysOf(kind, c.RemoveNodes))})
	}
	return steps
}

// groupBy yields the items of each key, in the order of the keys.
func groupBy[T any, K cmp.Ordered](items []T, key func(T) K) iter.Seq2[K, []T] {
	groups := map[K][]T{}
	for _, item := range items {
		groups[key(item)] = append(groups[key(item)], item)
	}
	return func(yield func(K, []T) bool) {
		for _, k := range slices.Sorted(maps.Keys(groups)) {
			if !yield(k, groups[k]) {
				return
			}
		}
	}
}
