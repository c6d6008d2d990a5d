package neo4j

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// aheadRoots is how many nodes of one query have what follows them read ahead.
const aheadRoots = 16

// Selective implements store.Selector.
func (s *Store) Selective() store.SelectiveReader { return &selective{store: s} }

// selective answers a call from what it has read ahead if that has all of the answer, and else from Neo4j.
// Rows and visits are charged to the call that uses them, so a limit fails the same field either way.
type selective struct {
	store *Store
	roots atomic.Int32

	mutex sync.RWMutex
	ahead readAhead
}

type readAhead struct {
	nodes      map[domain.ID][]keptNode
	lists      []keptLists
	coMentions []keptCoMentions
}

type keptNode struct {
	shape *shape
	row   list
}

type keptLists struct {
	hop    store.Hop
	window domain.Window
	item   *shape
	of     map[domain.ID]group
}

type keptCoMentions struct {
	of      domain.ID
	window  domain.Window
	reached int
	items   []store.CoMention
}

func (a *readAhead) keepNodes(read *shape, rows list) {
	if a.nodes == nil {
		a.nodes = map[domain.ID][]keptNode{}
	}
	for i := range rows {
		if row := rows.list(i); row[0] != nil {
			id := domain.ID{Kind: read.Name, Key: row.key(0)}
			a.nodes[id] = append(a.nodes[id], keptNode{read, row})
		}
	}
}

// keepLists takes lists that are each [owner's key, total, rows].
func (a *readAhead) keepLists(hop store.Hop, window domain.Window, owner *kinds.Kind, item *shape, lists list) {
	kept := keptLists{hop, window, item, make(map[domain.ID]group, len(lists))}
	for i := range lists {
		if one := lists.list(i); one[0] != nil && (window != domain.Everything || len(one.list(2)) <= aheadList) {
			kept.of[domain.ID{Kind: owner.Name, Key: one.key(0)}] = group{one.whole(1), one.list(2)}
		}
	}
	a.lists = append(a.lists, kept)
}

// keepCoMentions takes [start's key, entities reached, items], of which each is [kind, shared stories, row].
func (a *readAhead) keepCoMentions(start *kinds.Kind, window domain.Window, read map[domain.Kind]*shape, found list) {
	kept, items := keptCoMentions{of: domain.ID{Kind: start.Name, Key: found.key(0)}, window: window, reached: found.whole(1)}, found.list(2)
	for i := range items {
		item := items.list(i)
		if kind, row := domain.Kind(item.text(0)), item.list(2); len(row) > 0 && row[0] != nil {
			kept.items = append(kept.items, store.CoMention{Entity: domain.ID{Kind: kind, Key: row.key(0)}, Depth: 1, StoryCount: item.whole(1)})
			a.keepNodes(read[kind], item[2:])
		}
	}
	a.coMentions = append(a.coMentions, kept)
}

// Nodes implements store.SelectiveReader.
func (r *selective) Nodes(ctx context.Context, ids []domain.ID, selection *store.Selection) ([]kinds.Record, error) {
	if len(ids) == 1 && selection != nil && len(selection.Next) > 0 && slices.Contains(nodeKinds, kinds.Named(ids[0].Kind)) && r.roots.Add(1) <= aheadRoots {
		if found, err := r.readAhead(ctx, ids[0], selection); !found {
			return make([]kinds.Record, 1), err
		}
	}
	if nodes, kept := r.keptNodes(ids, selection); kept {
		return nodes, domain.MeterOf(ctx).Count(len(nodes))
	}
	return r.store.nodes(ctx, ids, selection)
}

func (r *selective) readAhead(ctx context.Context, root domain.ID, selection *store.Selection) (found bool, err error) {
	plan := newLookahead(ctx, root, selection)
	if plan.err != nil {
		return false, plan.err
	}
	st := plan.statement()
	st.digest = func(record list) (list, error) {
		var weight domain.Weight
		weigh(&weight, record)
		return record, domain.MeterOf(ctx).Read(0, weight)
	}
	values, err := r.store.read(ctx, st)
	if err = cmp.Or(err, r.store.fillStubs(ctx, values)); err != nil || len(values) == 0 {
		return false, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for i, part := range plan.parts {
		part.keep(&r.ahead, values.list(i))
	}
	return true, nil
}

func (r *selective) keptNodes(ids []domain.ID, selection *store.Selection) (nodes []kinds.Record, all bool) {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	for _, id := range ids {
		kept := r.ahead.nodes[id]
		at := slices.IndexFunc(kept, func(one keptNode) bool { return one.shape.covers(selection) })
		if at < 0 {
			return nil, false
		}
		nodes = append(nodes, kept[at].shape.decode(kept[at].row))
	}
	return nodes, true
}

// Links implements store.SelectiveReader.
func (r *selective) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window, selection *store.Selection) ([]domain.Page[kinds.Record], error) {
	r.mutex.RLock()
	candidates := r.ahead.lists
	r.mutex.RUnlock()
	for _, kept := range candidates {
		if kept.window == window && reflect.DeepEqual(kept.hop, hop) && kept.item.covers(selection) && kept.has(of) {
			return kept.pages(ctx, of)
		}
	}
	return r.store.links(ctx, hop, of, window, selection)
}

func (k keptLists) has(owners []domain.ID) bool {
	return !slices.ContainsFunc(owners, func(id domain.ID) bool {
		_, has := k.of[id]
		return !has
	})
}

func (k keptLists) pages(ctx context.Context, of []domain.ID) ([]domain.Page[kinds.Record], error) {
	rows := len(of)
	pages := domain.Map(of, func(id domain.ID) domain.Page[kinds.Record] {
		records := decodeAll(k.of[id].rows, k.item.decode)
		if rows += len(records); k.window == domain.Everything {
			k.item.Order().Sort(records)
		}
		return domain.Cut(records, k.window, k.of[id].number)
	})
	return pages, cmp.Or(domain.MeterOf(ctx).Count(rows), store.ChargeTotals(ctx, pages...))
}

// CoMentions implements store.SelectiveReader.
func (r *selective) CoMentions(ctx context.Context, entities []domain.ID, query store.CoMentionQuery, window domain.Window) ([]domain.Page[store.CoMention], error) {
	r.mutex.RLock()
	candidates := r.ahead.coMentions
	r.mutex.RUnlock()
	plain := query.Depth == 1 && len(query.Kinds) == 0 && !query.Via && !query.Filter.IncludeCited && store.PassesAll(store.StoryFilter(&query.Filter))
	for _, kept := range candidates {
		if plain && kept.window == window && slices.Equal(entities, []domain.ID{kept.of}) {
			meter, page := domain.MeterOf(ctx), domain.Cut(slices.Clone(kept.items), window, kept.reached)
			return []domain.Page[store.CoMention]{page}, cmp.Or(meter.Visit(kept.reached), meter.Count(len(kept.items)))
		}
	}
	return r.store.CoMentions(ctx, entities, query, window)
}
