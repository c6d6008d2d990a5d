package store

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Measure estimates, in one statement, how many rows a search for the nodes of a kind reads if it starts from each predicate.
// It need not tell large numbers apart.
type Measure func(kind *kinds.Kind, starts []Predicate) ([]int, error)

// Arranged puts the most selective part first in each group that lies within a predicate: behind a hop, or in a branch.
// A store starts such a group from its first part, and chooses among the outermost parts itself.
func Arranged(kind *kinds.Kind, where Predicate, measure Measure) (Predicate, error) {
	a := &arranger{measure: measure}
	parts := domain.Map(Parts(where), func(part Predicate) Predicate { return a.part(kind, part).whole })
	return All(parts), a.err
}

// lead is a predicate, and the bare chain of conditions that a search for it starts from: nil if it must test every node.
type lead struct{ whole, start Predicate }

type arranger struct {
	measure Measure
	err     error
}

// group moves its narrowest part to the front.
func (a *arranger) group(kind *kinds.Kind, where Predicate) lead {
	all, is := where.(All)
	if !is || isPeriod(all) {
		return a.part(kind, where)
	}
	leads := domain.Map(slices.DeleteFunc(slices.Clone(all), PassesAll), func(part Predicate) lead { return a.group(kind, part) })
	if len(leads) == 0 {
		return lead{}
	}
	best := a.narrowest(kind, leads)
	rest := domain.Map(slices.Delete(slices.Clone(leads), best, best+1), func(l lead) Predicate { return l.whole })
	return lead{append(All{leads[best].whole}, rest...), leads[best].start}
}

// isPeriod reports whether a group is a period with its topics, which one index may serve.
func isPeriod(group All) bool {
	if len(group) == 0 {
		return false
	}
	_, is := group[0].(During)
	return is
}

func (a *arranger) part(kind *kinds.Kind, part Predicate) lead {
	switch p := part.(type) {
	case Not:
		return lead{whole: p}
	case Any:
		var whole, start Any
		for _, branch := range p {
			l := a.group(kind, branch)
			whole, start = append(whole, l.whole), append(start, l.start)
		}
		if slices.ContainsFunc(start, PassesAll) {
			return lead{whole: whole}
		}
		return lead{whole, start}
	case Hop:
		return a.hop(kind, p)
	}
	return lead{part, part}
}

// hop starts from the nodes at the other side, or from one of the conditions on a job's role.
func (a *arranger) hop(kind *kinds.Kind, hop Hop) lead {
	leads := []lead{{whole: hop}}
	if hop.To != nil && hop.Far != nil {
		far, bare := a.group(hop.To, hop.Far), Hop{Link: hop.Link, At: hop.At, To: hop.To}
		hop.Far, bare.Far = far.whole, far.start
		if leads[0].whole = hop; far.start != nil {
			leads[0].start = bare
		}
	}
	test, _ := hop.Where.(JobTest)
	for i, role := range test.Role {
		whole, first := hop, test
		first.Role = slices.Concat(test.Role[i:], test.Role[:i])
		whole.Where, whole.ByRole = first, true
		leads = append(leads, lead{whole, Hop{Link: hop.Link, At: hop.At, Where: JobTest{Role: []Words{role}}, ByRole: true}})
	}
	return leads[a.narrowest(kind, leads)]
}

// narrowest gives the place of the best lead, and of equals the first.
func (a *arranger) narrowest(kind *kinds.Kind, leads []lead) int {
	var places []int
	for i, l := range leads {
		if l.start != nil {
			places = append(places, i)
		}
	}
	if len(places) == 0 || a.err != nil {
		return 0
	} else if len(places) == 1 {
		return places[0]
	}
	sizes, err := a.measure(kind, domain.Map(places, func(i int) Predicate { return leads[i].start }))
	if a.err = err; err != nil {
		return 0
	}
	return places[slices.Index(sizes, slices.Min(sizes))]
}
