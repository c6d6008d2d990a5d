package neo4j

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// APIKeys implements store.SettingReader.
func (s *Store) APIKeys(ctx context.Context) ([]domain.APIKey, error) {
	page, err := prefixed(ctx, s, "APIKey", "", `[n.key, n.name, n.scopes, n.created, n.revoked, n.dataset]`, domain.Everything, func(row list) domain.APIKey {
		scopes := domain.Map(row.texts(2), func(scope string) domain.Scope { return domain.Scope(scope) })
		return domain.APIKey{Hash: row.key(0), Name: row.text(1), Scopes: scopes, Created: row.millis(3), Revoked: row.flag(4), Dataset: row.text(5)}
	})
	return page.Items, err
}

// suppressionLabels keeps each kind in an index of its own.
var suppressionLabels = map[domain.SuppressionKind]domain.Kind{
	domain.SuppressMaid: "SuppressedMaid", domain.SuppressPerson: "SuppressedPerson", domain.SuppressName: "SuppressedName",
}

// Suppressed implements store.SettingReader.
func (s *Store) Suppressed(ctx context.Context, suppressions []domain.Suppression) ([]bool, error) {
	ids := domain.Map(suppressions, func(one domain.Suppression) domain.ID {
		return domain.ID{Kind: suppressionLabels[one.Kind], Key: one.Hash}
	})
	return s.exist(ctx, identified(slices.Sorted(maps.Values(suppressionLabels)), ids))
}

// Suppressions implements store.SettingReader.
func (s *Store) Suppressions(ctx context.Context, kind domain.SuppressionKind, window domain.Window) (domain.Page[domain.Suppression], error) {
	return prefixed(ctx, s, suppressionLabels[kind], "", `[n.key]`, window, func(row list) domain.Suppression {
		return domain.Suppression{Kind: kind, Hash: row.key(0)}
	})
}

// Setting implements store.SettingReader.
func (s *Store) Setting(ctx context.Context, name string) (string, error) {
	values, err := each(ctx, s, "setting", keyed("Setting", []string{name}), `[owner.value]`, nil, func(row list) string { return row.text(0) })
	if err != nil {
		return "", err
	}
	return values[0], nil
}

func suppressionSteps(suppressions []domain.Suppression, write func(label domain.Kind, rows []row) step) []step {
	byKind := groupBy(suppressions, func(one domain.Suppression) domain.SuppressionKind { return one.Kind })
	return domain.Map(byKind, func(some []domain.Suppression) step {
		return write(suppressionLabels[some[0].Kind], domain.Map(some, func(one domain.Suppression) row { return nodeRow(one.Hash, params{}) }))
	})
}

func settingSteps(c *store.Changes) []step {
	var settings []row
	for name, value := range c.Settings {
		settings = append(settings, nodeRow(name, params{"value": value}))
	}
	keys := domain.Map(c.APIKeys, func(key domain.APIKey) row {
		return nodeRow(key.Hash, params{
			"name": key.Name, "scopes": names(key.Scopes), "created": key.Created.UnixMilli(), "revoked": key.Revoked, "dataset": orNull(key.Dataset),
		})
	})
	return []step{putNodes("APIKey", keys), putNodes("Setting", settings)}
}
