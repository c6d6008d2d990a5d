package storetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

// testLongValues reads every value that may be long, beside short ones, and one of them in several places.
func testLongValues(t *testing.T, f *fixture) {
	const odd = "long \uFFFD"
	text, list := strings.Repeat("é🙂 ", 400_000), numbered(strings.Repeat("ü", 900), 30)
	span := domain.TextSpan{Field: domain.FieldBody, End: 2, Text: "é🙂"}
	long := domain.Naming{Key: odd, Name: "Long", Aliases: list}
	c := &store.Changes{
		Companies:   append(companies("short"), &domain.Company{Naming: long, Description: text}),
		People:      append(people("short"), &domain.Person{Naming: long, Skills: list[1:]}),
		Ministers:   []*domain.Minister{{Naming: long}},
		Stories:     append(stories("short"), &domain.Article{Story: domain.Story{Key: odd, Topics: list}, Body: text}),
		Employments: []*domain.Employment{job("short", odd), job(odd, odd)},
		StoryLinks: []domain.StoryLink{
			{Story: odd, Entity: domain.ID{Kind: domain.KindCompany, Key: odd}, Spans: slices.Repeat([]domain.TextSpan{span}, 1000)},
			{Story: odd, Entity: personID(odd), Spans: slices.Repeat([]domain.TextSpan{span}, 2000), Verdict: domain.VerdictBlocked},
		},
		Ambiguities: []store.StoryAmbiguities{{Story: odd, Ambiguities: slices.Repeat([]domain.Ambiguity{{Span: span, Candidates: []domain.ID{personID(odd)}}}, 500)}},
	}
	for _, key := range numbered("more", 4) {
		c.Stories = append(c.Stories, &domain.Article{Story: domain.Story{Key: key}, Body: key + text})
	}
	f.apply(t, c)
	ctx, meter := domain.WithMeter(t.Context(), domain.DefaultLimits())

	nodes := []domain.Node{c.Companies[0], c.Companies[1], c.People[1], c.Ministers[0], &c.Stories[1].Story}
	yields(t, nodes)(f.Nodes(ctx, domain.Map(nodes, domain.Node.ID)))
	yields(t, c.Stories)(f.Articles(ctx, domain.Map(c.Stories, func(a *domain.Article) string { return a.Key })))
	require.Greater(t, meter.Bytes(), 6*len(text), "text is charged by its bytes")
	require.Less(t, meter.Bytes(), 7*len(text), "and only once")

	employers := domain.Page[*domain.Company]{Items: c.Companies[1:]}
	yields(t, []domain.Page[*domain.Company]{employers, employers})(f.Employers(ctx, []string{"short", odd}, nil, domain.Everything))
	yields(t, [][]domain.StoryLink{nil, c.StoryLinks})(f.StoryLinks(ctx, []string{"short", odd}))
	yields(t, [][]domain.Ambiguity{nil, c.Ambiguities[0].Ambiguities})(f.Ambiguities(ctx, []string{"short", odd}))
	colleagues, err := f.Colleagues(ctx, []string{"short"}, store.ColleagueQuery{Depth: 1}, domain.Everything)
	require.NoError(t, err)
	require.Equal(t, c.People[1], colleagues[0].Items[0].Person)
}
