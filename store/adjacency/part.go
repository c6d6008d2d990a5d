package adjacency

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/chains"
)

// Source reads pieces of one unchanging graph.
type Source interface {
	// ReadNodes adds nodes of one kind.
	ReadNodes(ctx context.Context, into *Graph, kind Kind, ids []uint32) error
	// ReadLinks adds all the links of one of chains.Kinds that have one of the nodes at a side, and both ends.
	ReadLinks(ctx context.Context, into *Graph, kind *kinds.Kind, at kinds.Side, nodes []Ref) error
	// ReadBareJobs is ReadLinks for jobs, with AddBareJob.
	ReadBareJobs(ctx context.Context, into *Graph, at kinds.Side, nodes []Ref) error
	// ReadSizes counts the links of all chains.Kinds, for each of some nodes of one kind.
	ReadSizes(ctx context.Context, kind Kind, ids []uint32) ([]int, error)
}

// part is what a graph has read so far.
type part struct {
	source    Source
	described [Kinds]bitset
	opened    map[opening]*[Kinds]bitset
	sizes     map[Ref]int
	// bareJobs says that no walk looks at a job itself.
	bareJobs bool
}

type opening struct {
	link *kinds.Kind
	at   kinds.Side
}

// NewPart makes a graph for one call of a Walker, which reads into it what its walks need. last has each kind's highest id.
func NewPart(source Source, last [Kinds]uint32) *Graph {
	g := New()
	g.part = &part{source: source, opened: map[opening]*[Kinds]bitset{}, sizes: map[Ref]int{}}
	for kind, id := range last {
		g.ids[kind] = id + 1
	}
	return g
}

// expect tells a part what its walks ask of jobs.
func (g *Graph) expect(jobs store.JobTest, sameTime bool) {
	if g.part != nil {
		g.part.bareJobs = jobs.PassesAll() && !sameTime
	}
}

func those(nodes []Ref, pass func(Ref) bool) []Ref {
	return slices.DeleteFunc(slices.Clone(nodes), func(node Ref) bool { return !pass(node) })
}

func ofKind(nodes []Ref, kind Kind) []Ref {
	return those(nodes, func(node Ref) bool { return node != 0 && node.Kind() == kind })
}

// describe reads the nodes' keys, and what filters test. How many statements it takes depends on their kinds alone.
func (g *Graph) describe(ctx context.Context, nodes []Ref) error {
	if g.part == nil {
		return nil
	}
	defer g.Flush()
	for kind := range Kinds {
		if some := ofKind(nodes, kind); len(some) > 0 {
			unread := those(some, func(node Ref) bool { return g.part.described[kind].add(node.ID()) })
			if err := g.part.source.ReadNodes(ctx, g, kind, domain.Map(unread, Ref.ID)); err != nil {
				return err
			}
		}
	}
	return nil
}

// open reads the links of a kind that nodes have at a side, and returns the nodes that those lead to.
func (g *Graph) open(ctx context.Context, link *kinds.Kind, at kinds.Side, nodes []Ref) ([]Ref, error) {
	nodes = domain.Distinct(those(nodes, func(node Ref) bool { return node != 0 && slices.Contains(link.End(at).Of, node.Kind().Name()) }))
	if len(nodes) == 0 {
		return nil, nil
	}
	opened := g.part.opened[opening{link, at}]
	if opened == nil {
		opened = new([Kinds]bitset)
		g.part.opened[opening{link, at}] = opened
	}
	unread := those(nodes, func(node Ref) bool { return opened[node.Kind()].add(node.ID()) })
	var err error
	if link == kinds.Employments && g.part.bareJobs {
		err = g.part.source.ReadBareJobs(ctx, g, at, unread)
	} else {
		err = g.part.source.ReadLinks(ctx, g, link, at, unread)
	}
	if err != nil {
		return nil, err
	}
	g.Flush()
	g.jobs.settleAt(at)
	for i := range g.others {
		g.others[i].settleAt(at)
	}
	var far reached
	for _, node := range nodes {
		for _, e := range everyExit[node.Kind()] {
			if e.link == link && e.at == at && e.kind == chains.Job {
				reachEnds(&far, e, g.jobsOf(node))
			} else if e.link == link && e.at == at {
				reachEnds(&far, e, g.others[e.place].side(at).Of(node.ID()))
			}
		}
	}
	return far.nodes, nil
}

// reached lists nodes, each once.
type reached struct {
	nodes []Ref
	seen  [Kinds]bitset
}

func reachEnds[T any](r *reached, by exit, edges []edge[T]) {
	kind := by.end(kinds.To - by.at)
	for _, e := range edges {
		if r.seen[kind].add(e.node) {
			r.nodes = append(r.nodes, kind.Ref(e.node))
		}
	}
}

// crossing is how walks get from one level to the next: along links of a kind to the companies or stories that pass, and back.
type crossing struct {
	link   *kinds.Kind
	at     kinds.Side
	passes func(bridge uint32) bool
	step   func(*search, level) level
	// fills reports whether a start's page is full at a depth.
	fills func(ctx context.Context, start Ref, depth int) (bool, error)
}

// deepen reads what walks from many starts will visit, a level of all of them at a time.
func (g *Graph) deepen(ctx context.Context, starts []Ref, depth int, window domain.Window, by crossing) error {
	if g.part == nil {
		return nil
	}
	starts = those(starts, func(start Ref) bool { return start != 0 && start.Kind() != Story })
	for crossed := 0; crossed < depth && len(starts) > 0; crossed++ {
		front, err := frontOf(ctx, starts, crossed, by.step)
		if err == nil {
			err = g.cross(ctx, front, by, !window.OnlyCounts())
		}
		starts = slices.DeleteFunc(starts, func(start Ref) (full bool) {
			if err == nil && !window.Count && crossed+1 < depth {
				full, err = by.fills(domain.Prepaid(ctx), start, crossed+1)
			}
			return full
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// frontOf lists the nodes that the starts reach by their last of so many steps. It fails if the walks themselves would.
func frontOf(ctx context.Context, starts []Ref, steps int, step func(*search, level) level) (front []Ref, err error) {
	meter, visited := domain.MeterOf(ctx), 0
	for _, start := range starts {
		s, last := startSearch(start), level{0, 1}
		for range steps {
			last = step(s, last)
		}
		front, visited = append(front, s.nodes(last)...), visited+len(s.visits)-1
		if s.end(); visited > meter.VisitsLeft() {
			return nil, meter.Visit(visited)
		}
	}
	return front, ctx.Err()
}

func (g *Graph) cross(ctx context.Context, front []Ref, by crossing, keys bool) error {
	bridges, err := g.open(ctx, by.link, by.at, front)
	if err == nil {
		err = g.describe(ctx, bridges)
	}
	if err != nil {
		return err
	}
	next, err := g.open(ctx, by.link, kinds.To-by.at, those(bridges, func(bridge Ref) bool { return by.passes(bridge.ID()) }))
	if err != nil || !keys {
		return err
	}
	return g.describe(ctx, next)
}

// openCareers reads all jobs of some people, and the keys of the companies. If keys is set, it reads the people's too.
func (g *Graph) openCareers(ctx context.Context, people []Ref, keys bool) error {
	named, err := g.open(ctx, kinds.Employments, kinds.From, people)
	if err != nil {
		return err
	} else if keys {
		named = append(named, people...)
	}
	return g.describe(ctx, named)
}

func (v *view) Weigh(ctx context.Context, nodes []chains.Node) error {
	p := v.graph.part
	if p == nil {
		return nil
	}
	unweighed := those(domain.Map(domain.Distinct(nodes), v.ref), func(node Ref) bool { _, known := p.sizes[node]; return !known })
	for kind := range Kinds {
		if some := ofKind(unweighed, kind); len(some) > 0 {
			sizes, err := p.source.ReadSizes(ctx, kind, domain.Map(some, Ref.ID))
			if err != nil {
				return err
			}
			for i, node := range some {
				p.sizes[node] = sizes[i]
			}
		}
	}
	return nil
}

func (v *view) Fetch(ctx context.Context, nodes []chains.Node, wanted func(chains.Node) bool) error {
	if v.graph.part == nil {
		return nil
	}
	near := domain.Map(nodes, v.ref)
	stories := ofKind(near, Story)
	for _, link := range v.query.Through {
		for _, at := range []kinds.Side{kinds.From, kinds.To} {
			far, err := v.graph.open(ctx, link, at, near)
			if err != nil {
				return err
			}
			stories = append(stories, ofKind(far, Story)...)
		}
	}
	if err := v.graph.describe(ctx, stories); err != nil {
		return err
	}
	var ends []chains.Node
	for _, node := range domain.Distinct(nodes) {
		for _, link := range v.Links(node) {
			if wanted(link.To) {
				ends = append(ends, link.To)
			}
		}
	}
	return v.Weigh(ctx, ends)
}
