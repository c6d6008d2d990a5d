package sqlite

import (
	"context"

	"interlock/domain"
)

// storyScope is a story filter and a window's start, bound as parameters.
type storyScope struct {
	least, most string
	// after is a pair of recency and key.
	after string
	// topics is "" if the filter has none.
	topics string
	dated  bool
}

func bindStoryScope(bound *params, filter domain.StoryFilter, after *domain.Position) storyScope {
	least, most := recencyRange(filter)
	recency, key := least, ""
	if after != nil && storyRecency(after.Time) >= least {
		recency, key = storyRecency(after.Time), after.Key
	}
	scope := storyScope{
		least: bound.bind(least), most: bound.bind(most),
		after: "(" + bound.bind(recency) + ", " + bound.bind(key) + ")",
		dated: filter.Since != nil || filter.Until != nil,
	}
	if len(filter.Topics) > 0 {
		scope.topics = valuesOf(bound.bind(list(filter.Topics)))
	}
	return scope
}

// inPeriod tests the recency of l.
func (s storyScope) inPeriod() string { return "l.recency BETWEEN " + s.least + " AND " + s.most }

// inWindow is inPeriod from the window's start, and is followed by the order.
func (s storyScope) inWindow(key string) string {
	return "(l.recency, " + key + ") > " + s.after + " AND l.recency <= " + s.most + " ORDER BY l.recency, " + key
}

// mentioning is a FROM clause for the links, as l, from stories on topic to an entity. A condition must follow.
func (s storyScope) mentioning(ref string) string {
	text := " FROM story_link l WHERE l.entity = " + ref + " AND l.mentions = 1 AND "
	if s.topics != "" {
		text += "EXISTS (SELECT 1 FROM story_topic t WHERE t.story = l.story AND +t.topic IN " + s.topics + ") AND "
	}
	return text
}

// ids selects the stories that pass the filter, some more than once.
func (s storyScope) ids() string {
	if s.topics == "" {
		return "SELECT l.id AS story FROM story l WHERE " + s.inPeriod()
	}
	return "SELECT l.story FROM story_topic l WHERE l.topic IN " + s.topics + " AND " + s.inPeriod()
}

func (r reader) FindStories(ctx context.Context, filter domain.StoryFilter, window domain.Window) (domain.Page[*domain.Story], error) {
	var bound params
	scope := bindStoryScope(&bound, filter, window.After)
	limit := bound.limit(window.First + 1)
	from := "story n WHERE n.id IN (SELECT l.id FROM story l WHERE " + scope.inWindow("l.key") + limit + ")"
	if scope.topics != "" {
		from = scope.topics + " v CROSS JOIN story n ON n.id IN (SELECT l.story FROM story_topic l WHERE l.topic = v.value AND " +
			scope.inWindow("l.story_key") + limit + ")"
	}
	total := counted(stories.table)
	if scope.dated || scope.topics != "" {
		total = "SELECT count(DISTINCT story) FROM (" + scope.ids() + ")"
	}
	text := "SELECT DISTINCT " + stories.columns + " FROM " + from + " ORDER BY n.recency, n.key" + limit
	return page(ctx, r, statement{"find-stories", text, bound}, stories.scan, total, window)
}

func (r reader) StoriesMentioning(ctx context.Context, entities []domain.ID, filter domain.StoryFilter, window domain.Window) ([]domain.Page[*domain.Story], error) {
	bound := args(list(entities))
	scope := bindStoryScope(&bound, filter, window.After)
	limit := bound.limit(window.First + 1)
	links := scope.mentioning(listedRef)
	return nested[*domain.Story]{
		name: "stories-mentioning", parents: " FROM json_each(?1) k ", count: len(entities), of: stories, args: bound, compare: compareStories,
		ids:   "SELECT l.story" + links + scope.inWindow("l.story_key") + limit,
		total: "SELECT count(*)" + links + scope.inPeriod(),
	}.pages(ctx, r, window)
}

// pairRefs are the refs for k in a list of pairs of ids.
var pairRefs = [2]string{refOf("$[0]"), refOf("$[1]")}

// SharedStories implements store.Traverser.
func (s *Store) SharedStories(ctx context.Context, pairs [][2]domain.ID, filter domain.StoryFilter, first int) ([][]*domain.Story, error) {
	bound := args(list(pairs))
	scope := bindStoryScope(&bound, filter, nil)
	limit := bound.limit(first)
	// Callers pair one entity with many, so the second of a pair is seldom the hub.
	text := "WITH pair (place, a, b) AS MATERIALIZED (SELECT k.key, " + pairRefs[0] + ", " + pairRefs[1] + " FROM json_each(?1) k) " +
		"SELECT place, " + stories.columns + " FROM pair CROSS JOIN story n ON n.id IN (SELECT l.story" + scope.mentioning("b") +
		"EXISTS (SELECT 1 FROM story_link o WHERE o.story = l.story AND o.entity = a AND +o.mentions) AND " +
		scope.inWindow("l.story_key") + limit + ")"
	return manyPerKey(ctx, s.reader, len(pairs), statement{"shared-stories", text, bound}, stories.scan, compareStories)
}

func (r reader) StoryLinks(ctx context.Context, keys []string) ([][]domain.StoryLink, error) {
	text := "SELECT k.key, " + storyLinks.columns + keyed("story", "p") + "CROSS JOIN story_link n ON n.story = p.id"
	return manyPerKey(ctx, r, len(keys), statement{"story-links", text, args(list(keys))}, storyLinks.scan,
		func(a, b domain.StoryLink) int { return a.Entity.Compare(b.Entity) })
}

func (r reader) SyncedLinks(ctx context.Context, entity domain.ID) ([]domain.StoryLink, error) {
	text := "SELECT " + storyLinks.columns + " FROM json_each(?1) k CROSS JOIN story_link n INDEXED BY story_link_synced ON n.entity = " +
		listedRef + " WHERE n.synced ORDER BY n.story_key"
	return all(ctx, r, statement{"synced-links", text, args(list([]domain.ID{entity}))}, storyLinks.scan)
}

func (r reader) Ambiguities(ctx context.Context, keys []string) ([][]domain.Ambiguity, error) {
	text := "SELECT k.key, a.ambiguities" + keyed("story", "p") + "CROSS JOIN story_ambiguities a ON a.story = p.id"
	return onePerKey(ctx, r, len(keys), statement{"ambiguities", text, args(list(keys))}, listColumn[domain.Ambiguity])
}
