package model

import (
	"fmt"
	"reflect"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// PathKinds lists the links that a path may follow.
var PathKinds = slices.DeleteFunc(slices.Clone(kinds.All), func(kind *kinds.Kind) bool { return kind.Path == "" })

// PathLength is the number of steps in a shortest chain that the query admits, if there is one.
func (g *Graph) PathLength(from, to domain.ID, query store.PathQuery) (int, bool) {
	if from == to {
		return 0, g.has(from)
	}
	chain := g.roads(from, to, query).cheapest(nil)
	return len(chain), chain != nil
}

// CheckPaths says what is wrong, if anything, with an answer of Traverser.Paths.
func (g *Graph) CheckPaths(from, to domain.ID, query store.PathQuery, paths [][]store.Step) error {
	if len(paths) > query.First {
		return fmt.Errorf("%d paths are more than %d", len(paths), query.First)
	}
	r := g.roads(from, to, query)
	for i, path := range paths {
		if err := r.check(path); err != nil {
			return err
		} else if !isNovel(path, paths[:i]) {
			return fmt.Errorf("%s adds nothing to the %d paths before it", route(path), i)
		} else if best := r.cheapest(paths[:i]); r.cost(best) != r.cost(path) {
			return fmt.Errorf("path %d, %s, costs %v, but %s costs %v", i, route(path), r.cost(path), route(best), r.cost(best))
		}
	}
	if len(paths) < query.First {
		if missed := r.cheapest(paths); missed != nil {
			return fmt.Errorf("%s is missing behind %d paths", route(missed), len(paths))
		}
	}
	return nil
}

func route(chain []store.Step) string {
	return fmt.Sprintf("the way by %q", domain.Map(chain, func(step store.Step) string { return step.To.String() }))
}

// roads is what a query leaves of the graph between two nodes.
type roads struct {
	store.PathQuery
	from, to domain.ID
	today    domain.Day
	leaving  map[domain.ID][]store.Step
	// left is the least number of links from a node to the end.
	left  map[domain.ID]int
	sizes map[domain.ID]int
}

func (g *Graph) roads(from, to domain.ID, query store.PathQuery) roads {
	r := roads{PathQuery: query, from: from, to: to, today: g.today(), sizes: map[domain.ID]int{}}
	r.leaving = groupBy(g.steps(query), func(step store.Step) domain.ID { return step.From })
	r.left = distances(to, query.MaxHops, func(near domain.ID) []domain.ID {
		return domain.Map(r.leaving[near], func(step store.Step) domain.ID { return step.To })
	})
	r.left[to] = 0
	for _, step := range g.steps(store.PathQuery{Through: PathKinds, Stories: domain.StoryFilter{IncludeCited: true}}) {
		r.sizes[step.From]++
	}
	return r
}

// steps lists every link that the query admits, once in each direction.
func (g *Graph) steps(query store.PathQuery) []store.Step {
	var steps []store.Step
	jobs := domain.SetOf(g.FindJobs(query.Jobs))
	for _, link := range g.Records(query.Through...) {
		kind := kinds.Of(link)
		if story, is := link.(*kinds.StoryLink); kind.Path == "" || kind.To.Get(link) == nil || is && !g.connects(story.Story, story.Entity, query.Stories) {
			continue
		} else if job, is := link.(*kinds.Employment); is && !jobs[job] {
			continue
		}
		a, b := kind.From.Node(link), kind.To.Node(link)
		if kind.Key == nil {
			link = nil
		}
		steps = append(steps, store.Step{From: a, To: b, Kind: kind, Link: link}, store.Step{From: b, To: a, Kind: kind, Link: link})
	}
	return steps
}

// continues reports whether a step may follow a chain.
func (r roads) continues(chain []store.Step, next store.Step) bool {
	if next.To != r.to && slices.Contains(r.Avoid, next.To) || slices.ContainsFunc(chain, func(step store.Step) bool { return step.From == next.To }) {
		return false
	} else if !r.SameTime || len(chain) == 0 || next.From.Kind != domain.KindCompany {
		return true
	}
	in, _ := chain[len(chain)-1].Link.(*kinds.Employment)
	out, _ := next.Link.(*kinds.Employment)
	if in == nil || out == nil {
		return true
	}
	_, overlap := together(in, out, r.today)
	return overlap
}

func (r roads) check(chain []store.Step) error {
	at := r.from
	for i, step := range chain {
		if !slices.ContainsFunc(r.leaving[at], func(link store.Step) bool { return reflect.DeepEqual(link, step) }) || !r.continues(chain[:i], step) {
			return fmt.Errorf("%s may not go from %v to %v by %+v", route(chain), at, step.To, step.Link)
		}
		at = step.To
	}
	if at != r.to || len(chain) > r.MaxHops {
		return fmt.Errorf("%s does not reach %v within %d hops", route(chain), r.to, r.MaxHops)
	}
	return nil
}

func isNovel(chain []store.Step, earlier [][]store.Step) bool {
	if len(chain) == 1 {
		return !slices.ContainsFunc(earlier, func(other []store.Step) bool { return reflect.DeepEqual(other, chain) })
	}
	taken := slices.Concat(earlier...)
	return slices.ContainsFunc(chain[1:], func(step store.Step) bool {
		return !slices.ContainsFunc(taken, func(other store.Step) bool { return other.From == step.From })
	})
}

// cost is a chain's steps, the stories that it passes, and the links of all that it passes.
func (r roads) cost(chain []store.Step) [3]int {
	cost := [3]int{len(chain)}
	for _, step := range chain[1:] {
		if cost[2] += r.sizes[step.From]; step.From.Kind == domain.KindStory {
			cost[1]++
		}
	}
	return cost
}

// cheapest tries every chain of one length after another. It is nil if none adds to the earlier ones.
func (r roads) cheapest(earlier [][]store.Step) (best []store.Step) {
	var least [3]int
	var try func(chain []store.Step, at domain.ID, hops int)
	try = func(chain []store.Step, at domain.ID, hops int) {
		if at == r.to {
			if cost := r.cost(chain); (best == nil || slices.Compare(cost[:], least[:]) < 0) && isNovel(chain, earlier) {
				best, least = slices.Clone(chain), cost
			}
			return
		}
		for _, step := range r.leaving[at] {
			if left, leads := r.left[step.To]; leads && left < hops && r.continues(chain, step) {
				try(append(chain, step), step.To, hops-1)
			}
		}
	}
	for hops := 1; hops <= r.MaxHops && best == nil; hops++ {
		try(nil, r.from, hops)
	}
	return best
}

// ShortTerms is Graph with a few years' terms in place of its jobs, so that many of those at one company do not overlap.
func (r *Random) ShortTerms() *Graph {
	records := slices.DeleteFunc(r.Fill().Put, func(record kinds.Record) bool {
		return kinds.Of(record) == kinds.Employments || kinds.Of(record).IsLink() && r.chance(0.6)
	})
	for _, person := range r.nodes[domain.KindPerson] {
		for range 1 + r.IntN(3) {
			job := &kinds.Employment{Key: fmt.Sprint("term", len(records)), Person: person.Key, Company: Pick(r, r.nodes[domain.KindCompany]).Key}
			if first := 2000 + r.IntN(10); r.chance(0.9) {
				job.Start, job.End = domain.PartialDate(fmt.Sprint(first)), domain.PartialDate(fmt.Sprint(first+r.IntN(6)))
			}
			records = append(records, job)
		}
	}
	return New(records...)
}
