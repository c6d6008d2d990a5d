package adjacency

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/chains"
)

// exit is one side of a way.
type exit struct {
	way
	at kinds.Side
	// place is the way's in ways, and kind its link's in chains.Kinds.
	place int
	kind  uint8
}

// route has the exits from each kind of node, in the order of chains.Kinds.
type route [Kinds][]exit

var everyExit = func() (r route) {
	for place, by := range append(slices.Clone(ways), jobWay) {
		for _, at := range []kinds.Side{kinds.From, kinds.To} {
			r[by.end(at)] = append(r[by.end(at)], exit{by, at, place, uint8(slices.Index(chains.Kinds, by.link))})
		}
	}
	for _, exits := range r {
		slices.SortStableFunc(exits, func(a, b exit) int { return cmp.Compare(a.kind, b.kind) })
	}
	return r
}()

// view implements chains.Graph. It numbers the nodes of one kind after those of another.
type view struct {
	graph   *Graph
	first   [Kinds]chains.Node
	query   store.PathQuery
	route   route
	today   domain.Day
	jobs    *jobFilter
	stories *storyFilter
	links   []chains.Link
}

func (v *view) node(ref Ref) chains.Node { return v.first[ref.Kind()] + chains.Node(ref.ID()) }

func (v *view) ref(node chains.Node) Ref {
	kind := Kinds - 1
	for node < v.first[kind] {
		kind--
	}
	return kind.Ref(uint32(node - v.first[kind]))
}

func (v *view) Kind(node chains.Node) domain.Kind { return v.ref(node).Kind().Name() }

func (v *view) Size(node chains.Node) (size int) {
	g, ref := v.graph, v.ref(node)
	if g.part != nil {
		return g.part.sizes[ref]
	}
	for _, e := range everyExit[ref.Kind()] {
		if e.kind == chains.Job {
			size += len(g.jobsOf(ref))
		} else {
			size += len(g.others[e.place].side(e.at).Of(ref.ID()))
		}
	}
	return size
}

func (v *view) Links(node chains.Node) []chains.Link {
	ref := v.ref(node)
	v.links = v.links[:0]
	for _, e := range v.route[ref.Kind()] {
		if e.kind == chains.Job {
			v.addJobs(ref, e)
		} else {
			v.addOthers(ref, e)
		}
	}
	return v.links
}

// endsOf gives a link's ends by kinds.Side.
func (e exit) endsOf(near, far uint32) [2]uint32 {
	if e.at == kinds.From {
		return [2]uint32{near, far}
	}
	return [2]uint32{far, near}
}

func (v *view) addJobs(node Ref, by exit) {
	first := v.first[by.end(kinds.To-by.at)]
	for _, e := range v.graph.jobsOf(node) {
		if v.jobs.passesAt(by.endsOf(node.ID(), e.node)[kinds.To]) && v.jobs.passes(e.data) {
			span, _ := e.data.spanOn(v.today)
			v.links = append(v.links, chains.Link{To: first + chains.Node(e.node), Kind: by.kind, Row: e.data.id, Span: span})
		}
	}
}

func (v *view) addOthers(node Ref, by exit) {
	first := v.first[by.end(kinds.To-by.at)]
	for _, e := range v.graph.others[by.place].side(by.at).Of(node.ID()) {
		if by.link != kinds.StoryLinks || v.stories.passes(by.endsOf(node.ID(), e.node)[kinds.From]) {
			v.links = append(v.links, chains.Link{To: first + chains.Node(e.node), Kind: by.kind, Row: e.data})
		}
	}
}

// step is store.Step with the link's id, if it has a key.
type step struct {
	from, to Ref
	link     Row
}

// paths searches as store.Traverser describes. avoid and the filters replace the query's.
func (g *Graph) paths(ctx context.Context, from, to Ref, avoid []Ref, query store.PathQuery, jobs *jobFilter, stories *storyFilter) ([][]step, error) {
	v := &view{graph: g, query: query, today: domain.Today(ctx), jobs: jobs, stories: stories}
	for kind, exits := range everyExit {
		v.route[kind] = slices.DeleteFunc(slices.Clone(exits), func(e exit) bool {
			return !slices.Contains(query.Through, e.link) || e.cited && !stories.includeCited
		})
		if kind > 0 {
			v.first[kind] = v.first[kind-1] + chains.Node(g.ids[kind-1])
		}
	}
	found, err := chains.Find(ctx, v, v.node(from), v.node(to), domain.Map(avoid, v.node), query)
	return domain.Map(found, func(chain []chains.Step) []step {
		return domain.Map(chain, func(s chains.Step) step { return step{v.ref(s.From), v.ref(s.To), Row{s.Kind, s.Row}} })
	}), err
}
