package storetest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

func sizedIDs(sizes []store.Sized) []domain.ID {
	return domain.Map(sizes, func(node store.Sized) domain.ID { return node.ID })
}

func testSizes(t *testing.T, f *fixture) {
	const length = 10_000
	long := strings.Repeat("x", length)
	span := domain.TextSpan{Field: domain.FieldBody, Text: long}
	f.apply(t, &store.Changes{
		Companies: []*domain.Company{{Naming: named("a"), Description: long}, {Naming: domain.Naming{Key: "b", Name: "B", Aliases: []string{long}}}},
		People:    []*domain.Person{{Naming: named("a"), Skills: []string{"go", "chess"}}, {Naming: domain.Naming{Key: "b", Name: long}}},
		Ministers: []*domain.Minister{{Naming: domain.Naming{Key: "a"}}},
		Stories:   append(stories("b", "c", "😀", "\uffff"), &domain.Article{Story: domain.Story{Key: "a"}, Body: long}),
		StoryLinks: []domain.StoryLink{
			{Story: "b", Entity: companyID("a"), Spans: []domain.TextSpan{span}},
			{Story: "b", Entity: personID("a"), Spans: []domain.TextSpan{span}, Verdict: domain.VerdictBlocked},
		},
		Ambiguities: []store.StoryAmbiguities{{Story: "c", Ambiguities: []domain.Ambiguity{{Span: span, Candidates: []domain.ID{personID("a")}}}}},
		Terms:       []store.Terms{{Node: companyID("a"), Terms: []string{"t"}}},
	})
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
	page, err := f.Sizes(t.Context(), domain.KindStory, among, domain.Window{First: 2, After: &domain.Position{Key: "a"}})
	require.NoError(t, err)
	assert.Equal(t, []domain.ID{storyID("c"), storyID("\uffff")}, sizedIDs(page.Items))
	assert.True(t, page.More)
	yields(t, []store.Sized{{ID: companyID("a"), Bytes: length + len(named("a").Name)}})(f.MatchSizes(t.Context(), []string{"t"}, 1))
}
