// Package datasets works on whole datasets: it ranks, renames and removes them, takes snapshots, and undoes imports.
// Each of these goes in batches, and is completed by running it again.
package datasets

import (
	"context"
	"slices"

	"interlock/domain/kinds"
	"interlock/internal/bulk"
	"interlock/internal/claims"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/store"
)

// How many subjects one batch takes. A field that is kept apart may have a megabyte.
const (
	subjectsAtOnce      = 10_000
	largeSubjectsAtOnce = 500
)

// The kinds, in the order in which claims can go without leaving a placeholder for a moment.
var (
	linkKinds  = slices.DeleteFunc(slices.Clone(kinds.Claimed), (*kinds.Kind).IsNode)
	nodeKinds  = slices.DeleteFunc(slices.Clone(kinds.Claimed), func(kind *kinds.Kind) bool { return !kind.IsNode() })
	linksFirst = slices.Concat(linkKinds, nodeKinds)
)

// work is one command's way through the claims.
type work struct {
	*bulk.Run
	options edit.Options
	// visited counts the subjects so far.
	visited int
}

// run lends do a work whose changes the log ascribes to the dataset, and then completes the derived data.
func run(ctx context.Context, st derive.Store, dataset string, do func(*work) error) error {
	started, err := bulk.Start(ctx, st, false)
	if err == nil {
		err = do(&work{Run: started, options: edit.Options{Author: claims.Author{Dataset: dataset}}})
	}
	if err != nil {
		return err
	}
	return derive.Catchup(ctx, st, nil)
}

// each has change see the entry of every subject of a walk.
func (w *work) each(ctx context.Context, walk claims.Walk, of []*kinds.Kind, change func(*claims.Ledger, *claims.Entry)) error {
	for _, kind := range of {
		err := walk(ctx, w.Store, kind, func(keys []string) error {
			return w.batches(ctx, kind, keys, func(*edit.Plan) {}, func(plan *edit.Plan, entries []*claims.Entry) error {
				for _, e := range entries {
					change(plan.Ledger, e)
				}
				return nil
			})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// batches has fill plan some of the subjects at a time, and tells done of each plan that is stored.
func (w *work) batches(ctx context.Context, kind *kinds.Kind, keys []string, done func(*edit.Plan), fill func(*edit.Plan, []*claims.Entry) error) error {
	for some := range slices.Chunk(keys, batchSize(kind)) {
		plan, err := w.Write(ctx, w.options, func(plan *edit.Plan, _ store.Reader) error {
			entries, err := plan.Ledger.Open(ctx, kind, some)
			if err != nil {
				return err
			}
			return fill(plan, entries)
		})
		if err == nil {
			err = w.KeepHold(ctx)
		}
		if err != nil {
			return err
		}
		w.visited += len(some)
		done(plan)
	}
	return nil
}

func batchSize(kind *kinds.Kind) int {
	if slices.ContainsFunc(kind.Fields, func(f *kinds.Field) bool { return f.Apart }) {
		return largeSubjectsAtOnce
	}
	return subjectsAtOnce
}

// dropUnneeded removes the placeholders that a load, cut off between a link and its node, has left behind.
func (w *work) dropUnneeded(ctx context.Context) error {
	return w.each(ctx, claims.Unclaimed, nodeKinds, (*claims.Ledger).Touch)
}

// books are the catalog and all imports, newest first, for one write to change.
type books struct {
	*claims.Catalog
	imports []*claims.Import
	reader  store.Reader
	changes store.Changes
}

// amend stores what change leaves of the books.
func amend(ctx context.Context, st store.Writer, change func(*books) error) error {
	return st.Write(ctx, func(reader store.Reader) (_ *store.Changes, err error) {
		b := &books{reader: reader}
		if b.Catalog, err = claims.ReadCatalog(ctx, reader); err != nil {
			return nil, err
		} else if b.imports, err = claims.AllImports(ctx, reader); err != nil {
			return nil, err
		}
		stored := b.cards()
		if err := change(b); err != nil {
			return nil, err
		}
		for key, card := range b.cards() {
			if stored[key] != card {
				b.changes.Cards = append(b.changes.Cards, card)
			}
			delete(stored, key)
		}
		for key := range stored {
			b.changes.RemoveCards = append(b.changes.RemoveCards, key)
		}
		if len(b.changes.Cards)+len(b.changes.RemoveCards) == 0 {
			return nil, nil
		}
		return &b.changes, nil
	})
}

func (b *books) cards() map[string]store.Card {
	cards := map[string]store.Card{b.Card().Key: b.Card()}
	for _, one := range b.imports {
		card := one.Card()
		cards[card.Key] = card
	}
	return cards
}

// take marks a dataset as a command's until that has finished, unless it is another's.
func take(dataset *claims.Dataset, command string) error {
	if dataset.Unfinished != command && dataset.Busy() != nil {
		return dataset.Busy()
	}
	dataset.Unfinished = command
	return nil
}

// finalize ends the time in which some imports can be undone, and lists them.
func (b *books) finalize(which func(*claims.Import) bool) (numbers []int) {
	for _, one := range b.imports {
		if which(one) {
			one.Final, numbers = true, append(numbers, one.Number)
		}
	}
	return numbers
}

func dropReplaced(ctx context.Context, st store.ReadWriter, imports []int) error {
	for _, number := range imports {
		if err := claims.DropReplaced(ctx, st, number); err != nil {
			return err
		}
	}
	return nil
}
