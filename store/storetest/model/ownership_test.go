package model

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/domain/kinds"
)

func firm(key string) domain.ID { return domain.ID{Kind: domain.KindCompany, Key: key} }

var pat = domain.ID{Kind: domain.KindPerson, Key: "pat"}

func stake(owner domain.ID, company string, share *float64, stint kinds.Stint) kinds.Record {
	return &kinds.Ownership{Key: owner.Key + ">" + company, Owner: owner, Company: company, Share: share, Stint: stint}
}

func owned(stakes ...kinds.Record) *Graph {
	for _, key := range []string{"a", "b", "c", "d", "e", "f"} {
		stakes = append(stakes, &kinds.Company{Naming: kinds.Naming{Key: key}})
	}
	return New(append(stakes, &kinds.Person{Naming: kinds.Naming{Key: "pat"}})...).On(Today)
}

func TestUltimateSharesAreSummedOverChains(t *testing.T) {
	var always kinds.Stint
	g := owned(
		stake(firm("b"), "a", new(50.0), always), stake(firm("c"), "a", new(25.0), always), stake(firm("d"), "a", new(25.0), always),
		stake(pat, "b", new(50.0), always), stake(pat, "c", new(100.0), always), // a diamond
		stake(firm("a"), "b", new(25.0), always), // a cycle
		stake(firm("d"), "b", nil, always),
		stake(firm("e"), "f", new(100.0), always), stake(firm("f"), "e", new(100.0), always),
	)
	assert.Equal(t, map[domain.ID]*float64{pat: new(50.0), firm("d"): nil}, g.UltimateOwners("a", ""))
	assert.Equal(t, map[domain.ID]*float64{pat: new(56.25), firm("d"): nil}, g.UltimateOwners("b", ""))
	assert.Empty(t, g.UltimateOwners("d", ""), "nobody owns it")
	assert.Empty(t, g.UltimateOwners("e", ""), "a closed ring has no top")
	assert.Equal(t, []string{"pat>b", "a>b", "d>b"}, domain.Map(kinds.Records(g.Owners("b", "")), kinds.KeyOf))
	assert.Equal(t, []string{"pat>c", "pat>b"}, domain.Map(kinds.Records(g.Holdings(pat, "")), kinds.KeyOf))
}

func TestDatesChooseTheStakes(t *testing.T) {
	g := owned(
		stake(firm("b"), "a", new(10.0), kinds.Stint{Start: "2010", End: "2015-06", Current: new(false)}),
		stake(firm("c"), "a", new(20.0), kinds.Stint{Start: "2015-07", Current: new(true)}),
		stake(firm("d"), "a", new(30.0), kinds.Stint{}),
		stake(firm("e"), "a", new(40.0), kinds.Stint{End: "2012"}),
		stake(firm("f"), "a", new(50.0), kinds.Stint{Start: farAhead, Current: new(true), Scheduled: true}),
		stake(pat, "c", new(50.0), kinds.Stint{Start: "2020", Current: new(true)}),
	)
	for asOf, want := range map[domain.PartialDate]map[domain.ID]*float64{
		"":           {pat: new(10.0), firm("d"): new(30.0)},
		"2009":       {},
		"2012-03":    {firm("b"): new(10.0), firm("e"): new(40.0)},
		"2015":       {firm("b"): new(10.0), firm("c"): new(20.0)},
		"2015-07-01": {firm("c"): new(20.0)},
		"2024":       {pat: new(10.0)},
		"2025":       {},
	} {
		assert.Equal(t, want, g.UltimateOwners("a", asOf), asOf)
	}
}

func TestPostsComeLatestFirst(t *testing.T) {
	post := func(key string, start, end domain.PartialDate) *kinds.Post {
		return &kinds.Post{Key: key, Minister: "m", Title: "Minister", Stint: kinds.Stint{Start: start, End: end}}
	}
	undated, early, late := post("a", "", ""), post("b", "2001", "2005"), post("c", "2005-03", "2009")
	g := New(&kinds.Minister{Naming: kinds.Naming{Key: "m"}}, undated, early, late)
	assert.Equal(t, []*kinds.Post{late, early, undated}, g.PostsOf("m", ""))
	assert.Equal(t, []*kinds.Post{early}, g.PostsOf("m", "2005-02"))
}

func TestCrossHoldingsHaveEveryShape(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(8) {
		g := NewRandom(seed, 24).CrossHoldings().On(Today)
		for key := range g.Companies {
			chains := g.Chains(key, "")
			for top, share := range g.UltimateOwners(key, "") {
				own := slices.DeleteFunc(slices.Clone(chains), func(chain []*kinds.Ownership) bool { return chain[0].Owner != top })
				seen["unknown"] = seen["unknown"] || share == nil
				seen["known diamond"] = seen["known diamond"] || share != nil && len(own) > 1 && len(own[0])+len(own[1]) > 2
			}
			for _, chain := range chains {
				for _, back := range g.Holdings(firm(key), "") {
					seen["cycle"] = seen["cycle"] || g.mayHold(back.Stint) && slices.ContainsFunc(chain, func(s *kinds.Ownership) bool { return s.Company == back.Company })
				}
			}
			seen["dated"] = seen["dated"] || slices.ContainsFunc(g.Chains(key, "2019-04"), func(chain []*kinds.Ownership) bool { return len(chain) > 1 })
		}
	}
	assert.Equal(t, map[string]bool{"unknown": true, "known diamond": true, "cycle": true, "dated": true}, seen)
}

func TestRandomMinistersAreOnePersonEach(t *testing.T) {
	random := NewRandom(1, 60)
	g := random.Graph()
	for range 10 {
		ties := Where[*kinds.SamePerson](g, kinds.SamePeople, nil)
		assert.Equal(t, ties, domain.DistinctBy(ties, func(tie *kinds.SamePerson) string { return tie.Minister }))
		assert.Equal(t, ties, domain.DistinctBy(ties, func(tie *kinds.SamePerson) string { return tie.Person }))
		g.Apply(random.Edits(g))
	}
}
