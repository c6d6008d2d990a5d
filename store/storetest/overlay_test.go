package storetest

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// The suite edits blindly. Plans also open records first, and dry runs write to an overlay.
func TestOverlayAgreesWithTheModel(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		f, random := &fixture{Store: db.Open(t), model: model.New()}, model.NewRandom(6, 26)
		edits := random.Fill()
		for range 12 {
			next := random.Edits(outcome(f.model, edits))
			checkOpenedEdits(t, f, edits)
			checkDryRun(t, f, edits, next)
			f.apply(t, edits)
			edits = next
		}
	})
}

// checkOpenedEdits makes the edits as a plan does that first reads what it needs. It writes nothing.
func checkOpenedEdits(t *testing.T, f *fixture, edits model.Edits) {
	overlay := store.NewOverlay(f)
	for _, kind := range kinds.All {
		touched := slices.DeleteFunc(slices.Concat(edits.Put, edits.Remove), func(record kinds.Record) bool { return kinds.Of(record) != kind })
		if kind.Key != nil {
			require.NoError(t, overlay.Open(t.Context(), kind, domain.Map(touched, kinds.KeyOf)))
		} else {
			require.NoError(t, overlay.OpenLinks(t.Context(), kind, kinds.To, domain.Map(touched, kind.To.Node)))
		}
	}
	overlay.Put(edits.Put...)
	overlay.Remove(edits.Remove...)
	changes, err := overlay.Changes(t.Context())
	require.NoError(t, err)
	checkChanges(t, f.model, outcome(f.model, edits), changes)
}

// checkDryRun writes each of the edits to one overlay, which must then read as a store would, but for long texts.
func checkDryRun(t *testing.T, f *fixture, edits ...model.Edits) {
	ctx, dry, g := t.Context(), store.NewOverlay(f), outcome(f.model, edits...)
	for _, e := range edits {
		require.NoError(t, dry.Write(ctx, e.Plan(ctx)))
	}
	short := func(list records) records {
		list = domain.Map(list, func(record kinds.Record) kinds.Record {
			return model.Without(record, func(field *kinds.Field) bool { return field.Type == kinds.LongText })
		})
		return append(records{}, slices.DeleteFunc(list, model.IsEmpty)...)
	}
	for _, kind := range keyedKinds {
		keys := keysIn(kind, f.model, g)
		found, err := dry.Records(ctx, kind, keys)
		yields(t, short(g.Records(kind)), kind.Name)(short(found), err)
		if kind.IsNode() {
			yields(t, domain.Map(keys, func(key string) bool { return g.Get(kind, key) != nil }), kind.Name)(dry.Exist(ctx, kind, keys))
		}
	}
	for _, hop := range plainHops() {
		end := hop.Link.End(hop.At)
		nodes := append(f.model.IDs(end.Of...), g.IDs(end.Of...)...)
		checkEach(t, "dry "+describeHop(hop), nodes,
			func(node domain.ID) records { return short(g.LinksAt(hop.Link, hop.At, node)) },
			func(ctx context.Context, nodes []domain.ID) ([]records, error) {
				lists, err := store.Follow[kinds.Record](ctx, dry, hop, nodes)
				return domain.Map(lists, short), err
			})
	}
}
