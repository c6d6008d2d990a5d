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

// exit is the links of one kind from one kind of node.
type exit struct {
	link  *kinds.Kind
	cited bool
	// list adds a node's links to the view's, as far as its filters pass them.
	list func(v *view, node uint32)
}

// route has the exits from each kind of node, in the order of chains.Kinds.
type route [Kinds][]exit

// addExits takes admit, which says whether a link between these row ids passes, and fills in what only it knows.
func addExits[T any](g *Graph, by way, cited bool, links *relation[T], admit func(v *view, owner, target uint32, data T, link *chains.Link) bool) {
	links.ownerSizes, links.targetSizes = &g.sizes[by.from], &g.sizes[by.to]
	r, kind := &g.route, uint8(slices.Index(chains.Kinds, by.link))
	add := func(from, to Kind, edges *lists[edge[T]]) {
		list := func(v *view, node uint32) {
			for _, e := range edges.of(node) {
				owner, target := node, e.node
				if edges == &links.in {
					owner, target = target, owner
				}
				v.links = append(v.links, chains.Link{To: v.first[to] + chains.Node(e.node), Kind: kind})
				if last := len(v.links) - 1; !admit(v, owner, target, e.data, &v.links[last]) {
					v.links = v.links[:last]
				}
			}
		}
		r[from] = append(r[from], exit{by.link, cited, list})
		slices.SortStableFunc(r[from], func(a, b exit) int {
			return cmp.Compare(slices.Index(chains.Kinds, a.link), slices.Index(chains.Kinds, b.link))
		})
	}
	add(by.from, by.to, &links.out)
	add(by.to, by.from, &links.in)
}

func admitJob(v *view, _, company uint32, j job, link *chains.Link) bool {
	link.Row = j.id
	link.Span, _ = j.spanOn(v.today)
	return v.jobs.passesAt(company) && v.jobs.passes(j)
}

func admitPlain(_ *view, _, _, row uint32, link *chains.Link) bool {
	link.Row = row
	return true
}

func admitMention(v *view, story, _ uint32, _ bare, _ *chains.Link) bool { return v.stories(story) }

// view implements chains.Graph. It numbers the nodes of one kind after those of another.
type view struct {
	graph   *Graph
	first   [Kinds]chains.Node
	route   route
	today   domain.Day
	jobs    *JobFilter
	stories func(story uint32) bool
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

func (v *view) Size(node chains.Node) int {
	ref := v.ref(node)
	return v.graph.sizes[ref.Kind()].of(ref.ID())
}

func (*view) Weigh(context.Context, []chains.Node) error { return nil }

func (*view) Fetch(context.Context, []chains.Node, func(chains.Node) bool) error { return nil }

func (v *view) Links(node chains.Node) []chains.Link {
	ref := v.ref(node)
	v.links = v.links[:0]
	for _, e := range v.route[ref.Kind()] {
		e.list(v, ref.ID())
	}
	return v.links
}

// Step is store.Step with the link's row id, if it has one.
type Step struct {
	From, To domain.ID
	Kind     *kinds.Kind
	Row      uint32
}

// Paths searches as store.Traverser describes. avoid and the filters replace the query's.
func (g *Graph) Paths(ctx context.Context, from, to Ref, avoid []Ref, query store.PathQuery, jobs *JobFilter, stories StoryFilter) ([][]Step, error) {
	v := &view{graph: g, today: domain.Today(ctx), jobs: jobs, stories: g.storyTest(stories)}
	for kind, exits := range g.route {
		v.route[kind] = slices.DeleteFunc(slices.Clone(exits), func(e exit) bool {
			return !slices.Contains(query.Through, e.link) || e.cited && !stories.IncludeCited
		})
		if kind > 0 {
			v.first[kind] = v.first[kind-1] + chains.Node(len(g.keys[kind-1].slots))
		}
	}
	found, err := chains.Find(ctx, v, v.node(from), v.node(to), domain.Map(avoid, v.node), query)
	return domain.Map(found, func(chain []chains.Step) []Step {
		return domain.Map(chain, func(step chains.Step) Step {
			return Step{g.id(v.ref(step.From)), g.id(v.ref(step.To)), step.Kind, step.Row}
		})
	}), err
}
