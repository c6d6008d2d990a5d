package model

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

func TestASeedGivesOneSequence(t *testing.T) {
	sequence := func() *Graph {
		random := NewRandom(1, 30)
		g := New(random.Graph())
		for range 5 {
			g.Apply(random.Changes(g))
		}
		return g
	}
	require.Equal(t, sequence(), sequence())
}

// A comparison with the model proves little where the model's answers are empty or shallow.
func TestRandomGraphsHaveDeepAnswers(t *testing.T) {
	random := NewRandom(1, 48)
	g := New(random.Graph())
	assert.True(t, slices.ContainsFunc(Keys(g.People), func(key string) bool {
		found := g.Colleagues(key, store.ColleagueQuery{Depth: 4, SameTime: true, Today: Today})
		return len(found) > 0 && found[len(found)-1].Depth == 4
	}))
	assert.True(t, slices.ContainsFunc(g.Entities(), func(id domain.ID) bool {
		found := g.CoMentions(id, store.CoMentionQuery{Depth: 3})
		return len(found) > 0 && found[0].StoryCount > 1 && found[len(found)-1].Depth == 3
	}))
	for _, filter := range random.CompanyFilters(0) {
		passed := g.FindCompanies(store.CompanyScope{Filter: filter}, domain.CompanyOrder{})
		assert.NotEmpty(t, passed, "%+v", filter)
		assert.Less(t, len(passed), len(g.Companies), "%+v", filter)
	}
}

func TestChainsAreChecked(t *testing.T) {
	a, b := &domain.Person{Naming: domain.Naming{Key: "a"}}, &domain.Person{Naming: domain.Naming{Key: "b"}}
	acme, news := &domain.Company{Naming: domain.Naming{Key: "acme"}}, &domain.Article{Story: domain.Story{Key: "news"}}
	first := &domain.Employment{Key: "1", Person: "a", Company: "acme", Start: "2001"}
	second := &domain.Employment{Key: "2", Person: "b", Company: "acme", Start: "2002"}
	g := New(&store.Changes{
		People: []*domain.Person{a, b}, Companies: []*domain.Company{acme}, Stories: []*domain.Article{news},
		Employments: []*domain.Employment{first, second},
		StoryLinks: []domain.StoryLink{
			{Story: "news", Entity: a.ID(), Synced: true},
			{Story: "news", Entity: b.ID(), Synced: true},
			{Story: "news", Entity: acme.ID(), Synced: true, Verdict: domain.VerdictBlocked},
		},
	})

	colleague := store.Colleague{Person: b, Depth: 1, Via: []*domain.Employment{first, second}}
	assert.NoError(t, g.CheckColleague("a", store.ColleagueQuery{}, colleague))
	assert.Error(t, g.CheckColleague("b", store.ColleagueQuery{}, colleague))
	assert.Error(t, g.CheckColleague("a", store.ColleagueQuery{SameTime: true}, colleague))

	coMention := store.CoMention{Entity: b.ID(), Depth: 1, Via: []domain.ID{news.ID()}}
	assert.NoError(t, g.CheckCoMention(a.ID(), store.CoMentionQuery{}, coMention))
	assert.Error(t, g.CheckCoMention(acme.ID(), store.CoMentionQuery{}, coMention))

	path := []store.Step{
		{From: a.ID(), To: acme.ID(), Kind: domain.LinkEmployment, Employment: first},
		{From: acme.ID(), To: b.ID(), Kind: domain.LinkEmployment, Employment: second},
	}
	assert.NoError(t, g.CheckPath(a.ID(), b.ID(), domain.LinkKinds, 2, path))
	assert.Error(t, g.CheckPath(a.ID(), b.ID(), domain.LinkKinds, 2, nil))
	assert.Error(t, g.CheckPath(a.ID(), b.ID(), domain.LinkKinds, 1, path))
	assert.Error(t, g.CheckPath(a.ID(), b.ID(), []domain.LinkKind{domain.LinkMention}, 2, path))
}
