package sqlite

import (
	"context"
	"fmt"
	"strings"

	"interlock/domain"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// nodeKinds lists the kinds that have a table, traits last.
var nodeKinds = append([]domain.Kind{domain.KindCompany, domain.KindMinister, domain.KindPerson, domain.KindStory}, domain.TraitKinds...)

func nodeShape(kind domain.Kind) shape[domain.Node] {
	switch kind {
	case domain.KindCompany:
		return asNode(companies)
	case domain.KindMinister:
		return asNode(ministers)
	case domain.KindPerson:
		return asNode(people)
	case domain.KindStory:
		return asNode(stories)
	default:
		return asNode(traits)
	}
}

func asNode[T domain.Node](of shape[T]) shape[domain.Node] {
	return shape[domain.Node]{of.table, of.columns, func(r *row) domain.Node { return of.scan(r) }}
}

// wanted is the nodes of one kind in a list of mixed kinds.
type wanted struct {
	of shape[domain.Node]
	// match finds n by k.value, which is one of the values.
	match, values string
	places        []int
}

// mixedNodes reads nodes of several kinds in one statement.
func (r reader) mixedNodes(ctx context.Context, count int, groups []wanted) ([]domain.Node, error) {
	if count == 0 {
		return nil, nil
	}
	nodes := make([]domain.Node, count)
	if len(groups) == 0 {
		return nodes, nil
	}
	commas := 0
	for _, group := range groups {
		commas = max(commas, strings.Count(group.of.columns, ","))
	}
	var bound params
	selects := make([]string, len(groups))
	for i, group := range groups {
		padding := strings.Repeat(", NULL", commas-strings.Count(group.of.columns, ","))
		selects[i] = fmt.Sprintf("SELECT %d, k.key, %s%s FROM json_each(%s) k CROSS JOIN %s n ON %s",
			i, group.of.columns, padding, bound.bind(group.values), group.of.table, group.match)
	}
	err := r.query(ctx, statement{"nodes", strings.Join(selects, " UNION ALL "), bound}, func(row *row) {
		group := &groups[row.int()]
		place := group.places[row.int()]
		nodes[place] = group.of.scan(row)
	})
	return nodes, err
}

// pick returns a value for each item that has one, and those items' places.
func pick[T, V any](items []T, value func(T) (V, bool)) (values []V, places []int) {
	for place, item := range items {
		if v, ok := value(item); ok {
			values, places = append(values, v), append(places, place)
		}
	}
	return values, places
}

func (r reader) Nodes(ctx context.Context, ids []domain.ID) ([]domain.Node, error) {
	var groups []wanted
	for _, kind := range nodeKinds {
		keys, places := pick(ids, func(id domain.ID) (string, bool) { return id.Key, id.Kind == kind })
		if len(keys) == 0 {
			continue
		}
		match := "n.key = k.value"
		if kind.IsTrait() {
			match += " AND n.kind = '" + string(kind) + "'"
		}
		groups = append(groups, wanted{nodeShape(kind), match, list(keys), places})
	}
	return r.mixedNodes(ctx, len(ids), groups)
}

func (r reader) nodesByRef(ctx context.Context, refs []adjacency.Ref) ([]domain.Node, error) {
	var groups []wanted
	for kind := range adjacency.Kinds {
		ids, places := pick(refs, func(ref adjacency.Ref) (uint32, bool) { return ref.ID(), ref.Kind() == kind })
		if len(ids) > 0 {
			groups = append(groups, wanted{nodeShape(kind.Name()), "n.id = k.value", list(ids), places})
		}
	}
	return r.mixedNodes(ctx, len(refs), groups)
}

// refOf is SQL for the ref of the node whose JSON id is at the path in k.value; NULL if there is none.
func refOf(path string) string {
	text := "CASE k.value ->> '" + path + ".Kind'"
	for kind := range adjacency.Kinds {
		text += fmt.Sprintf(" WHEN '%s' THEN (SELECT %d + id FROM %s WHERE key = k.value ->> '%s.Key')",
			kind.Name(), kind.Ref(0), tableOf(kind.Name()), path)
	}
	return text + " END"
}

// listedRef is the ref for k in a list of ids.
var listedRef = refOf("$")

// refs finds entities and stories; 0 stands for one that is not stored.
func (r reader) refs(ctx context.Context, ids []domain.ID) ([]adjacency.Ref, error) {
	return onePerKey(ctx, r, len(ids), statement{"refs", "SELECT k.key, " + listedRef + " FROM json_each(?1) k", args(list(ids))}, (*row).ref)
}

func (r reader) Exist(ctx context.Context, kind domain.Kind, keys []string) ([]bool, error) {
	if _, ok := adjacency.KindOf(kind); !ok {
		return make([]bool, len(keys)), nil
	}
	return onePerKey(ctx, r, len(keys), statement{"exist", "SELECT k.key" + keyed(tableOf(kind), "n"), args(list(keys))}, found)
}

func found(*row) bool { return true }

func (r reader) Articles(ctx context.Context, keys []string) ([]*domain.Article, error) {
	return byKeys(ctx, r, "articles", shape[*domain.Article]{
		stories.table, stories.columns + ", (SELECT body FROM story_body WHERE story = n.id)",
		func(row *row) *domain.Article { return &domain.Article{Story: *stories.scan(row), Body: row.text()} },
	}, keys)
}

func (r reader) Maids(ctx context.Context, keys []string) ([][]string, error) {
	text := "SELECT k.key, m.maid" + keyed("person", "p") + "CROSS JOIN maid m ON m.person = p.id ORDER BY m.position"
	return manyPerKey(ctx, r, len(keys), statement{"maids", text, args(list(keys))}, (*row).maid, nil)
}

func (r reader) MaidHolders(ctx context.Context, maids []string) ([][]*domain.Person, error) {
	text := "SELECT k.key, " + people.columns + ` FROM json_each(?1) k
		CROSS JOIN maid m ON m.maid = unhex(k.value, '-') CROSS JOIN person n ON n.id = m.person`
	return manyPerKey(ctx, r, len(maids), statement{"maid-holders", text, args(list(maids))}, people.scan, compareKeys)
}

func (r reader) Counts(ctx context.Context) (store.Counts, error) {
	rows := map[string]int{}
	err := r.query(ctx, statement{name: "counts", text: "SELECT name, value FROM counter"}, func(row *row) {
		table := row.text()
		rows[table] = row.int()
	})
	return store.Counts{
		Companies: rows[companies.table], People: rows[people.table], Ministers: rows[ministers.table],
		Stories: rows[stories.table], Employments: rows[employments.table], Mentions: rows[storyLinks.table],
	}, err
}

const readCounter = "SELECT value FROM counter WHERE name = "

// counted selects how many rows a table has.
func counted(table string) string { return readCounter + "'" + table + "'" }
