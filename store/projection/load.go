package projection

import (
	"context"
	"slices"
	"sync"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// readsAhead keeps the store busy while a page of links is taken in.
const readsAhead = 2

// load reads the whole graph. What is written meanwhile is due afterwards.
func (f *follower) load(ctx context.Context) (err error) {
	if f.last, err = f.from.LastNote(ctx); err != nil {
		return err
	} else if f.last.Stage == store.Begun {
		return errLost
	}
	for _, kind := range nodeKinds {
		if err := f.loadNodes(ctx, kind); err != nil {
			return err
		}
		f.draft.settle()
	}
	for _, kind := range linkKinds {
		if err := f.loadLinks(ctx, kind); err != nil {
			return err
		}
		f.draft.settle()
	}
	return f.checkBudget()
}

// loadNodes goes by key, as an edit could move a node past the reader in any other order.
func (f *follower) loadNodes(ctx context.Context, kind *kinds.Kind) error {
	var after *domain.Position
	return f.inPieces(ctx, func(metered context.Context, nodes int) (bool, error) {
		page, err := f.from.Find(metered, kind, nil, kinds.Order{}, domain.Window{First: nodes, After: after})
		if err != nil || len(page.Items) == 0 {
			return false, err
		}
		for _, node := range page.Items {
			f.draft.putNode(node.(domain.Node).ID(), node)
		}
		after = &domain.Position{Key: kinds.KeyOf(page.Items[len(page.Items)-1])}
		return page.More, f.endPage(ctx)
	})
}

// endPage listens, as the journal may not reach back as far as a whole load.
func (f *follower) endPage(ctx context.Context) error {
	f.draft.flush()
	if _, err := f.listen(ctx); err != nil {
		return err
	}
	return f.checkBudget()
}

// linkPage is the links that are from some nodes, once read has returned.
type linkPage struct {
	owners []domain.ID
	read   func() ([][]kinds.Record, error)
}

func (f *follower) loadLinks(ctx context.Context, kind *kinds.Kind) error {
	var reading sync.WaitGroup
	ctx, cancel := context.WithCancel(ctx)
	defer reading.Wait()
	defer cancel()
	var pages []linkPage
	takeIn := func(leave int) error {
		for ; len(pages) > leave; pages = slices.Delete(pages, 0, 1) {
			lists, err := pages[0].read()
			if err != nil {
				return err
			}
			for i, links := range lists {
				if len(links) > 0 {
					f.draft.putLinks(kind, pages[0].owners[i], links)
				}
			}
			if err := f.endPage(ctx); err != nil {
				return err
			}
		}
		return nil
	}
	for owners := range f.draft.every(f.atOnce, kind.From.Of...) {
		read := sync.OnceValues(func() ([][]kinds.Record, error) { return f.linksFrom(ctx, kind, owners) })
		reading.Go(func() { _, _ = read() }) // takeIn gets the error
		pages = append(pages, linkPage{owners, read})
		if err := takeIn(readsAhead); err != nil {
			return err
		}
	}
	return takeIn(0)
}
