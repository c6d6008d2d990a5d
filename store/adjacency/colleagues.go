package adjacency

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"sort"

	"interlock/domain"
	"interlock/store"
)

// colleague is store.Colleague in ids.
type colleague struct {
	person uint32
	depth  int
	via    []uint32
}

// colleagueQuery has the filter that replaces the query's.
type colleagueQuery struct {
	store.ColleagueQuery
	jobs *jobFilter
}

// colleagues walks from a person, as store.Traverser describes.
func (g *Graph) colleagues(ctx context.Context, person uint32, query colleagueQuery, window domain.Window) (domain.Page[colleague], error) {
	if !window.Count || query.SameTime || query.Depth == 1 || query.jobs != nil {
		return g.walkToColleagues(ctx, person, query, window)
	}
	total, err := g.countColleagues(ctx, person, query)
	if err != nil || window.OnlyCounts() {
		return domain.Page[colleague]{More: total > 0, Total: total}, err
	}
	window.Count = false
	// The count has paid for all that the page visits.
	page, err := g.walkToColleagues(domain.Prepaid(ctx), person, query, window)
	page.Total = total
	return page, err
}

func (g *Graph) walkToColleagues(ctx context.Context, person uint32, query colleagueQuery, window domain.Window) (domain.Page[colleague], error) {
	s := startSearch(Person.Ref(person))
	defer s.end()
	key := func(place int) []byte { return g.key(s.visits[place].node) }
	found := pager[colleague]{window: window}
	people := level{0, 1}
	for depth := 1; depth <= query.Depth && found.wantsMore(); depth++ {
		people = g.stepToColleagues(s, people, query)
		if err := s.charge(ctx); err != nil {
			return domain.Page[colleague]{}, err
		}
		found.total += people.to - people.from
		found.take(people, depth,
			func(int) bool { return true },
			func(place int) bool { return string(key(place)) > window.After.Key },
			func(a, b int) int { return bytes.Compare(key(a), key(b)) },
			func(place int) colleague {
				item := colleague{person: s.visits[place].node.ID(), depth: depth}
				if query.Via {
					item.via = domain.Map(s.chain(place), func(v visit) uint32 { return v.link })
				}
				return item
			})
	}
	return found.page(), nil
}

func (g *Graph) stepToColleagues(s *search, people level, query colleagueQuery) level {
	if query.SameTime {
		return g.stepSameTime(s, people, query)
	}
	return g.stepAnyTime(s, people, query)
}

func (g *Graph) passable(company uint32, query colleagueQuery) bool {
	return (query.MaxHeadcount == nil || g.headcounts.One(company) <= *query.MaxHeadcount) && query.jobs.passesAt(company)
}

// stepAnyTime visits the people's new employers and returns their new people.
func (g *Graph) stepAnyTime(s *search, people level, query colleagueQuery) level {
	for place := people.from; place < people.to; place++ {
		for _, e := range g.jobs.out.Of(s.visits[place].node.ID()) {
			if g.passable(e.node, query) && query.jobs.passes(e.data) {
				s.reach(Company.Ref(e.node), place, e.data.id)
			}
		}
	}
	companies := s.since(people)
	for place := companies.from; place < companies.to; place++ {
		for _, e := range g.jobs.in.Of(s.visits[place].node.ID()) {
			if !s.seen[Person].has(e.node) && query.jobs.passes(e.data) {
				s.reach(Person.Ref(e.node), place, e.data.id)
			}
		}
	}
	return s.since(companies)
}

// stint is a dated job of someone at the walk's frontier.
type stint struct {
	company, job, holder uint32
	span                 domain.Period
	// longest is the place in visits of the job that ends last, of this and the
	// company's earlier stints. span.To is that job's.
	longest int
}

// stepSameTime is stepAnyTime for overlapping jobs. It passes over each company's
// jobs once, and finds an overlap by binary search among the frontier's stints there.
func (g *Graph) stepSameTime(s *search, people level, query colleagueQuery) level {
	stints := g.stints(s, people, query)
	for i := range stints {
		this := &stints[i]
		if i > 0 && stints[i-1].company == this.company && stints[i-1].span.To >= this.span.To {
			this.span.To, this.longest = stints[i-1].span.To, stints[i-1].longest
			continue
		}
		// A company is visited anew for each stint that may lead on.
		s.seen[Company].add(this.company)
		this.longest = len(s.visits)
		s.visits = append(s.visits, visit{Company.Ref(this.company), this.holder, this.job})
	}
	companies := s.since(people)
	for len(stints) > 0 {
		end := sort.Search(len(stints), func(i int) bool { return stints[i].company > stints[0].company })
		g.reachOverlapping(s, stints[:end], query)
		stints = stints[end:]
	}
	return s.since(companies)
}

// stints lists the people's dated jobs by company, then by start.
func (g *Graph) stints(s *search, people level, query colleagueQuery) []stint {
	var stints []stint
	for place := people.from; place < people.to; place++ {
		for _, e := range g.jobs.out.Of(s.visits[place].node.ID()) {
			if span, known := e.data.spanOn(query.Today); known && g.passable(e.node, query) && query.jobs.passes(e.data) {
				stints = append(stints, stint{company: e.node, job: e.data.id, holder: uint32(place), span: span})
			}
		}
	}
	slices.SortFunc(stints, func(a, b stint) int {
		return cmp.Or(cmp.Compare(a.company, b.company), cmp.Compare(a.span.From, b.span.From))
	})
	return stints
}

func (g *Graph) reachOverlapping(s *search, stints []stint, query colleagueQuery) {
	for _, e := range g.jobs.in.Of(stints[0].company) {
		span, known := e.data.spanOn(query.Today)
		if !known || s.seen[Person].has(e.node) || !query.jobs.passes(e.data) {
			continue
		}
		begun := sort.Search(len(stints), func(i int) bool { return stints[i].span.From > span.To })
		if begun > 0 && stints[begun-1].span.To >= span.From {
			s.reach(Person.Ref(e.node), stints[begun-1].longest, e.data.id)
		}
	}
}
