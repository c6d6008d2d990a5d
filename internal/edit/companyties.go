package edit

import (
	"context"
	"errors"
	"fmt"

	"interlock/domain"
	"interlock/domain/kinds"
)

var errOwnCompetitor = domain.Invalid("a company cannot be its own competitor")

// SetCompetition states that a competes with b, or removes what either has stated of the other.
func (e *Editor) SetCompetition(ctx context.Context, a, b string, compete bool) error {
	if !compete {
		_, err := write(ctx, e, func(p *Plan) (int, error) { return p.endCompetition(ctx, companyID(a), companyID(b)) })
		return err
	}
	_, err := e.Upsert(ctx, kinds.Competitions, []kinds.Input{kinds.Competitions.Input(kinds.Values{"company": a, "competitor": b})}, Manner{})
	if problem, is := errors.AsType[*domain.InputError](err); is {
		return problem.Err // The caller gave no list of inputs.
	}
	return err
}

func (p *Plan) endCompetition(ctx context.Context, a, b domain.ID) (int, error) {
	if _, err := p.learn(ctx, []domain.ID{a, b}); err != nil {
		return 0, err
	}
	stated := func(by, of domain.ID) string {
		return kinds.KeyOf(&kinds.Competition{Company: p.Ledger.Survivor(by).Key, Competitor: p.Ledger.Survivor(of).Key})
	}
	return p.remove(ctx, kinds.Competitions, []string{stated(a, b), stated(b, a)})
}

// competitors replaces those that each company has named.
func (p *Plan) competitors(ctx context.Context, updates []*update) (steps, error) {
	var named []domain.ID
	for _, u := range updates {
		named = append(named, domain.IDs(domain.KindCompany, u.in.List("competitors"))...)
	}
	absent, err := p.openTies(ctx, kinds.Competitions, "competitors", updates, named)
	return steps{
		check: func(u *update) {
			for _, competitor := range u.in.List("competitors") {
				if u.Fail("competitors", absent[companyID(competitor)]); competitor == u.key {
					u.Fail("competitors", errOwnCompetitor)
				}
			}
		},
		apply: func(u *update) {
			p.replaceTies(kinds.Competitions, "competitors", u, domain.Map(u.in.List("competitors"), func(competitor string) kinds.Record {
				return &kinds.Competition{Company: u.key, Competitor: competitor}
			}))
		},
	}, err
}

// investments replaces those that each company has made.
func (p *Plan) investments(ctx context.Context, updates []*update) (steps, error) {
	made := map[*update][]*update{}
	var sound []*update
	for _, u := range updates {
		for _, in := range kinds.Given[[]kinds.Input](u.in, "investments") {
			made[u] = append(made[u], p.clean(in.With("investor", u.key)))
		}
		sound = append(sound, soundOnly(made[u])...)
	}
	if err := p.identify(ctx, kinds.Investments, sound); err != nil {
		return steps{}, err
	}
	absent, err := p.openTies(ctx, kinds.Investments, "investments", updates, nodesAt(kinds.Investments.To, sound))
	return steps{
		check: func(u *update) {
			for i, item := range made[u] {
				p.merge(ctx, item, absent)
				u.Fail(fmt.Sprintf("investments[%d].%s", i, item.Field), item.Err)
			}
		},
		apply: func(u *update) {
			p.replaceTies(kinds.Investments, "investments", u, domain.Map(made[u], func(item *update) kinds.Record { return item.after }))
			for _, item := range made[u] {
				p.say(item.after, item.stated())
			}
		},
	}, err
}

// openTies opens the links that a shorthand replaces, and says which of the named companies are neither stored nor among the updates.
func (p *Plan) openTies(ctx context.Context, kind *kinds.Kind, shorthand string, updates []*update, named []domain.ID) (map[domain.ID]error, error) {
	if err := p.graph.OpenLinks(ctx, kind, kinds.From, domain.IDs(domain.KindCompany, keysOf(giving(updates, shorthand)))); err != nil {
		return nil, err
	}
	absent, err := p.absent(ctx, named)
	for _, u := range updates {
		delete(absent, companyID(u.key))
	}
	return absent, err
}

// replaceTies makes these the links that start at the update's node, if it gives the shorthand.
func (p *Plan) replaceTies(kind *kinds.Kind, shorthand string, u *update, links []kinds.Record) {
	if u.in.Has(shorthand) {
		p.graph.Remove(p.graph.At(kind, kinds.From, domain.ID{Kind: u.in.Kind.Name, Key: u.key})...)
		for _, link := range links {
			p.graph.Put(link)
			p.say(link, 0)
		}
	}
}
