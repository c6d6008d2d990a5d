package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// sweepPage is how many people Suppress checks at a time.
const sweepPage = 10_000

// Suppress stores imported suppressions and removes what they keep out. Only
// their hashes are known, so it reads every person: call it once for an import.
func Suppress(ctx context.Context, st store.Store, suppressions []domain.Suppression) error {
	if len(suppressions) == 0 {
		return nil
	}
	for batch := range slices.Chunk(domain.Distinct(suppressions), sweepPage) {
		if err := store.Apply(ctx, st, &store.Changes{Suppressions: batch}); err != nil {
			return err
		}
	}
	suppressed := setOf(suppressions)
	covered := func(kind domain.SuppressionKind, values []string) []string {
		return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !suppressed[domain.Suppress(kind, value)] })
	}
	read := func(window domain.Window) (domain.Page[*domain.Person], error) {
		return st.FindPeople(ctx, store.PersonScope{}, window)
	}
	editor := New(st, domain.DefaultLimits(), func() {})
	return store.Walk(sweepPage, read, store.KeyPosition, func(people []*domain.Person) error {
		keys := domain.Map(people, personKey)
		if _, err := write(ctx, editor, func(p *Plan) (int, error) { return p.erase(ctx, covered(domain.SuppressPerson, keys)) }); err != nil {
			return err
		}
		lists, err := st.Maids(ctx, keys)
		if err == nil {
			_, err = editor.OptOutMaids(ctx, covered(domain.SuppressMaid, slices.Concat(lists...)))
		}
		return err
	})
}

// Lift lets people's keys, or ad IDs, be stored again. If any of them is not suppressed, it lifts none.
func Lift(ctx context.Context, st store.Store, kind domain.SuppressionKind, values []string) (lifted int, err error) {
	list := "keys"
	if kind == domain.SuppressMaid {
		list = "maids"
		if values, err = parseEach(list, values, domain.ParseMaid); err != nil {
			return 0, err
		}
	}
	named := domain.Map(values, func(value string) domain.Suppression { return domain.Suppress(kind, value) })
	changes := &store.Changes{RemoveSuppressions: domain.Distinct(named)}
	err = st.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		stored, err := r.Suppressed(ctx, named)
		if i := slices.Index(stored, false); i >= 0 && err == nil {
			err = &domain.InputError{List: list, Index: i, Err: domain.Errorf(domain.CodeNotFound, "it is not suppressed, so nothing was lifted")}
		}
		return changes, err
	})
	if err != nil {
		return 0, err
	}
	return len(changes.RemoveSuppressions), nil
}
