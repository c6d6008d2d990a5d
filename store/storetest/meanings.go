package storetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/store"
)

func testMeanings(t *testing.T, f *fixture) {
	ctx, other := t.Context(), f.secondHandle()
	yields(t, []store.Vector{nil})(f.Meanings(ctx, []string{"a1"}))
	yields(t, []string(nil))(f.MeaningKeys(ctx, "", 10))
	require.NoError(t, f.KeepMeanings(ctx, nil))
	require.NoError(t, f.ForgetMeanings(ctx, nil))

	require.NoError(t, f.KeepMeanings(ctx, map[string]store.Vector{"a1": {1, 0}, "07": {0, 129}, "1e3": {3}}))
	require.NoError(t, f.KeepMeanings(ctx, map[string]store.Vector{"a1": {127, 0, 255}, "ff": {4}}))
	yields(t, []store.Vector{{127, 0, 255}, nil, {0, 129}, {127, 0, 255}})(other.Meanings(ctx, []string{"a1", "7", "07", "a1"}))
	yields(t, []string{"07", "1e3", "a1"})(other.MeaningKeys(ctx, "", 3))
	yields(t, []string{"ff"})(other.MeaningKeys(ctx, "a1", 3))

	require.NoError(t, f.ForgetMeanings(ctx, []string{"07", "a1", "a1", "bb"}))
	yields(t, []store.Vector{nil, {3}})(other.Meanings(ctx, []string{"a1", "1e3"}))
	yields(t, []string{"1e3", "ff"})(other.MeaningKeys(ctx, "", 3))
	yields(t, store.Counts{})(other.Counts(ctx))
}
