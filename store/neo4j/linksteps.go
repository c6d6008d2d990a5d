package neo4j

import (
	"context"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// matchEnds binds a and b to a linkRow's nodes, and drops the row if either is missing.
func matchEnds(from, to domain.Kind) string {
	return fmt.Sprintf("MATCH (a:%s {key: row[0]})\nMATCH (b:%s {key: row[1]})\n", from, to)
}

// matchEndsUnlocked is matchEnds by ranges, which lock no index entry. Neo4j can give a node's key and an
// equal key of a relationship one lock, so a writer that looked up the first would block one that creates the second.
func matchEndsUnlocked(from, to domain.Kind) string {
	return fmt.Sprintf("MATCH (a:%s WHERE row[0] <= a.key <= row[0])\nMATCH (b:%s WHERE row[1] <= b.key <= row[1])\n", from, to)
}

// replaceLink puts a link of one type in the place of any of its rival type.
func replaceLink(linkType, rival string) string {
	return fmt.Sprintf("CALL (a, b) { MATCH (a)-[old:%s]->(b) DELETE old }\nMERGE (a)-[r:%s]->(b)", rival, linkType)
}

// A keyedLink is a type of relationship with a key of its own, of which one pair may have several.
type keyedLink struct {
	linkType string
	from, to domain.Kind
	schedule schedule
}

var (
	workedAt   = keyedLink{"WORKED_AT", domain.KindPerson, domain.KindCompany, byGrid}
	investedIn = keyedLink{"INVESTED_IN", domain.KindCompany, domain.KindCompany, byTournament}
)

// freshLinks holds the keys, by type of relationship, that are known not to be stored.
type freshLinks map[string]map[string]bool

func (s *Store) freshLinks(ctx context.Context, c *store.Changes) (freshLinks, error) {
	fresh := freshLinks{}
	for linkType, keys := range map[string][]string{
		workedAt.linkType:   domain.Map(c.Employments, func(e *domain.Employment) string { return e.Key }),
		investedIn.linkType: domain.Map(c.Investments, func(i *domain.Investment) string { return i.Key }),
	} {
		absent, err := spread(s, keys, func(some []string) ([]bool, error) {
			return each(ctx, s, "fresh links", keyedLinks(linkType, some), `[r IS NULL]`, nil, func(row list) bool { return row.flag(0) })
		})
		if err != nil {
			return nil, err
		}
		fresh[linkType] = make(map[string]bool, len(keys))
		for i, key := range keys {
			fresh[linkType][key] = absent[i]
		}
	}
	return fresh, nil
}

// putKeyed creates the fresh links concurrently. The others may have to leave nodes that their rows do not name.
func putKeyed[T any](l keyedLink, links []T, fresh freshLinks, describe func(T) (key string, r row)) []step {
	create := step{name: "create " + l.linkType, schedule: l.schedule, cypher: matchEndsUnlocked(l.from, l.to) + fmt.Sprintf(`CREATE (a)-[r:%s]->(b) SET r = row[2]`, l.linkType)}
	put := step{name: "put " + l.linkType, schedule: serially, cypher: matchEnds(l.from, l.to) + fmt.Sprintf(`WITH a, b, row[2] AS properties, row[2].key AS key
CALL (a, b, key) { %s WHERE from <> a OR to <> b DELETE r }
MERGE (a)-[r:%s {key: key}]->(b) SET r = properties`, seekLink(l.linkType, "key"), l.linkType)}
	for _, link := range links {
		if key, r := describe(link); fresh[l.linkType][key] {
			create.rows = append(create.rows, r)
		} else {
			put.rows = append(put.rows, r)
		}
	}
	return []step{create, put}
}

func (l keyedLink) remove(keys []string) step {
	return step{"remove " + l.linkType, seekLink(l.linkType, "row[0]") + ` DELETE r`, serially, keyRows(keys)}
}

func linkSteps(c *store.Changes, fresh freshLinks) []step {
	competitions := matchEnds(domain.KindCompany, domain.KindCompany) + `MERGE (a)-[:COMPETES_WITH]->(b)`
	return slices.Concat(
		traitSteps(c.TraitLinks),
		putKeyed(workedAt, c.Employments, fresh, func(e *domain.Employment) (string, row) {
			return e.Key, linkRow(e.Person, e.Company, employmentProperties(e))
		}),
		putKeyed(investedIn, c.Investments, fresh, func(i *domain.Investment) (string, row) {
			return i.Key, linkRow(i.Investor, i.Company, investmentProperties(i))
		}),
		[]step{{"link competitors", competitions, byTournament, domain.Map(c.Competitions, competitionRow)}},
		storyLinkSteps(c.StoryLinks),
	)
}

func competitionRow(c domain.Competition) row { return linkRow(c.Company, c.Competitor) }

func traitRow(l domain.TraitLink) row { return linkRow(l.Company, l.Trait.Key) }

func traitKind(l domain.TraitLink) domain.Kind { return l.Trait.Kind }

func entityKind(l domain.StoryLink) domain.Kind { return l.Entity.Kind }

// putTraits names a new trait after the first of its links whose company exists.
const putTraits = `CALL (row) { UNWIND row[1] AS link MATCH (:Company {key: link[0]}) RETURN link[1] AS name LIMIT 1 }
MERGE (n:%s {key: row[0]}) ON CREATE SET n.name = name`

func traitSteps(all []domain.TraitLink) []step {
	var steps []step
	for kind, links := range groupBy(all, traitKind) {
		var traits, present, former []row
		for key, namers := range groupBy(links, func(l domain.TraitLink) string { return l.Trait.Key }) {
			traits = append(traits, nodeRow(key, domain.Map(namers, func(l domain.TraitLink) any { return []string{escape(l.Company), l.Trait.Name} })))
		}
		for _, link := range links {
			if link.Former {
				former = append(former, traitRow(link))
			} else {
				present = append(present, traitRow(link))
			}
		}
		ends, link := matchEnds(domain.KindCompany, kind), fmt.Sprintf(`MERGE (a)-[:%s]->(b)`, traitTypes[kind])
		if kind == domain.KindProduct {
			link = replaceLink(traitTypes[kind], formerProductType)
		}
		steps = append(steps,
			step{"put " + string(kind), fmt.Sprintf(putTraits, kind), byNode, traits},
			step{"link " + string(kind), ends + link, byGrid, present},
			step{"archive " + string(kind), ends + replaceLink(formerProductType, traitTypes[kind]), byGrid, former},
		)
	}
	return steps
}

func storyLinkSteps(all []domain.StoryLink) []step {
	var steps []step
	for kind, links := range groupBy(all, entityKind) {
		var mentions, blocked []row
		for _, link := range links {
			if r := linkRow(link.Story, link.Entity.Key, storyLinkProperties(link)); link.Mentions() {
				mentions = append(mentions, r)
			} else if !link.Empty() {
				blocked = append(blocked, r)
			}
		}
		ends := matchEnds(domain.KindStory, kind)
		steps = append(steps,
			step{"link mentions", ends + replaceLink("MENTIONS", "BLOCKED") + ` SET r = row[2]`, byGrid, mentions},
			step{"block mentions", ends + replaceLink("BLOCKED", "MENTIONS") + ` SET r = row[2]`, byGrid, blocked},
		)
	}
	return steps
}

// unlinkSteps run serially: deleting a relationship also locks its neighbours in both nodes' chains.
func unlinkSteps(c *store.Changes) []step {
	unlink := func(from domain.Kind, types string, to domain.Kind) string {
		return matchEnds(from, to) + `CALL (a, b) { MATCH (a)-[r:` + types + `]->(b) DELETE r }`
	}
	steps := []step{
		workedAt.remove(c.RemoveEmployments),
		investedIn.remove(c.RemoveInvestments),
		{"unlink competitors", unlink(domain.KindCompany, "COMPETES_WITH", domain.KindCompany), serially, domain.Map(c.RemoveCompetitions, competitionRow)},
	}
	for kind, links := range groupBy(c.RemoveTraitLinks, traitKind) {
		cypher := unlink(domain.KindCompany, linkTypes(kind), kind) + "\nWITH b AS target" + pruneTargets
		steps = append(steps, step{"unlink " + string(kind), cypher, serially, domain.Map(links, traitRow)})
	}
	emptied := slices.DeleteFunc(slices.Clone(c.StoryLinks), func(l domain.StoryLink) bool { return !l.Empty() })
	for kind, links := range groupBy(emptied, entityKind) {
		rows := domain.Map(links, func(l domain.StoryLink) row { return linkRow(l.Story, l.Entity.Key) })
		steps = append(steps, step{"unlink mentions", unlink(domain.KindStory, "MENTIONS|BLOCKED", kind), serially, rows})
	}
	return steps
}
