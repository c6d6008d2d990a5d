package adjacency

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// historyBytes is about what a job, or a person, takes in a history.
const historyBytes = 64

// histories is as store.HistoryReader describes. The zero Ref has none.
func (g *Graph) histories(ctx context.Context, of []Ref, now store.Present) ([][]store.History, error) {
	meter, lists := domain.MeterOf(ctx), make([][]store.History, len(of))
	known, companies := map[uint32]store.History{}, map[uint32]string{}
	for i, node := range of {
		people, jobs := g.peopleOf(node, now), 0
		for _, person := range people {
			if _, read := known[person]; !read {
				jobs += len(g.jobs.out.Of(person))
			}
		}
		if err := cmp.Or(ctx.Err(), meter.Visit(jobs), meter.Hold(historyBytes*(jobs+len(people)))); err != nil {
			return nil, err
		}
		spells := make([]store.Spell, 0, jobs)
		for _, person := range people {
			history, read := known[person]
			if !read {
				first := len(spells)
				for _, e := range g.jobs.out.Of(person) {
					company := companies[e.node]
					if company == "" {
						company = string(g.key(Company.Ref(e.node)))
						companies[e.node] = company
					}
					spells = append(spells, store.Spell{Company: company, Tenure: e.data.tenure})
				}
				history = store.History{Person: string(g.key(Person.Ref(person))), Jobs: slices.Clip(spells[first:])}
				known[person] = history
			}
			lists[i] = append(lists[i], history)
		}
	}
	return lists, nil
}

// peopleOf gives a company's staff, or a person who has a job.
func (g *Graph) peopleOf(node Ref, now store.Present) (people []uint32) {
	switch {
	case node.Kind() == Person && len(g.jobs.out.Of(node.ID())) > 0:
		return []uint32{node.ID()}
	case node.Kind() == Company:
		for _, e := range g.jobs.in.Of(node.ID()) {
			if now.Holds(e.data.tenure) {
				people = append(people, e.node)
			}
		}
	}
	slices.Sort(people)
	return slices.Compact(people)
}
