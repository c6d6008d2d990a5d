package adjacency

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Careers is store.CareerReader's.
func (w Walker) Careers(ctx context.Context, query store.CareerQuery) (*store.Careers, error) {
	at, jobs, err := w.jobsAt(ctx, domain.KindCompany, query.At, query.Jobs)
	g := w.Graph
	if err == nil && g.part != nil {
		g.expect(query.Jobs.JobTest, query.SameTime)
		var people []Ref
		if query.At == nil {
			for id := range g.ids[Person] {
				people = append(people, Person.Ref(id))
			}
		} else if people, err = g.open(ctx, kinds.Employments, kinds.To, at); err != nil {
			return nil, err
		}
		err = g.openCareers(ctx, people, query.Keys)
	}
	if err != nil {
		return nil, err
	}
	return g.careers(ctx, domain.Map(at, Ref.ID), query, jobs)
}

// Staff is store.CareerReader's.
func (w Walker) Staff(ctx context.Context, companies []string, test store.JobTest) ([]int, error) {
	at, jobs, err := w.jobsAt(ctx, domain.KindCompany, companies, store.JobQuery{JobTest: test})
	if err == nil && w.Graph.part != nil {
		w.Graph.expect(test, false)
		_, err = w.Graph.open(ctx, kinds.Employments, kinds.To, at)
	}
	if err != nil {
		return nil, err
	}
	return w.Graph.staff(ctx, domain.Map(at, Ref.ID), jobs)
}

// Histories is store.HistoryReader's.
func (w Walker) Histories(ctx context.Context, of []domain.ID, now store.Present) ([][]store.History, error) {
	refs, err := w.Ground.Refs(ctx, of)
	g := w.Graph
	if err == nil && g.part != nil {
		if _, err := g.open(ctx, kinds.Employments, kinds.To, refs); err != nil {
			return nil, err
		}
		people := ofKind(refs, Person)
		for _, company := range ofKind(refs, Company) {
			people = append(people, domain.Map(g.peopleOf(company, now), Person.Ref)...)
		}
		err = g.openCareers(ctx, people, true)
	}
	if err != nil {
		return nil, err
	}
	return g.histories(ctx, refs, now)
}
