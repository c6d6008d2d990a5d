package projection

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
)

// load reads the whole graph. What is written meanwhile is due afterwards.
func (f *follower) load(ctx context.Context) (err error) {
	if f.last, err = f.from.LastNote(ctx); err != nil {
		return err
	}
	for _, kind := range nodeKinds {
		if err := f.loadNodes(ctx, kind); err != nil {
			return err
		}
		f.draft.settle()
	}
	for _, kind := range linkKinds {
		if err := f.readLinks(ctx, kind, f.draft.every(f.atOnce, kind.From.Of...), func() error { return f.endPage(ctx) }); err != nil {
			return err
		}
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
	if _, err := f.listen(ctx); err != nil {
		return err
	}
	return f.checkBudget()
}
