package resolvers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/mentions"
	"interlock/store/testdb"
)

const credit = "<p>Rain fell. <b>Ann Roe</b> told the Daily Post &amp; left.</p><p>Sun came.</p>"

// credited stores some stories in which ann speaks to a publisher.
func credited(a *api, count int) {
	records := []kinds.Record{&kinds.Person{Naming: kinds.Naming{Key: "ann", Name: "Ann Roe"}}, &kinds.Company{Naming: kinds.Naming{Key: "post", Name: "Daily Post"}}}
	results := map[string]mentions.Result{}
	for i := range count {
		key := fmt.Sprint("s", i)
		records = append(records, &kinds.Story{Key: key, Title: "Roe leaves", Body: credit, Topics: []string{"Weather"}})
		results[key] = mentions.Result{
			Mentions: []mentions.Mention{
				{Entity: id("Company:post"), Spans: inBody(credit, "Daily Post"), Confidence: 0.97, Cited: true},
				{Entity: id("Person:ann"), Spans: append([]domain.TextSpan{{Field: domain.FieldTitle, End: 3, Text: "Roe"}}, inBody(credit, "Ann Roe")...), Confidence: 0.8},
			},
			Ambiguities: []domain.Ambiguity{{Span: inBody(credit, "Sun")[0], Crowded: true}},
			Suggestions: []domain.Suggestion{{Entity: id("Person:ann"), Confidence: 0.3, Spans: inBody(credit, "Rain")}},
			Unknown:     []string{"Roe " + key, "Sun"},
		}
	}
	testdb.Put(a.t, a.store, records...)
	a.found(results)
}

func TestAMentionShowsItsConfidenceAndSentences(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		credited(a, 1)
		const query, sentence = `{ story(key: "s0") { mentions { edges { origin confidence cited spans { sentence } } } } }`, `{"sentence": "Ann Roe told the Daily Post & left."}`
		a.expect(query, `{"story": {"mentions": {"edges": [
			{"origin": "TEXT", "confidence": 0.97, "cited": true, "spans": [`+sentence+`]},
			{"origin": "TEXT", "confidence": 0.8, "cited": false, "spans": [{"sentence": "Roe leaves"}, `+sentence+`]}]}}}`)
		a.expect(`{ story(key: "s0") { ambiguousMentions { span { sentence } } } }`, `{"story": {"ambiguousMentions": [{"span": {"sentence": "Sun came."}}]}}`)

		// The spans are stale until the story is linked again.
		a.data(`mutation { upsertStories(inputs: [{key: "s0", title: null, body: "é"}]) { key } }`, nil)
		a.data(query, nil)

		a.limits.ResponseBytes = 5
		a.refuse(query, domain.CodeLimitExceeded, "max-response-bytes")
	})
}

func TestWalksPassOverACitedPublisher(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		credited(a, 2)
		const query = `query($filter: StoryFilter) {
			person(key: "ann") { connectionsThroughStories(filter: $filter) { totalCount edges { storyCount stories { key } } } }
			company(key: "post") { stories(filter: $filter) { totalCount } }
			path(from: "Story:s0", to: "Company:post", filter: {stories: $filter}) { steps { confidence cited spans { sentence } } }
		}`
		answer := func(connections, path string) string {
			return `{"person": {"connectionsThroughStories": ` + connections + `}, "company": {"stories": {"totalCount": 2}}, "path": ` + path + `}`
		}
		const spans = `"spans": [{"sentence": "Ann Roe told the Daily Post & left."}]`
		require.JSONEq(t, answer(`{"totalCount": 0, "edges": []}`, `null`), a.data(query, nil))
		require.JSONEq(t, answer(`{"totalCount": 1, "edges": [{"storyCount": 2, "stories": [{"key": "s0"}, {"key": "s1"}]}]}`, `{"steps": [{"confidence": 0.97, "cited": true, `+spans+`}]}`),
			a.data(query, vars{"filter": vars{"includeCited": true, "topics": []any{"weather"}}}))
		a.expect(`{ path(from: "Story:s0", to: "Person:ann", filter: {stories: {topics: ["sport"]}}) { steps { kind } } }`, `{"path": null}`)

		_, err := edit.New(a.store, a.limits, func() {}).Sync(t.Context(), edit.Relation{Node: id("Story:s0"), RelatedKind: domain.KindCompany, Related: []string{"post"}})
		require.NoError(t, err)
		require.JSONEq(t, answer(`{"totalCount": 1, "edges": [{"storyCount": 1, "stories": [{"key": "s0"}]}]}`, `{"steps": [{"confidence": 1, "cited": false, `+spans+`}]}`), a.data(query, nil))
	})
}

func TestUnknownNamesWithTheirStoriesAndCandidates(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(`mutation {
			upsertCompanies(inputs: [{key: "kestwick", name: "Kestwick Marine Engines"}, {key: "lone", name: "Lone Ltd"}]) { key }
			upsertPeople(inputs: [{key: "zed", name: "Zed Pike"}]) { key }
			upsertStories(inputs: [{key: "a", published: "2020-01-01"}, {key: "b", published: "2022-01-01"}, {key: "c"}]) { key }
		}`, nil)
		a.found(map[string]mentions.Result{
			"a": {Unknown: []string{"Kestwick Marine", "Zed Orr"}}, "b": {Unknown: []string{"KESTWICK MARINE", "Lone Name"}}, "c": {Unknown: []string{"Kestwick Marine", "Zed Orr"}},
		})
		a.expect(`{ unknownNames { totalCount nodes { text storyCount stories(first: 2) { key } candidates { node { id } } } } }`,
			`{"unknownNames": {"totalCount": 2, "nodes": [
				{"text": "Kestwick Marine", "storyCount": 3, "stories": [{"key": "b"}, {"key": "a"}], "candidates": [{"node": {"id": "Company:kestwick"}}]},
				{"text": "Zed Orr", "storyCount": 2, "stories": [{"key": "a"}, {"key": "c"}], "candidates": []}]}}`)
		cursor := decode[struct {
			UnknownNames struct{ Edges []struct{ Cursor string } }
		}](a, `{ unknownNames(first: 2) { edges { cursor } } }`, nil).UnknownNames.Edges[1].Cursor
		a.expect(`{ unknownNames(minStories: 1, after: "`+cursor+`") { totalCount nodes { text candidates { node { key } } } } }`,
			`{"unknownNames": {"totalCount": 3, "nodes": [{"text": "Lone Name", "candidates": [{"node": {"key": "lone"}}]}]}}`)
		a.refuse(`{ unknownNames(minStories: -1) { totalCount } }`, domain.CodeBadInput, "minStories")
	})
}
