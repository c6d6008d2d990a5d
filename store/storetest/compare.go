package storetest

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store/storetest/model"
)

// yields asserts on a call's two results, as in yields(t, 3)(count(ctx)).
func yields[T any](t *testing.T, want T, context ...any) func(T, error) {
	return func(got T, err error) {
		t.Helper()
		require.NoError(t, err, context...)
		require.Equal(t, want, got, context...)
	}
}

// must is for a read whose failure is not under test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// probe asks for the keys out of order, with an unknown one and a repeat.
func probe[K any](keys []K, missing K) []K {
	probed := slices.Concat(keys, []K{missing}, keys[:min(1, len(keys))])
	slices.Reverse(probed)
	return probed
}

// checkEach compares a batched read with the model, key by key.
func checkEach[K, T any](t *testing.T, what string, keys []K, want func(K) T, read func(context.Context, []K) ([]T, error)) {
	t.Helper()
	got, err := read(t.Context(), keys)
	require.NoError(t, err, what)
	require.Len(t, got, len(keys), what)
	for i, key := range keys {
		require.Equal(t, want(key), got[i], "%s of %+v", what, key)
	}
}

// checkLists compares a batched, paged read with the model's whole lists, in full, as counts, and,
// if the order has positions, through each of windowsOnto.
func checkLists[K comparable, T any](t *testing.T, what string, keys []K, order model.Order[T],
	want func(K) []T, read func([]K, domain.Window) ([]domain.Page[T], error),
) {
	t.Helper()
	lists := map[K][]T{}
	var longest []T
	for _, key := range keys {
		if lists[key] = want(key); len(lists[key]) > len(longest) {
			longest = lists[key]
		}
	}
	windows := []domain.Window{domain.Everything, {Count: true}}
	if order.Position != nil {
		windows = append(windows, windowsOnto(domain.Map(longest, order.Position))...)
	}
	for _, window := range windows {
		checkEach(t, fmt.Sprintf("%s, first %d after %+v, count %t,", what, window.First, window.After, window.Count), keys,
			func(key K) domain.Page[T] { return order.Page(lists[key], window) },
			func(_ context.Context, keys []K) ([]domain.Page[T], error) { return read(keys, window) })
	}
}

// checkList is checkLists for a read of one list.
func checkList[T any](t *testing.T, what string, order model.Order[T], want []T, read func(domain.Window) (domain.Page[T], error)) {
	t.Helper()
	checkLists(t, what, []string{"the graph"}, order,
		func(string) []T { return want },
		func(_ []string, window domain.Window) ([]domain.Page[T], error) {
			page, err := read(window)
			return []domain.Page[T]{page}, err
		})
}

// windowsOnto gives pages that follow one another to beyond the end of a list.
// To a batch's other lists, their positions are those of absent rows.
func windowsOnto(list []domain.Position) []domain.Window {
	size := len(list)/4 + 1
	windows := []domain.Window{{First: size}}
	for end := size; end < len(list); end += size {
		windows = append(windows, domain.Window{First: size, After: &list[end-1], Count: end == size})
	}
	if len(list) > 0 {
		windows = append(windows, domain.Window{First: size, After: &list[len(list)-1], Count: true})
	}
	return windows
}
