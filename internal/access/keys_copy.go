package access

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// AddKeys stores another store's keys, so that their clients need no new ones. A key that either store has revoked ends up revoked.
func AddKeys(ctx context.Context, st store.Writer, keys []domain.APIKey) error {
	return st.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		stored, err := r.APIKeys(ctx)
		if err != nil {
			return nil, err
		}
		merged := slices.Clone(keys)
		for _, own := range stored {
			if i := slices.IndexFunc(merged, func(key domain.APIKey) bool { return key.Hash == own.Hash }); i >= 0 {
				merged[i].Revoked = merged[i].Revoked || own.Revoked
			} else {
				merged = append(merged, own)
			}
		}
		inUse := map[string]bool{}
		for _, key := range merged {
			if !key.Revoked && inUse[key.Name] {
				return nil, domain.Invalid("each store has its own key named %q: revoke one of them", key.Name)
			}
			inUse[key.Name] = inUse[key.Name] || !key.Revoked
		}
		return &store.Changes{APIKeys: merged}, nil
	})
}
