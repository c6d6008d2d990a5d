package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// optOut plans the removal and suppression of parsed ad IDs, and returns how many someone held.
// The lists of people who are being removed are left to go with them.
func (p *Plan) optOut(ctx context.Context, maids []string) (int, error) {
	maids = without(maids, []string{domain.ZeroMaid})
	holders, err := p.reader.MaidHolders(ctx, maids)
	if err != nil {
		return 0, err
	}
	held := 0
	var people []string
	for i, maid := range maids {
		p.changes.Suppressions = append(p.changes.Suppressions, domain.Suppress(domain.SuppressMaid, maid))
		held += min(len(holders[i]), 1)
		for _, person := range holders[i] {
			people = append(people, person.Key)
		}
	}
	people = without(people, domain.KeysOf(domain.KindPerson, p.changes.RemoveNodes))
	return held, p.stripMaids(ctx, people, setOf(p.changes.Suppressions))
}

// erase plans the deletion and suppression of people with their ad IDs, and returns how many exist.
func (p *Plan) erase(ctx context.Context, people []string) (int, error) {
	existing, err := p.removeNodes(ctx, domain.IDs(domain.KindPerson, people))
	if err != nil {
		return 0, err
	}
	maids, err := p.reader.Maids(ctx, people)
	if err != nil {
		return 0, err
	}
	for _, key := range people {
		p.changes.Suppressions = append(p.changes.Suppressions, domain.Suppress(domain.SuppressPerson, key))
	}
	_, err = p.optOut(ctx, slices.Concat(maids...))
	return existing, err
}

func (p *Plan) stripMaids(ctx context.Context, people []string, suppressed map[domain.Suppression]bool) error {
	lists, err := p.reader.Maids(ctx, people)
	for i, list := range lists {
		kept := slices.DeleteFunc(list, func(maid string) bool { return suppressed[domain.Suppress(domain.SuppressMaid, maid)] })
		if len(kept) < len(list) {
			p.changes.Maids = append(p.changes.Maids, store.PersonMaids{Person: people[i], Maids: kept})
		}
	}
	return err
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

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
	read := func(window domain.Window) (domain.Page[*domain.Person], error) {
		return st.FindPeople(ctx, store.PersonScope{}, window)
	}
	editor := New(st, domain.DefaultLimits(), func() {})
	return store.Walk(sweepPage, read, store.KeyPosition, func(people []*domain.Person) error {
		keys := domain.Map(people, func(person *domain.Person) string { return person.Key })
		erased := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !suppressed[domain.Suppress(domain.SuppressPerson, key)] })
		if _, err := write(ctx, editor, func(p *Plan) (int, error) { return p.erase(ctx, erased) }); err != nil {
			return err
		}
		return editor.apply(ctx, func(p *Plan) error { return p.stripMaids(ctx, keys, suppressed) })
	})
}
