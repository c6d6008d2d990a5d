package projection

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/adjacency"
)

var formerField = kinds.TraitLinks.Field("former")

func isAlongJobs(hop store.Hop) bool {
	_, tested := hop.Where.(store.JobTest)
	return hop.Link == kinds.Employments && hop.At != kinds.Either && (tested || hop.Where == nil) && hop.Far == nil &&
		(hop.To == nil || hop.To == farKind(hop))
}

func farKind(hop store.Hop) *kinds.Kind { return kinds.Named(hop.Link.End(kinds.To - hop.At).Of[0]) }

func isToTraits(hop store.Hop) bool {
	flag, _ := hop.Where.(store.Is)
	return hop.Link == kinds.TraitLinks && hop.At == kinds.From && hop.Nodes && hop.To != nil && hop.To.Name.IsTrait() &&
		flag.Field == formerField && hop.Far == nil && hop.Statuses == nil
}

// lister appends the ids of the records in a node's list, all of one kind.
type lister struct {
	kind *kinds.Kind
	list func(ids []uint32, of adjacency.Ref) []uint32
	// unordered says that they are not in the order of their keys, which is their kind's.
	unordered bool
}

func (v view) lister(ctx context.Context, hop store.Hop, window domain.Window) lister {
	if hop.Link == kinds.TraitLinks {
		wanted := traitLink{kind: placeOf(hop.To), former: hop.Where.(store.Is).Value}
		return lister{kind: hop.To, list: func(ids []uint32, company adjacency.Ref) []uint32 {
			for _, link := range v.traits.Of(company.ID()) {
				if link.kind == wanted.kind && link.former == wanted.former {
					ids = append(ids, link.id)
				}
			}
			return ids
		}}
	}
	where, _ := hop.Where.(store.JobTest)
	test, most := v.graph.JobTest(where, hop.Statuses, domain.Today(ctx)), math.MaxInt
	if hop.Nodes {
		return lister{farKind(hop), func(ids []uint32, of adjacency.Ref) []uint32 { return v.graph.AppendEnds(ids, of, test) }, true}
	} else if !window.Count && window.After == nil {
		most = window.First + 1
	}
	return lister{kind: kinds.Employments, list: func(ids []uint32, of adjacency.Ref) []uint32 { return v.graph.AppendJobs(ids, of, test, most) }}
}

// Links takes a hop that isAlongJobs or isToTraits.
func (v view) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	meter, by, near := domain.MeterOf(ctx), v.lister(ctx, hop, window), hop.Link.End(hop.At).Of[0]
	pages, lengths := make([]domain.Page[kinds.Record], len(of)), make([]int, len(of))
	var ids []uint32
	var rows []adjacency.Row
	for i, node := range of {
		ref := v.ref(node)
		if ref == 0 || node.Kind != near {
			continue
		}
		ids = by.list(ids[:0], ref)
		page := domain.Cut(v.firstBehind(by, ids, window), window, len(ids))
		pages[i].More, pages[i].Total, lengths[i] = page.More, page.Total, len(page.Items)
		for _, id := range page.Items {
			rows = append(rows, adjacency.Row{Kind: by.kind, ID: id})
		}
		if err := cmp.Or(meter.Count(page.Total), ctx.Err()); err != nil {
			return nil, err
		} else if len(rows) > meter.RowsLeft() {
			return nil, meter.Count(len(rows))
		}
	}
	records, err := v.Rows(ctx, rows)
	if err != nil {
		return nil, err
	}
	for i, length := range lengths {
		if length > 0 {
			pages[i].Items, records = records[:length:length], records[length:]
		}
	}
	return pages, nil
}

// firstBehind gives a list from the window's start on, in order, for at least one more than the window shows.
func (v view) firstBehind(by lister, ids []uint32, window domain.Window) []uint32 {
	after := window.After
	if !by.unordered {
		if after == nil {
			return ids
		}
		return ids[sort.Search(len(ids), func(i int) bool { return by.kind.Order().Behind(v.record(by.kind, ids[i], new(domain.Weight)), *after) }):]
	}
	byKey := func(a, b uint32) int { return bytes.Compare(v.key(by.kind, a), v.key(by.kind, b)) }
	if after == nil && len(ids) <= window.First {
		slices.SortFunc(ids, byKey)
		return ids
	}
	first := domain.Least[uint32]{Keep: window.First + 1, Compare: byKey}
	for _, id := range ids {
		if after == nil || string(v.key(by.kind, id)) > after.Key {
			first.Offer(id)
		}
	}
	return first.Sorted()
}
