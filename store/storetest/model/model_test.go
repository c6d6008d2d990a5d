package model

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

func TestASeedGivesOneSequence(t *testing.T) {
	sequence := func() *Graph {
		random := NewRandom(1, 30)
		g := random.Graph()
		for range 5 {
			g.Apply(random.Edits(g))
		}
		return g
	}
	require.Equal(t, sequence(), sequence())
}

// A comparison with the model proves little where the model's answers are empty or shallow.
func TestRandomGraphsHaveDeepAnswers(t *testing.T) {
	random := NewRandom(3, 48)
	g := random.Graph()
	assert.True(t, slices.ContainsFunc(Keys(g.People), func(key string) bool {
		found := g.Colleagues(key, store.ColleagueQuery{Depth: 4, SameTime: true, Today: Today})
		return len(found) > 0 && found[len(found)-1].Depth == 4
	}))
	assert.True(t, slices.ContainsFunc(g.Entities(), func(id domain.ID) bool {
		found := g.CoMentions(id, store.CoMentionQuery{Depth: 3})
		return len(found) > 0 && found[0].StoryCount > 1 && found[len(found)-1].Depth == 3
	}))
	for _, kind := range kinds.All {
		assert.NotEmpty(t, g.Records(kind), kind.Name)
	}
	for _, filter := range random.CompanyFilters(0) {
		passed := g.FindCompanies(filter, domain.CompanyOrder{})
		assert.NotEmpty(t, passed, "%+v", filter)
		assert.Less(t, len(passed), len(g.Companies), "%+v", filter)
	}
}

func TestChainsAreChecked(t *testing.T) {
	a, b := &kinds.Person{Naming: kinds.Naming{Key: "a"}}, &kinds.Person{Naming: kinds.Naming{Key: "b"}}
	acme, news := &kinds.Company{Naming: kinds.Naming{Key: "acme"}}, &kinds.Story{Key: "news"}
	first := &kinds.Employment{Key: "1", Person: "a", Company: "acme", Stint: kinds.Stint{Start: "2001"}}
	second := &kinds.Employment{Key: "2", Person: "b", Company: "acme", Stint: kinds.Stint{Start: "2002"}}
	g := New(a, b, acme, news, first, second,
		&kinds.StoryLink{Story: "news", Entity: a.ID(), Synced: true},
		&kinds.StoryLink{Story: "news", Entity: b.ID(), Synced: true},
		&kinds.StoryLink{Story: "news", Entity: acme.ID(), Synced: true, Verdict: domain.VerdictBlocked},
	)

	colleague := store.Colleague{Person: b, Depth: 1, Via: []*kinds.Employment{first, second}}
	assert.NoError(t, g.CheckColleague("a", store.ColleagueQuery{}, colleague))
	assert.Error(t, g.CheckColleague("b", store.ColleagueQuery{}, colleague))
	assert.Error(t, g.CheckColleague("a", store.ColleagueQuery{SameTime: true}, colleague))

	coMention := store.CoMention{Entity: b.ID(), Depth: 1, Via: []domain.ID{news.ID()}}
	assert.NoError(t, g.CheckCoMention(a.ID(), store.CoMentionQuery{}, coMention))
	assert.Error(t, g.CheckCoMention(acme.ID(), store.CoMentionQuery{}, coMention))

	path := []store.Step{
		{From: a.ID(), To: acme.ID(), Kind: kinds.Employments, Link: first},
		{From: acme.ID(), To: b.ID(), Kind: kinds.Employments, Link: second},
	}
	check := func(query store.PathQuery, paths ...[]store.Step) error {
		return g.CheckPaths(a.ID(), b.ID(), query, paths)
	}
	byJobs := []*kinds.Kind{kinds.Employments}
	assert.NoError(t, check(store.PathQuery{Through: byJobs, MaxHops: 2, First: 2}, path))
	assert.Error(t, check(store.PathQuery{Through: byJobs, MaxHops: 2, First: 2}, path, path))
	assert.Error(t, check(store.PathQuery{Through: byJobs, MaxHops: 2, First: 1}))
	assert.Error(t, check(store.PathQuery{Through: byJobs, MaxHops: 1, First: 1}, path))
	assert.Error(t, check(store.PathQuery{Through: byJobs, MaxHops: 2, First: 1, SameTime: true}, path))
	assert.Error(t, check(store.PathQuery{Through: byJobs, MaxHops: 2, First: 1, Avoid: []domain.ID{acme.ID()}}, path))
	assert.Error(t, check(store.PathQuery{Through: PathKinds, MaxHops: 2, First: 2}, path), "the story is missing")
	assert.Error(t, check(store.PathQuery{Through: []*kinds.Kind{kinds.StoryLinks}, MaxHops: 2, First: 1}, path))
}

// The model reads a kind's order from its declaration, so the contract's orders are spelled out here.
func TestJobsAndStoriesComeLatestFirst(t *testing.T) {
	g := New(&kinds.Person{Naming: kinds.Naming{Key: "pat"}}, &kinds.Company{Naming: kinds.Naming{Key: "acme"}})
	for key, start := range map[string]domain.PartialDate{"a": "", "b": "2001", "c": "2001-02", "d": "2001"} {
		g.Apply(Edits{Put: []kinds.Record{&kinds.Employment{Key: key, Person: "pat", Company: "acme", Stint: kinds.Stint{Start: start}}}})
	}
	g.Apply(Edits{Put: []kinds.Record{&kinds.Story{Key: "a"}, &kinds.Story{Key: "b", Published: &instants[0]}, &kinds.Story{Key: "c", Published: &instants[1]}}})
	assert.Equal(t, []string{"c", "b", "d", "a"}, domain.Map(kinds.Records(g.EmploymentsOf(domain.KindPerson, "pat", nil)), kinds.KeyOf))
	assert.Equal(t, []string{"c", "b", "a"}, domain.Map(kinds.Records(g.StoriesMentioning(domain.StoryFilter{})), kinds.KeyOf))
}
