package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/store"
)

// notErased refuses the keys of erased people.
func (p *Plan) notErased(ctx context.Context, updates []*update) (steps, error) {
	erased, err := p.suppressed(ctx, domain.SuppressPerson, keysOf(updates))
	return steps{check: func(u *update) {
		if erased[u.key] {
			u.Fail("key", ErrErased)
		}
	}}, err
}

func (p *Plan) suppress(kind domain.SuppressionKind, values ...string) {
	for _, value := range values {
		p.changes.Suppressions = append(p.changes.Suppressions, domain.Suppress(kind, value))
	}
}

// optOut plans the removal and suppression of parsed ad IDs, and returns how many someone held.
func (p *Plan) optOut(ctx context.Context, maids []string) (int, error) {
	maids = without(maids, []string{domain.ZeroMaid})
	p.suppress(domain.SuppressMaid, maids...)
	holders, err := p.graph.MaidHolders(ctx, maids)
	if err != nil {
		return 0, err
	}
	held := 0
	for _, people := range holders {
		held += min(len(people), 1)
	}
	lists, err := p.open(ctx, kinds.Maids, domain.Map(slices.Concat(holders...), func(person *kinds.Person) string { return person.Key }))
	optedOut := domain.SetOf(maids)
	for _, list := range kinds.As[*kinds.PersonMaids](lists) {
		p.putMaids(list.Person, slices.DeleteFunc(slices.Clone(list.Maids), func(maid string) bool { return optedOut[maid] }))
	}
	return held, err
}

// erase plans the deletion and suppression of people, under all their keys, and returns how many exist.
func (p *Plan) erase(ctx context.Context, people []string) (int, error) {
	if p.Ledger.HasMerges() {
		entries, err := p.Ledger.Open(ctx, kinds.People, people)
		if err != nil {
			return 0, err
		}
		people = domain.Distinct(domain.Map(p.Ledger.Households(entries), func(e *claims.Entry) string { return e.Key }))
	}
	p.suppress(domain.SuppressPerson, people...)
	if err := p.suppressOwnMaids(ctx, people); err != nil {
		return 0, err
	}
	if err := p.forgetNames(ctx, people); err != nil {
		return 0, err
	}
	return p.remove(ctx, kinds.People, people)
}

// suppressOwnMaids keeps out the people's ad IDs that nobody else has.
func (p *Plan) suppressOwnMaids(ctx context.Context, people []string) error {
	maids, err := maidsOf(ctx, p.graph, people)
	if err != nil {
		return err
	}
	erased := domain.SetOf(people)
	holders, err := p.graph.MaidHolders(ctx, maids)
	for i := range holders {
		if !slices.ContainsFunc(holders[i], func(holder *kinds.Person) bool { return !erased[holder.Key] }) {
			p.suppress(domain.SuppressMaid, maids[i])
		}
	}
	return err
}

// maidsOf lists the people's ad IDs, each once.
func maidsOf(ctx context.Context, from store.RecordReader, people []string) (maids []string, err error) {
	lists, err := store.Read[*kinds.PersonMaids](ctx, from, kinds.Maids, people)
	for _, list := range lists {
		if list != nil {
			maids = append(maids, list.Maids...)
		}
	}
	return domain.Distinct(maids), err
}
