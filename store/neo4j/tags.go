package neo4j

import (
	"context"
	"fmt"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// A tag is a node that indexes the folded items in a list of its owners', and lives as long as it has a link.
type tag struct {
	list     *kinds.Field
	linkType string
	label    domain.Kind
}

var tags = map[*kinds.Kind]tag{
	kinds.People:  {kinds.People.Field("skills"), "HAS_SKILL", "Skill"},
	kinds.Stories: {kinds.Stories.Field("topics"), "ABOUT", "Topic"},
}

// Labels implements store.Finder.
func (s *Store) Labels(ctx context.Context, field *kinds.Field) ([]string, error) {
	t := tags[field.Kind]
	if t.list != field {
		return nil, fmt.Errorf("the Neo4j store has no index of %s", field.Name)
	}
	page, err := prefixed(ctx, s, t.label, "", `[n.key]`, domain.Everything, func(row list) string { return row.key(0) })
	return page.Items, err
}

// tagSteps leave each changed node linked to the tags of its list, and a removed one to none.
func tagSteps(kind *kinds.Kind, changes []store.Change) []step {
	t, tagged := tags[kind]
	if !tagged {
		return nil
	}
	var kept, links []row
	var all []string
	for _, c := range changes {
		var items []string
		if c.After != nil {
			items, _ = t.list.Get(c.After).([]string)
		}
		keys := domain.Distinct(domain.Map(items, t.list.Fold))
		if c.Before != nil {
			kept = append(kept, nodeRow(c.Key, escapeAll(keys)))
		}
		for _, key := range keys {
			links = append(links, linkRow(c.Key, key))
		}
		all = append(all, keys...)
	}
	return []step{
		{"unlink " + string(t.label), fmt.Sprintf(`MATCH (n:%s {key: row[0]})
CALL (n, row) { MATCH (n)-[r:%s]->(target) WHERE NOT target.key IN row[1] RETURN r, target }
DELETE r
WITH DISTINCT target WHERE NOT EXISTS { (target)<--() }
DELETE target`, kind.Name, t.linkType), serially, kept},
		{"put " + string(t.label), fmt.Sprintf(`MERGE (:%s {key: row[0]})`, t.label), byNode, keyRows(domain.Distinct(all))},
		{"link " + string(t.label), fmt.Sprintf(`MATCH (b:%s {key: row[1]})
MERGE (a:%s {key: row[0]})
MERGE (a)-[:%s]->(b)`, t.label, kind.Name, t.linkType), byGrid, links},
	}
}
