package edit

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/resolve"
)

// filingKey is the key under which an editor's word on a shown record belongs.
func (p *Plan) filingKey(kind *kinds.Kind, record kinds.Record) string {
	if node, is := record.(domain.Node); is {
		return p.given(node.ID()).Key
	}
	return claims.SubjectOf(kind, kinds.KeyOf(resolve.Moved(record, kinds.KeyOf(record), func(_ *kinds.Field, node domain.ID) domain.ID {
		if trait, named := p.givenKeys.traits[[2]domain.ID{kind.From.Node(record), node}]; named {
			return trait
		}
		return p.given(node)
	}))).Key
}

// filed is a write on a shown record as one on an entry. A link keeps the ends that it came with, as long as they name the same nodes.
func (p *Plan) filed(w resolve.Write, e *claims.Entry) resolve.Write {
	end := func(end *kinds.Field, node domain.ID) domain.ID {
		if claims.KeyedByEnds(e.Kind) && end.Node(e.Kind.Blank(e.Key)).Key != "" {
			return end.Node(e.Kind.Blank(e.Key))
		}
		for _, c := range e.Claims {
			if earlier := end.Node(c.Record); earlier.Key != "" && p.Ledger.Survivor(earlier) == node {
				return earlier
			}
		}
		return p.given(node)
	}
	w.Before, w.After = resolve.Moved(w.Before, e.Key, end), resolve.Moved(w.After, e.Key, end)
	return w
}

// claimShown is claim for writes on shown records, in a store where several keys may name one.
func (p *Plan) claimShown(ctx context.Context, kind *kinds.Kind, homes []*claims.Entry, writes []resolve.Write) error {
	targets, err := p.Ledger.Open(ctx, kind, domain.Map(writes, func(w resolve.Write) string {
		if w.After == nil {
			return p.filingKey(kind, w.Before)
		}
		return p.filingKey(kind, w.After)
	}))
	if err != nil {
		return err
	}
	if err := p.Ledger.RankWithEnds(ctx, p.Ledger.Households(homes)); err != nil {
		return err
	}
	for i, home := range homes {
		household, w := p.Ledger.Household(home), writes[i]
		// Twins take a correction alike, or they would no longer agree.
		if w.Deletes() || slices.Contains(resolve.Twinned, kind) && p.Ledger.Mark.Edited {
			for _, e := range household {
				p.claim(e, p.filed(w, e))
			}
		} else {
			p.claimAmong(household, targets[i], w)
		}
	}
	return nil
}

// claimAmong files a write under one key, in such a way that it shows whatever is claimed under the others.
func (p *Plan) claimAmong(household []*claims.Entry, target *claims.Entry, w resolve.Write) {
	if at := slices.IndexFunc(household, func(e *claims.Entry) bool { return e.Of(resolve.Default).Speaks() }); at >= 0 && resolve.HasOneVoice(target.Kind) {
		target = household[at]
	}
	w.Merged = target != household[0]
	for _, e := range household {
		if e != target {
			w.Beside = append(w.Beside, e.Claims...)
			p.Ledger.Write(e, resolve.Default, e.Of(resolve.Default).Yielding(w))
		}
	}
	p.claim(target, p.filed(w, target))
}
