package storetest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

func testCards(t *testing.T, f *fixture) {
	ctx := t.Context()
	cards := []store.Card{
		{Key: "a\t1", Tags: [...]int64{7, -1, 0}, Body: `{"😀": "'"}`},
		{Key: "a\t\uffff\n", Tags: [...]int64{7, 0, 1 << 62}, Body: strings.Repeat("long ", 10_000)},
		{Key: "a\t😀", Tags: [...]int64{8, 7, 0}},
		{Key: "a", Tags: [...]int64{9, 0, 0}, Body: "on no shelf"},
		{Key: "a\n", Tags: [...]int64{9, 0, 0}, Body: "nor this"},
	}
	finds := func(place int, tag int64, want ...store.Card) {
		t.Helper()
		found, err := f.Cards(ctx, place, []int64{5, tag})
		require.NoError(t, err)
		require.Empty(t, found[0])
		require.ElementsMatch(t, domain.Map(want, func(c store.Card) store.Card { return store.Card{Key: c.Key, Body: c.Body} }), found[1])
	}
	f.keep(t, &store.Changes{Cards: cards})
	finds(0, 7, cards[0], cards[1])
	finds(1, 7, cards[2])
	finds(1, -1, cards[0])
	finds(2, 1<<62, cards[1])
	byKey := model.KeyOrder(func(key string) string { return key })
	checkList(t, "CardKeys", byKey, []string{cards[0].Key, cards[1].Key, cards[2].Key}, func(w domain.Window) (domain.Page[string], error) {
		return f.CardKeys(ctx, "a\t", w)
	})

	cards[0].Tags, cards[0].Body = [...]int64{8, 0, 0}, "new"
	require.NoError(t, f.Load(ctx, func(store.Reader) (*store.Changes, error) {
		return &store.Changes{Cards: cards[:1], RemoveCards: []string{cards[1].Key, unknown}}, nil
	}))
	finds(0, 7)
	finds(1, -1)
	finds(0, 8, cards[0], cards[2])
}

func testOwners(t *testing.T, f *fixture) {
	ctx, provenances := t.Context(), []string{"", ".3", "1.2", "1.21 name=4", "11.2", "*."}
	all := model.NewRandom(7, 30).Graph().Records()
	keys, counts := map[string][]string{}, map[*kinds.Kind]map[string]int{}
	for i, record := range all {
		kind, provenance := kinds.Of(record), provenances[i%len(provenances)]
		if link, is := record.(*kinds.StoryLink); kind.Provenance == nil || is && !link.Judged() {
			continue
		}
		require.NoError(t, kind.Provenance.Set(record, provenance))
		owner, _, _ := strings.Cut(provenance, ".")
		if counts[kind] == nil {
			counts[kind] = map[string]int{}
		}
		counts[kind][owner]++
		keys[fmt.Sprint(kind.Name, owner)] = append(keys[fmt.Sprint(kind.Name, owner)], kinds.KeyOf(record))
	}
	f.put(t, all)
	for _, kind := range kinds.Claimed {
		yields(t, counts[kind], kind.Name)(f.CountOwned(ctx, kind))
		for _, owner := range []string{"", "1", "2"} {
			var walked []string
			require.NoError(t, f.WalkOwned(ctx, kind, owner+".", func(some []string) error {
				walked = append(walked, some...)
				return nil
			}))
			require.ElementsMatch(t, keys[fmt.Sprint(kind.Name, owner)], walked, "%s of %q", kind.Name, owner)
		}
	}
}
