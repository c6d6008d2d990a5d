package claims

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// View gives the graph as the writer's dataset alone would have it, so that the rules of a write
// need know nothing of datasets. Only the reads of an Overlay differ from those of the whole graph.
func (l *Ledger) View() *store.Overlay { return store.NewPartialOverlay(view{l.Graph, l}) }

type view struct {
	store.Reader
	ledger *Ledger
}

// Records implements store.RecordReader.
func (v view) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	graph := v.ledger.Graph
	if err := graph.Open(ctx, kind, keys); err != nil {
		return nil, err
	}
	records := domain.Map(keys, func(key string) kinds.Record { return graph.Change(kind, key).Before })
	if kind.Provenance == nil {
		return records, nil
	}
	var places []int
	for i, record := range records {
		if dataset, _, sole := SoleSpeaker(record); !sole {
			places = append(places, i)
		} else if dataset != v.ledger.Writer {
			records[i] = nil
		}
	}
	entries, err := v.ledger.Open(ctx, kind, domain.Map(places, func(i int) string { return keys[i] }))
	for i, e := range entries {
		if records[places[i]] = nil; e.Of(v.ledger.Writer).Speaks() {
			records[places[i]] = e.Of(v.ledger.Writer).Record
		}
	}
	return records, err
}

// Links implements store.LinkReader for whole lists of links.
func (v view) Links(ctx context.Context, hop store.Hop, of []domain.ID, _ domain.Window) ([]domain.Page[kinds.Record], error) {
	l, kind := v.ledger, hop.Link
	if len(of) == 0 {
		return nil, nil
	}
	if err := l.Graph.OpenLinks(ctx, kind, hop.At, of); err != nil {
		return nil, err
	}
	onCards, err := v.onCards(ctx, kind, hop.At, of)
	pages := make([]domain.Page[kinds.Record], len(of))
	for i, node := range of {
		for _, link := range l.Graph.At(kind, hop.At, node) {
			if dataset, _, sole := SoleSpeaker(link); sole && dataset == l.Writer {
				pages[i].Items = append(pages[i].Items, link)
			}
		}
		pages[i].Items = append(pages[i].Items, onCards[node]...)
	}
	return pages, err
}

// onCards finds the dataset's other links. An editor may have hidden them, or moved them to other nodes.
func (v view) onCards(ctx context.Context, kind *kinds.Kind, side kinds.Side, nodes []domain.ID) (map[domain.ID][]kinds.Record, error) {
	l := v.ledger
	if may, err := l.mayHave(ctx, len(nodes), shelf(0, l.Writer, kind)); err != nil || !may {
		return nil, err
	}
	entries, err := l.openAt(ctx, kind, side, nodes)
	links := map[domain.ID][]kinds.Record{}
	for _, e := range entries {
		if own := e.Of(l.Writer); own.Speaks() && !isOwnClaim(e.Stored) {
			node := kind.End(side).Node(own.Record)
			links[node] = append(links[node], own.Record)
		}
	}
	return links, err
}
