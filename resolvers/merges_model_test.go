package resolvers_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// merger merges a graph naively. into has the survivor that each merged key was merged into, and twins counts the links that it has left out.
type merger struct {
	stated *model.Graph
	into   map[domain.ID]domain.ID
	twins  int
}

func (m *merger) survivor(node domain.ID) domain.ID {
	if into, merged := m.into[node]; merged {
		return m.survivor(into)
	}
	return node
}

func (m *merger) graph() *model.Graph {
	var records, moved []kinds.Record
	for _, record := range m.stated.Records() {
		kind := kinds.Of(record)
		if node, is := record.(domain.Node); is && m.survivor(node.ID()) != node.ID() {
			continue
		}
		shown := kind.Copy(record)
		for _, end := range kind.Ends() {
			if end.Get(record) != nil {
				end.SetNode(shown, m.survivor(end.Node(record)))
			}
		}
		switch {
		case kind.IsLink() && kind.From.Node(shown) == kind.To.Node(shown):
		case kind == kinds.Employments || kind == kinds.Ownerships:
			moved = append(moved, shown)
		default:
			records = append(records, shown)
		}
	}
	return model.New(append(records, m.withoutTwins(moved)...)...)
}

// withoutTwins takes jobs and stakes by key. Of those that are each other's only partners the first stays, and the others fill its gaps.
func (m *merger) withoutTwins(links []kinds.Record) (shown []kinds.Record) {
	partners := func(link kinds.Record) []kinds.Record {
		return slices.DeleteFunc(slices.Clone(links), func(other kinds.Record) bool { return other != link && !m.mayBeOne(link, other) })
	}
	for _, link := range links {
		set := partners(link)
		if slices.ContainsFunc(set, func(other kinds.Record) bool { return !slices.Equal(partners(other), set) }) {
			set = []kinds.Record{link}
		}
		if set[0] != link {
			m.twins++
			continue
		}
		joined := kinds.Of(link).Copy(link)
		when := joined.(kinds.Held).When()
		for _, twin := range set[1:] {
			other := *twin.(kinds.Held).When()
			if when.Status() == domain.StatusCurrent && other.Status() == domain.StatusFormer {
				other.End = ""
			}
			when.Start, when.End, when.Current = cmp.Or(when.Start, other.Start), cmp.Or(when.End, other.End), cmp.Or(when.Current, other.Current)
		}
		shown = append(shown, joined)
	}
	return shown
}

func (m *merger) mayBeOne(a, b kinds.Record) bool {
	kind := kinds.Of(a)
	statedEnds := func(link kinds.Record) []domain.ID { return kinds.NodesOf(m.stated.Get(kind, kinds.KeyOf(link))) }
	if kind != kinds.Of(b) || !slices.Equal(kinds.NodesOf(a), kinds.NodesOf(b)) || slices.Equal(statedEnds(a), statedEnds(b)) {
		return false
	}
	alike := false
	switch a := a.(type) {
	case *kinds.Employment:
		alike = a.Title == b.(*kinds.Employment).Title
	case *kinds.Ownership:
		alike = a.Share != nil && b.(*kinds.Ownership).Share != nil && *a.Share == *b.(*kinds.Ownership).Share
	}
	one, other := a.(kinds.Held).When(), b.(kinds.Held).When()
	for _, dates := range [][2]domain.PartialDate{
		{one.Start, other.Start}, {other.Start, one.Start}, {one.End, other.End}, {other.End, one.End}, {one.End, other.Start}, {other.End, one.Start},
	} {
		alike = alike && (dates[0] == "" || dates[1] == "" || dates[0].LastDay() >= dates[1].FirstDay())
	}
	return alike
}

// mergeableGraph leaves out what the linker finds, and the blocks and ties of which only one side could hold.
// Many of its jobs share a title, so that merges make twins.
func mergeableGraph(random *model.Random) *model.Graph {
	var records []kinds.Record
	for _, record := range random.Graph().Records() {
		switch record := record.(type) {
		case *kinds.SamePerson, *kinds.Settlement, *kinds.StoryDoubts:
		case *kinds.StoryLink:
			records = append(records, &kinds.StoryLink{Story: record.Story, Entity: record.Entity, Synced: true})
		case *kinds.Employment:
			record.Title = model.Pick(random, []string{"Clerk", "Clerk", "Chair"})
			records = append(records, record)
		default:
			records = append(records, record)
		}
	}
	return model.New(records...)
}

// step merges two random keys or parts one, and returns the ids that it gave.
func (m *merger) step(a *api, random *model.Random) []domain.ID {
	if merged := slices.SortedFunc(maps.Keys(m.into), domain.ID.Compare); len(merged) > 0 && random.IntN(4) == 0 {
		return m.part(a, model.Pick(random, merged))
	}
	ids := m.stated.IDs(model.Pick(random, []domain.Kind{domain.KindCompany, domain.KindCompany, domain.KindPerson, domain.KindPerson, domain.KindMinister}))
	keep, other := model.Pick(random, ids), model.Pick(random, ids)
	a.data(`mutation ($keep: ID!, $other: ID!) { mergeEntities(keep: $keep, others: [$other]) { id } }`, vars{"keep": keep.String(), "other": other.String()})
	if m.survivor(keep) != m.survivor(other) {
		m.into[m.survivor(other)] = m.survivor(keep)
	}
	return []domain.ID{keep, other}
}

func (m *merger) part(a *api, node domain.ID) []domain.ID {
	a.data(`mutation ($id: ID!) { unmergeEntity(id: $id) { id } }`, vars{"id": node.String()})
	left := m.into[node]
	delete(m.into, node)
	return []domain.ID{node, left}
}

type keyed struct{ Nodes []struct{ Key string } }

func (k keyed) keys() []string {
	return domain.Map(k.Nodes, func(node struct{ Key string }) string { return node.Key })
}

func keysOf[T kinds.Record](records []T) []string {
	return domain.Map(kinds.Records(records), kinds.KeyOf)
}

// check walks from an id, which may be a merged one.
func (m *merger) check(a *api, graph *model.Graph, random *model.Random, given domain.ID) {
	node := m.survivor(given)
	checkStoryConnections(a, graph, given, node, 100)
	for range 2 {
		to := model.Pick(random, m.stated.Entities())
		length, exists := graph.PathLength(node, m.survivor(to), store.PathQuery{Through: model.PathKinds, MaxHops: 6})
		path := decode[struct{ Path *struct{ Steps []any } }](a, `query ($from: ID!, $to: ID!) { path(from: $from, to: $to) { steps { kind } } }`,
			vars{"from": given.String(), "to": to.String()}).Path
		if require.Equal(a.t, exists, path != nil, "from %s to %s", given, to); exists {
			require.Len(a.t, path.Steps, length, "from %s to %s", given, to)
		}
	}
	switch node.Kind {
	case domain.KindPerson:
		checkColleagues(a, graph, given.Key, node.Key, random.IntN(2) == 0, 100)
	case domain.KindCompany:
		m.checkCompany(a, graph, given, model.Pick(random, m.stated.IDs(domain.KindCompany)))
	}
}

func (m *merger) checkCompany(a *api, graph *model.Graph, given, target domain.ID) {
	type introduction struct {
		Introducer, Contact struct{ Key string }
		DaysTogether        int
	}
	got := decode[struct {
		Company       struct{ Employments, Employees, Competitors, Owners keyed }
		People        keyed
		Introductions struct{ Nodes []introduction }
	}](a, `query ($key: String!, $to: String!) {
		company(key: $key) {
			employments(first: 100) { nodes { key } } employees(first: 100) { nodes { key } } competitors(first: 100) { nodes { key } } owners(first: 100) { nodes { key } }
		}
		people(filter: {employers: [$key]}, first: 100) { nodes { key } }
		introductions(from: $key, to: $to, first: 200) { nodes { introducer { key } contact { key } daysTogether } }
	}`, vars{"key": given.Key, "to": target.Key})
	key := m.survivor(given).Key
	require.Equal(a.t, keysOf(graph.EmploymentsOf(domain.KindCompany, key, nil)), got.Company.Employments.keys(), "the jobs at %s", given)
	require.Equal(a.t, keysOf(graph.Employees(key, nil)), got.Company.Employees.keys(), "the employees of %s", given)
	require.Equal(a.t, keysOf(graph.Competitors(key)), got.Company.Competitors.keys(), "the competitors of %s", given)
	require.Equal(a.t, keysOf(graph.Owners(key, "")), got.Company.Owners.keys(), "the owners of %s", given)
	require.Equal(a.t, keysOf(graph.FindPeople(domain.PersonFilter{Employers: []string{key}})), got.People.keys(), "the people at %s", given)
	want := graph.Introductions(model.IntroductionQuery{From: m.survivor(given), To: m.survivor(target).Key})
	require.Equal(a.t, domain.Map(want, func(way model.Introduction) []any { return []any{way.Introducer, way.Contact, way.DaysTogether} }), domain.Map(got.Introductions.Nodes, func(way introduction) []any {
		return []any{way.Introducer.Key, way.Contact.Key, way.DaysTogether}
	}), "from %s to %s", given, target)
}

func TestTraversalsOverMergedEntitiesEqualTheModel(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			onEachStore(t, func(t *testing.T, a *api) {
				random := model.NewRandom(seed, 16)
				m := &merger{stated: mergeableGraph(random), into: map[domain.ID]domain.ID{}}
				testdb.Put(t, a.store, m.stated.Records()...)
				check := func(touched []domain.ID) {
					m.check(a, m.graph(), random, model.Pick(random, touched))
				}
				for range 16 {
					check(m.step(a, random))
				}
				for len(m.into) > 0 {
					check(m.part(a, model.Pick(random, slices.SortedFunc(maps.Keys(m.into), domain.ID.Compare))))
				}
				require.Positive(t, m.twins, "this seed makes no twins")
			})
		})
	}
}
