package storetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

// testLongValues reads every value that may be long, beside short ones, and one of them in several places.
func testLongValues(t *testing.T, f *fixture) {
	const odd = "long \uFFFD"
	text, list := strings.Repeat("é🙂 ", 400_000), numbered(strings.Repeat("ü", 900), 30)
	span := domain.TextSpan{Field: domain.FieldBody, End: 2, Text: "é🙂"}
	long := kinds.Naming{Key: odd, Name: "Long", Aliases: list}
	nodes := append(companies("short"), &kinds.Company{Naming: long, Description: text}, &kinds.Person{Naming: long, Skills: list[1:]}, &kinds.Minister{Naming: long})
	news := append(stories("short"), &kinds.Story{Key: odd, Topics: list, Body: text})
	for _, key := range numbered("more", 4) {
		news = append(news, &kinds.Story{Key: key, Body: key + text})
	}
	links := records{
		&kinds.StoryLink{Story: odd, Entity: companyID(odd), Spans: slices.Repeat([]domain.TextSpan{span}, 1000)},
		&kinds.StoryLink{Story: odd, Entity: personID(odd), Spans: slices.Repeat([]domain.TextSpan{span}, 2000), Verdict: domain.VerdictBlocked},
	}
	doubts := &kinds.StoryDoubts{Story: odd, Ambiguities: slices.Repeat([]domain.Ambiguity{{Span: span, Candidates: []domain.ID{personID(odd)}}}, 500)}
	both := []string{"short", odd}
	f.put(t, nodes, people("short"), news, jobs(odd, both...), links, records{doubts})
	ctx, meter := domain.WithMeter(t.Context(), domain.DefaultLimits())

	nodes = append(nodes, &kinds.Story{Key: odd, Topics: list})
	yields(t, nodes)(f.Nodes(ctx, domain.Map(nodes, idOf)))
	yields(t, news)(f.Records(ctx, kinds.Stories, domain.Map(news, kinds.KeyOf)))
	require.Greater(t, meter.Bytes(), 6*len(text), "text is charged by its bytes")
	require.Less(t, meter.Bytes(), 7*len(text), "and only once")

	employers := store.Hop{Link: kinds.Employments, To: kinds.Companies, Nodes: true}
	yields(t, []records{nodes[1:2], nodes[1:2]})(store.Follow[kinds.Record](ctx, f, employers, domain.IDs(domain.KindPerson, both)))
	yields(t, []records{nil, links})(store.Follow[kinds.Record](ctx, f, store.Hop{Link: kinds.StoryLinks}, domain.IDs(domain.KindStory, both)))
	yields(t, records{nil, doubts})(f.Records(ctx, kinds.Doubts, both))
	colleagues := must(f.Colleagues(ctx, []string{"short"}, store.ColleagueQuery{Depth: 1}, domain.Everything))
	require.Equal(t, nodes[2], colleagues[0].Items[0].Person)
}

func sizedIDs(sizes []store.Sized) []domain.ID {
	return domain.Map(sizes, func(node store.Sized) domain.ID { return node.ID })
}

func testSizes(t *testing.T, f *fixture) {
	const length = 10_000
	long := strings.Repeat("x", length)
	span := domain.TextSpan{Field: domain.FieldBody, Text: long}
	f.apply(t, model.Edits{Terms: []store.Terms{{Node: companyID("a"), Terms: []string{"t"}}}, Put: append(stories("b", "c", "😀", "\uffff"),
		&kinds.Company{Naming: named("a"), Description: long}, &kinds.Company{Naming: kinds.Naming{Key: "b", Name: "B", Aliases: []string{long}}},
		&kinds.Person{Naming: named("a"), Skills: []string{"go", "chess"}}, &kinds.Person{Naming: kinds.Naming{Key: "b", Name: long}},
		&kinds.Minister{Naming: kinds.Naming{Key: "a"}}, &kinds.Story{Key: "a", Body: long},
		&kinds.StoryLink{Story: "b", Entity: companyID("a"), Spans: []domain.TextSpan{span}},
		&kinds.StoryLink{Story: "b", Entity: personID("a"), Spans: []domain.TextSpan{span}, Verdict: domain.VerdictBlocked},
		&kinds.StoryDoubts{Story: "c", Ambiguities: []domain.Ambiguity{{Span: span, Candidates: []domain.ID{personID("a")}}}},
	)})
	// longTexts says how many of them each node holds, in the order of their keys.
	for kind, longTexts := range map[domain.Kind][]int{
		domain.KindCompany: {1, 1}, domain.KindPerson: {0, 1}, domain.KindMinister: {0}, domain.KindStory: {1, 2, 1, 0, 0},
	} {
		var found []int
		require.NoError(t, store.WalkSizes(t.Context(), f, kind, nil, 2, func(page []store.Sized) error {
			found = append(found, domain.Map(page, func(node store.Sized) int { return node.Bytes / length })...)
			return nil
		}))
		assert.Equal(t, longTexts, found, kind)
	}

	among := []string{"😀", "c", unknown, "\uffff", "a", "c"}
	page := must(f.Sizes(t.Context(), domain.KindStory, among, domain.Window{First: 2, After: &domain.Position{Key: "a"}}))
	assert.Equal(t, []domain.ID{storyID("c"), storyID("\uffff")}, sizedIDs(page.Items))
	assert.True(t, page.More)
	yields(t, []store.Sized{{ID: companyID("a"), Bytes: length + len(named("a").Name)}})(f.MatchSizes(t.Context(), []string{"t"}, 1))
}
