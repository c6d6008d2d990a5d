package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/resolve"
)

// Restore plans the claims of an export, each as its own dataset's.
func (p *Plan) Restore(ctx context.Context, given []claims.Imported) error {
	catalog, err := p.Ledger.Catalog(ctx)
	if err != nil {
		return err
	}
	updates := domain.Map(given, func(one claims.Imported) *update { return p.clean(one.Input) })
	sound := soundOnly(updates)
	erased, err := p.suppressed(ctx, domain.SuppressPerson, slices.Concat(domain.Map(sound, func(u *update) []string { return peopleIn(u.in.Over(nil)) })...))
	if err != nil {
		return err
	}
	admitted, err := p.maidGate(ctx, slices.DeleteFunc(sound, func(u *update) bool { return u.in.Kind != kinds.Maids }))
	if err != nil {
		return err
	}
	restored, keys := map[*kinds.Kind][]*resolve.Claim{}, map[*kinds.Kind][]string{}
	for i, u := range updates {
		kind := u.in.Kind
		if kind == kinds.Maids && u.Err == nil {
			u.in = u.in.With("maids", slices.Compact(slices.Sorted(slices.Values(admitted(u)))))
		}
		u.after = u.in.Over(nil)
		checkRestored(u, erased)
		var c *resolve.Claim
		if u.Err == nil {
			c, err = given[i].Claim(u.after, catalog, p.Ledger.Mark.Import)
			u.Fail("", err)
		}
		if u.Err != nil {
			p.Problems = append(p.Problems, &domain.InputError{List: "inputs", Index: i, Field: u.Field, Err: u.Err})
		} else if c != nil {
			restored[kind], keys[kind] = append(restored[kind], c), append(keys[kind], kinds.KeyOf(u.after))
		}
	}
	p.SkippedMaids = 0 // no row is skipped for them
	for _, kind := range kinds.Claimed {
		entries, err := p.Ledger.Open(ctx, kind, keys[kind])
		if err != nil {
			return err
		}
		for i, e := range entries {
			p.Ledger.Write(e, restored[kind][i].Dataset, restored[kind][i])
		}
	}
	return nil
}

func peopleIn(record kinds.Record) []string {
	if person, is := record.(*kinds.Person); is {
		return []string{person.Key}
	}
	return domain.KeysOf(domain.KindPerson, kinds.NodesOf(record))
}

// checkRestored has the rules that a write would have met on its way to a claim.
func checkRestored(u *update, erased map[string]bool) {
	kind := u.in.Kind
	if slices.ContainsFunc(peopleIn(u.after), func(key string) bool { return erased[key] }) {
		u.Fail("key", ErrErased)
	}
	if kind.Key != nil {
		u.Fail("key", kinds.KeyProblem(kinds.KeyOf(u.after), u.Limits))
	}
	if (kind == kinds.Competitions || kind == kinds.Ownerships) && kind.From.Node(u.after) == kind.To.Node(u.after) {
		u.Fail(kind.To.Name, domain.Invalid("a company cannot be linked to itself"))
	}
	if link, is := u.after.(*kinds.StoryLink); is && !slices.Contains([]domain.Verdict{domain.VerdictNone, domain.VerdictPinned, domain.VerdictBlocked}, link.Verdict) {
		u.Fail("verdict", domain.Invalid("a verdict is %s or %s", domain.VerdictPinned, domain.VerdictBlocked))
	}
	checkDates(u)
}
