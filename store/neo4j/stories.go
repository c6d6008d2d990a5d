package neo4j

import (
	"context"
	"slices"
	"time"

	"interlock/domain"
)

// newestFirst takes the year 0, which no story can have, for an unknown date.
var newestFirst = latestFirst("n", `coalesce(n.published, datetime('0000-01-01T00:00Z'))`, func(after *domain.Position) any {
	switch {
	case after == nil:
		return time.Date(10000, 1, 1, 0, 0, 0, 0, zeroOffset)
	case after.Time == nil:
		return time.Date(0, 1, 1, 0, 0, 0, 0, zeroOffset)
	default:
		return instant(after.Time)
	}
})

func storyListing(name, match string, filter domain.StoryFilter) listing[*domain.Story] {
	conditions := storyConditions("n", filter)
	return listing[*domain.Story]{
		name: name, match: match + where(conditions.checks()...), params: conditions.params(),
		order: newestFirst, columns: storyColumns, decode: decodeStory,
	}
}

// StoriesMentioning implements store.LinkReader.
func (s *Store) StoriesMentioning(ctx context.Context, entities []domain.ID, filter domain.StoryFilter, window domain.Window) ([]domain.Page[*domain.Story], error) {
	return storyListing("stories mentioning", `MATCH (owner)<-[:MENTIONS]-(n)`, filter).pages(ctx, s, identified(domain.EntityKinds, entities), window)
}

// SharedStories implements store.Traverser, starting from the less mentioned of each pair.
func (s *Store) SharedStories(ctx context.Context, pairs [][2]domain.ID, filter domain.StoryFilter, first int) ([][]*domain.Story, error) {
	of := owners{
		keys: domain.Map(pairs, func(pair [2]domain.ID) any { return domain.Map(pair[:], idParam) }),
		lookup: "WITH key[0] AS one, key[1] AS two\n" +
			lookupID(domain.EntityKinds, "one", "a") + "\n" + lookupID(domain.EntityKinds, "two", "b") + `
WITH a, b, COUNT { (a)<-[:MENTIONS]-() } <= COUNT { (b)<-[:MENTIONS]-() } AS inOrder
WITH CASE WHEN inOrder THEN a ELSE b END AS owner, CASE WHEN inOrder THEN b ELSE a END AS other`,
	}
	match := `MATCH (owner)<-[:MENTIONS]-(n) WHERE EXISTS { (n)-[:MENTIONS]->(other) } WITH n`
	pages, err := storyListing("shared stories", match, filter).pages(ctx, s, of, domain.Window{First: first})
	return domain.Map(pages, func(page domain.Page[*domain.Story]) []*domain.Story { return page.Items }), err
}

// StoryLinks implements store.LinkReader.
func (s *Store) StoryLinks(ctx context.Context, stories []string) ([][]domain.StoryLink, error) {
	subquery := `MATCH (owner)-[r:MENTIONS|BLOCKED]->(entity) WITH owner AS story, r, entity RETURN ` + storyLinkColumns
	lists, err := eachList(ctx, s, "story links", keyed(domain.KindStory, stories), subquery, nil, decodeStoryLink)
	for _, links := range lists {
		slices.SortFunc(links, func(a, b domain.StoryLink) int { return a.Entity.Compare(b.Entity) })
	}
	return lists, err
}

// SyncedLinks implements store.LinkReader.
func (s *Store) SyncedLinks(ctx context.Context, entity domain.ID) ([]domain.StoryLink, error) {
	subquery := `MATCH (owner)<-[r:MENTIONS|BLOCKED]-(story) WHERE r.synced WITH story, r, owner AS entity ORDER BY story.key RETURN ` + storyLinkColumns
	lists, err := eachList(ctx, s, "synced links", identified(domain.EntityKinds, []domain.ID{entity}), subquery, nil, decodeStoryLink)
	if err != nil {
		return nil, err
	}
	return lists[0], nil
}

// Ambiguities implements store.LinkReader.
func (s *Store) Ambiguities(ctx context.Context, stories []string) ([][]domain.Ambiguity, error) {
	of := keyed(domain.KindStory, stories)
	of.lookup += " WITH owner AS n"
	return each(ctx, s, "ambiguities", of, `[`+ambiguitiesColumn+`]`, nil, func(row list) []domain.Ambiguity {
		return fromJSON[domain.Ambiguity](row, 0)
	})
}
