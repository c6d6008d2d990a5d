package edit

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/resolve"
	"interlock/store"
)

// Statement tells a snapshot that its dataset has spoken of a record, whether or not that changed anything.
type Statement struct {
	claims.Subject
	// Record is as the dataset now has it.
	Record kinds.Record
	// Given are the fields that were stated, and Others those that the claim has beside them.
	Given, Others kinds.FieldSet
	// New says that this import began the claim.
	New bool
}

// isNamed reports whether the writer is a dataset other than the default.
func (p *Plan) isNamed() bool { return p.Ledger.Writer != resolve.Default }

// say notes that the writer vouches for a record that it has put, and for some of its fields, even where they stay as they were.
func (p *Plan) say(record kinds.Record, given kinds.FieldSet) {
	p.said[claims.Subject{Kind: kinds.Of(record), Key: kinds.KeyOf(record)}] |= given
}

// hear turns the edits so far into the writer's claims. Later edits are made on the graph itself, and are nobody's word.
func (p *Plan) hear(ctx context.Context) error {
	if p.heard {
		return nil
	}
	seen := p.graph
	p.graph, p.heard = p.shown, true
	if err := seen.OpenEdited(ctx); err != nil {
		return err
	}
	for _, kind := range kinds.All {
		if kind.Name.IsTrait() {
			for trait, isNew := range seen.Opened(kind) {
				if isNew {
					p.shown.Put(trait.After)
				}
			}
		} else if kind.Provenance != nil {
			if err := p.hearKind(ctx, seen, kind); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Plan) hearKind(ctx context.Context, seen *store.Overlay, kind *kinds.Kind) error {
	keys, writes := make([]string, 0, seen.Count(kind)), make([]resolve.Write, 0, seen.Count(kind))
	ties := map[string]int{} // A minister's person goes as one link, and comes as another.
	for change, changed := range seen.Opened(kind) {
		given, said := p.said[claims.Subject{Kind: kind, Key: change.Key}]
		if !changed && !said {
			continue
		}
		if p.options.Restoring {
			given, said = 0, false
		}
		if made, idle := p.isIdle(ctx, change, changed, said); idle {
			if said {
				p.state(change.After, given, made)
			}
			if changed && seen == p.shown {
				p.shown.Put(change.Before)
			}
			continue
		}
		w := resolve.Write{Before: change.Before, After: change.After, Given: given}
		key := claims.SubjectOf(kind, change.Key).Key
		if i, again := ties[key]; again {
			writes[i].Before, writes[i].After = cmp.Or(writes[i].Before, w.Before), cmp.Or(writes[i].After, w.After)
			continue
		} else if kind == kinds.SamePeople {
			ties[key] = len(keys)
		}
		keys, writes = append(keys, key), append(writes, w)
	}
	entries, err := p.Ledger.Open(ctx, kind, keys)
	if err != nil {
		return err
	} else if seen == p.shown && p.Ledger.MayHaveTwins() {
		return p.claimShown(ctx, kind, entries, writes)
	}
	for i, e := range entries {
		if own := p.claim(e, writes[i]); own != nil {
			p.state(own.Record, writes[i].Given, own.Made)
		}
	}
	return nil
}

// isIdle spares most rows of a refresh the reading of their claims: it knows from the record alone that they change none.
func (p *Plan) isIdle(ctx context.Context, change store.Change, changed, said bool) (made resolve.Mark, idle bool) {
	before := change.Before
	if before == nil || change.After == nil {
		return made, false
	}
	if held, is := change.After.(kinds.Held); is && p.options.Restoring {
		// An export's tables end the stints that have run out, and do not say which are scheduled.
		before = change.Kind.Copy(kinds.Settled(before, domain.Today(ctx)))
		before.(kinds.Held).When().Scheduled = held.When().Scheduled
	}
	if changed && !resolve.SameValues(before, change.After) {
		return made, false
	}
	stored := p.shown.Change(change.Kind, change.Key).Before
	_, made, _ = claims.SoleSpeaker(stored)
	return made, !said || p.Ledger.IsWriters(stored)
}

// claim makes a write the writer's word, and returns its claim.
func (p *Plan) claim(e *claims.Entry, w resolve.Write) *resolve.Claim {
	w.Dataset, w.Mark = p.Ledger.Writer, p.Ledger.Mark
	p.Ledger.Write(e, w.Dataset, resolve.Say(w, e.Claims))
	return e.Of(w.Dataset)
}

func (p *Plan) state(record kinds.Record, given kinds.FieldSet, made resolve.Mark) {
	if !p.options.Snapshot {
		return
	}
	kind := kinds.Of(record)
	s := Statement{Subject: claims.SubjectOf(kind, kinds.KeyOf(record)), Record: record, Given: given, New: made.Import == p.Ledger.Mark.Import}
	for _, f := range resolve.Fields(kind) {
		if !f.Required && !given.Has(f) && f.Get(record) != nil {
			s.Others = s.Others.With(f)
		}
	}
	p.Statements = append(p.Statements, s)
}

// othersLinks lists the open links of which the view has nothing: as their claims make them, and with apart as each named dataset has them too.
func (p *Plan) othersLinks(ctx context.Context, kind *kinds.Kind, apart bool) (links []kinds.Record, err error) {
	unseen := func(key string) bool { return p.graph.Change(kind, key).Record() == nil }
	var contested []string
	for link := range p.shown.Opened(kind) {
		if _, _, sole := claims.SoleSpeaker(link.Before); !sole {
			contested = append(contested, link.Key)
		} else if unseen(link.Key) {
			links = append(links, link.Before)
		}
	}
	entries, err := p.Ledger.Open(ctx, kind, contested)
	entries = slices.DeleteFunc(p.Ledger.Households(entries), func(e *claims.Entry) bool { return !unseen(e.Key) })
	err = cmp.Or(err, p.Ledger.Rank(ctx, entries))
	for _, e := range entries {
		if link := e.Unmerged(); link != nil {
			links = append(links, link)
		}
		for _, c := range resolve.Heard(e.Claims) {
			if apart && c.Dataset != resolve.Default { // An editor's claim has only what was corrected.
				links = append(links, c.Record)
			}
		}
	}
	return links, err
}
