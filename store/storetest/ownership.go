package storetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

// The answers in this file are spelled out, so that they check the model too.

func follows(t *testing.T, f *fixture, kind *kinds.Kind, at kinds.Side, node domain.ID, want ...kinds.Record) {
	t.Helper()
	yields(t, []records{want})(store.Follow[kinds.Record](t.Context(), f, store.Hop{Link: kind, At: at}, []domain.ID{node}))
}

func testOwnerships(t *testing.T, f *fixture) {
	stake := func(key string, owner domain.ID, share *float64) *kinds.Ownership {
		return &kinds.Ownership{Key: key, Owner: owner, Company: "acme", Share: share}
	}
	// A company and a person have one key.
	firm, human := companyID("pat"), personID("pat")
	stakes := records{stake("e", human, new(100.0)), stake("b", firm, new(9.5)), stake("c", human, new(9.5)), stake("d", firm, new(1e-9)), stake("a", firm, nil)}
	f.put(t, companies("acme", "pat"), people("pat"), stakes)
	follows(t, f, kinds.Ownerships, kinds.To, companyID("acme"), stakes...)
	follows(t, f, kinds.Ownerships, kinds.From, human, stakes[0], stakes[2])
	checkLinks(t, f, nil)

	sold := stake("b", human, new(9.5))
	f.apply(t, model.Edits{Put: records{sold}, Remove: companies("pat")})
	follows(t, f, kinds.Ownerships, kinds.To, companyID("acme"), stakes[0], sold, stakes[2])
	f.apply(t, model.Edits{Remove: people("pat")})
	follows(t, f, kinds.Ownerships, kinds.To, companyID("acme"))
	checkState(t, f, f.model)
}

func testPosts(t *testing.T, f *fixture) {
	minister := domain.ID{Kind: domain.KindMinister, Key: "a"}
	post := func(key, organisation string) *kinds.Post {
		return &kinds.Post{Key: key, Minister: "a", Title: "Minister", Organisation: organisation}
	}
	tie := func(minister, person string) *kinds.SamePerson {
		return &kinds.SamePerson{Minister: minister, Person: person}
	}
	// links gives those along the path from the company "a" to the company "b".
	links := func() records {
		return domain.Map(checkPath(t, f, companyID("a"), companyID("b"), model.PathKinds, 8), func(step store.Step) kinds.Record { return step.Link })
	}
	stake := &kinds.Ownership{Key: "stake", Owner: personID("a"), Company: "b"}
	f.put(t, everyNode("a", "b"), records{post("1", ""), post("2", "a"), tie("a", "a"), tie("b", "b"), stake})
	follows(t, f, kinds.Posts, kinds.To, companyID("a"), post("2", "a"))
	require.Equal(t, records{post("2", "a"), nil, stake}, links())
	checkLinks(t, f, nil)

	straight, crossed := f.model.Records(kinds.SamePeople), records{tie("a", "b"), tie("b", "a")}
	f.apply(t, model.Edits{Put: crossed, Remove: straight})
	require.Nil(t, links())
	f.commit(t, f.Load, model.Edits{Put: straight, Remove: crossed})
	require.Len(t, links(), 3)

	f.apply(t, model.Edits{Remove: companies("a")})
	f.put(t, companies("a"))
	follows(t, f, kinds.Posts, kinds.From, minister, post("1", ""), post("2", ""))
	require.Nil(t, links())

	f.put(t, records{post("1", "a")})
	require.Equal(t, records{post("1", "a"), nil, stake}, links())
	checkLinks(t, f, nil)
	f.apply(t, model.Edits{Remove: records{f.model.Node(minister)}})
	yields(t, records{nil, nil})(f.Records(t.Context(), kinds.Posts, []string{"1", "2"}))
	checkState(t, f, f.model)
}
