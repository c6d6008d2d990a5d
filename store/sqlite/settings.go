package sqlite

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/store"
)

const apiKeyColumns = "hash, name, scopes, created, revoked, dataset"

func (r reader) APIKeys(ctx context.Context) ([]domain.APIKey, error) {
	return all(ctx, r, statement{name: "api-keys", text: "SELECT " + apiKeyColumns + " FROM api_key ORDER BY hash"}, func(row *row) domain.APIKey {
		return domain.APIKey{Hash: row.text(), Name: row.text(), Scopes: listColumn[domain.Scope](row), Created: row.millis(), Revoked: row.bool(), Dataset: row.text()}
	})
}

func (r reader) Suppressed(ctx context.Context, suppressions []domain.Suppression) ([]bool, error) {
	const text = "SELECT k.key FROM json_each(?1) k CROSS JOIN suppression ON kind = k.value ->> 'Kind' AND hash = k.value ->> 'Hash'"
	return onePerKey(ctx, r, len(suppressions), statement{"suppressed", text, args(list(suppressions))}, found)
}

func (r reader) Suppressions(ctx context.Context, kind domain.SuppressionKind, window domain.Window) (domain.Page[domain.Suppression], error) {
	const ofKind = " FROM suppression WHERE kind = ?1"
	items := statement{"suppressions", "SELECT hash" + ofKind + " AND hash > ?2 ORDER BY hash LIMIT ?3 + 0", args(string(kind), afterKey(window), window.First+1)}
	scan := func(row *row) domain.Suppression { return domain.Suppression{Kind: kind, Hash: row.text()} }
	return page(ctx, r, items, scan, "SELECT count(*)"+ofKind, window)
}

func (r reader) Setting(ctx context.Context, name string) (string, error) {
	return one(ctx, r, statement{"setting", "SELECT value FROM setting WHERE name = ?1", args(name)}, (*row).text)
}

// putSettings writes what is kept beside the graph.
func (w *writer) putSettings(changes *store.Changes) {
	insert(w, replacing("suppression", "kind, hash"), changes.Suppressions, func(add adder, s domain.Suppression) {
		add(string(s.Kind), s.Hash)
	})
	if len(changes.Suppressions) > 0 {
		w.counts[erasuresCounter]++
	}
	deleteRows(w, "suppression", "kind, hash", changes.RemoveSuppressions, func(s domain.Suppression) []any { return []any{s.Kind, s.Hash} })
	insert(w, replacing("api_key", apiKeyColumns), changes.APIKeys, func(add adder, key domain.APIKey) {
		add(key.Hash, key.Name, list(key.Scopes), key.Created.UnixMilli(), key.Revoked, key.Dataset)
	})
	insert(w, replacing("setting", "name, value"), slices.Collect(maps.Keys(changes.Settings)), func(add adder, name string) {
		add(name, changes.Settings[name])
	})
}
