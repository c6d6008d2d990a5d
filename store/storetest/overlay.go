package storetest

import (
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

// change is a store.Change that prints briefly.
type change struct {
	Kind          domain.Kind
	Key           string
	Before, After kinds.Record
}

// outcome is the graph that the edits would make of another.
func outcome(g *model.Graph, edits ...model.Edits) *model.Graph {
	after := model.New(g.Records()...)
	for _, e := range edits {
		after.Apply(e)
	}
	return after
}

func keysIn(kind *kinds.Kind, a, b *model.Graph) []string {
	return slices.Compact(slices.Sorted(slices.Values(append(a.Keys(kind), b.Keys(kind)...))))
}

// checkChanges requires that the list is the whole difference between two graphs, kind after kind.
func checkChanges(t *testing.T, before, after *model.Graph, list []store.Change) {
	t.Helper()
	var want, got []change
	for _, kind := range kinds.All {
		for _, key := range keysIn(kind, before, after) {
			if was, is := before.Get(kind, key), after.Get(kind, key); !reflect.DeepEqual(was, is) {
				want = append(want, change{kind.Name, key, was, is})
			}
		}
	}
	for _, run := range (&store.Changes{Records: list}).ByKind() {
		changes := domain.Map(run, func(c store.Change) change { return change{c.Kind.Name, c.Key, c.Before, c.After} })
		got = append(got, model.KeyOrder(func(c change) string { return c.Key }).Sort(changes)...)
	}
	require.Equal(t, want, got)
}
