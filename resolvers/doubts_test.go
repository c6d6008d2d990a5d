package resolvers_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/mentions"
)

func TestCrowdedNameIsSettledByPinningABearer(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		people := []any{vars{"key": "other", "name": "Ned Pike"}}
		for i := range domain.MaxCandidates + 1 {
			people = append(people, vars{"key": strconv.Itoa(i), "name": "Orla Venn"})
		}
		a.data(`mutation($v: [PersonInput!]!) { upsertPeople(inputs: $v) { key } upsertStories(inputs: [{key: "s", body: "Orla Venn spoke."}]) { key } }`, vars{"v": people})
		a.settle()
		a.expect(`mutation { setMention(story: "s", entity: "Person:other", verdict: PINNED) { ambiguousMentions { span { text } crowded candidates { id } } } }`,
			`{"setMention": {"ambiguousMentions": [{"span": {"text": "Orla Venn"}, "crowded": true, "candidates": []}]}}`)
		a.expect(`mutation { setMention(story: "s", entity: "Person:7", verdict: PINNED) { ambiguousMentions { crowded } } }`,
			`{"setMention": {"ambiguousMentions": []}}`)
	})
}

// doubtful gives each of three stories, which name nobody, an ambiguity between ann and bo, and suggestions of cy and acme.
func doubtful(a *api) {
	const body = "Nothing new. Then someone spoke."
	a.data(`mutation {
		upsertPeople(inputs: [{key: "ann", name: "Ann Roe"}, {key: "bo", name: "Ann Roe"}, {key: "cy", name: "Cy Dunn"}]) { key }
		upsertCompanies(inputs: [{key: "acme", name: "Acme Pumps"}]) { key }
		upsertStories(inputs: [{key: "old", published: "2020-01-01", body: "`+body+`"}, {key: "new", published: "2024-01-01", body: "`+body+`"},
			{key: "undated", body: "`+body+`"}, {key: "clear", published: "2025-01-01", body: "`+body+`"}]) { key }
	}`, nil)
	spans := inBody(body, "someone")
	result := mentions.Result{
		Ambiguities: []domain.Ambiguity{{Span: spans[0], Candidates: []domain.ID{id("Person:ann"), id("Person:bo")}}},
		Suggestions: []domain.Suggestion{{Entity: id("Person:cy"), Confidence: 0.45, Spans: spans}, {Entity: id("Company:acme"), Confidence: 0.2, Spans: spans}},
	}
	a.found(map[string]mentions.Result{"old": result, "new": result, "undated": result, "clear": {Unknown: []string{"Nothing"}}})
}

func (a *api) toReview(want ...string) {
	a.t.Helper()
	var keys []string
	for after, more := any(nil), true; more; {
		page := decode[struct {
			StoriesToReview struct {
				Nodes      []struct{ Key string }
				TotalCount int
				PageInfo   struct {
					HasNextPage bool
					EndCursor   string
				}
			}
		}](a, `query($after: String) { storiesToReview(first: 2, after: $after) { nodes { key } totalCount pageInfo { hasNextPage endCursor } } }`, vars{"after": after}).StoriesToReview
		require.Equal(a.t, len(want), page.TotalCount)
		for _, story := range page.Nodes {
			keys = append(keys, story.Key)
		}
		after, more = page.PageInfo.EndCursor, page.PageInfo.HasNextPage
	}
	require.Equal(a.t, want, keys)
}

func TestAStoryIsToReviewUntilAllIsJudged(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		doubtful(a)
		judge := func(entity, verdict string) {
			a.data(`mutation { setMention(story: "old", entity: "`+entity+`", verdict: `+verdict+`) { key } }`, nil)
		}
		sync := func(stories ...string) {
			_, err := edit.New(a.store, a.limits, func() {}).Sync(t.Context(), edit.Relation{Node: id("Company:acme"), RelatedKind: domain.KindStory, Related: stories})
			require.NoError(t, err)
		}
		judge("Person:ann", "BLOCKED")
		judge("Person:bo", "BLOCKED")
		judge("Person:cy", "BLOCKED")
		a.toReview("new", "old", "undated")
		sync("old")
		a.toReview("new", "undated")
		a.expect(`{ story(key: "old") { suggestedMentions { confidence } ambiguousMentions { crowded } } }`, `{"story": {"suggestedMentions": [], "ambiguousMentions": []}}`)
		judge("Person:cy", "AUTOMATIC")
		a.toReview("new", "old", "undated")
		judge("Person:cy", "BLOCKED")
		a.toReview("new", "undated")
		sync()
		a.toReview("new", "old", "undated")
		a.data(`mutation { deleteNodes(ids: ["Story:new"]) }`, nil)
		a.toReview("old", "undated")
	})
}

func TestSuggestionsLinkNothing(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		doubtful(a)
		a.expect(`{ status { mentions } story(key: "new") { mentions { totalCount } blockedMentions { id } suggestedMentions { node { id } confidence spans { start sentence } } } }`,
			`{"status": {"mentions": 0}, "story": {"mentions": {"totalCount": 0}, "blockedMentions": [], "suggestedMentions": [
				{"node": {"id": "Person:cy"}, "confidence": 0.45, "spans": [{"start": 18, "sentence": "Then someone spoke."}]},
				{"node": {"id": "Company:acme"}, "confidence": 0.2, "spans": [{"start": 18, "sentence": "Then someone spoke."}]}]}}`)
		a.data(`mutation { deleteNodes(ids: ["Person:cy"]) }`, nil)
		a.expect(`{ story(key: "new") { suggestedMentions { node { id } } } }`, `{"story": {"suggestedMentions": [{"node": {"id": "Company:acme"}}]}}`)
	})
}

func TestErasureTakesAKeyOutOfSuggestionsAtOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		const body = "Cy Dunn spoke."
		a.data(`mutation { upsertPeople(inputs: [{key: "cy", name: "Cy Dunn"}]) { key } upsertStories(inputs: [{key: "s", body: "`+body+`"}]) { key } }`, nil)
		a.found(map[string]mentions.Result{"s": {Suggestions: []domain.Suggestion{{Entity: id("Person:cy"), Confidence: 0.4, Spans: inBody(body, "Cy Dunn")}}}})
		a.toReview("s")
		a.data(`mutation { erasePerson(key: "cy") }`, nil)
		a.toReview()
		stored, err := a.store.Records(t.Context(), kinds.Doubts, []string{"s"})
		require.NoError(t, err)
		require.Nil(t, stored[0])
	})
}
