package edit

import (
	"context"
	"slices"
	"strconv"

	"interlock/domain"
	"interlock/domain/kinds"
)

// seat is a person at a company.
type seat struct{ person, company string }

func seatOf(job kinds.Record) seat {
	return seat{job.(*kinds.Employment).Person, job.(*kinds.Employment).Company}
}

// supersede removes the stored jobs that those just given replace: the implied
// ones beside a job with details or, with Replace, all others of the same people.
func (p *Plan) supersede(_ context.Context, updates []*update) (steps, error) {
	return steps{finish: func() error {
		var exposed []*kinds.Employment
		for change := range p.graph.Opened(kinds.Employments) {
			if job, stored := change.Before.(*kinds.Employment); stored && (p.options.Replace || job.Implied()) {
				exposed = append(exposed, job)
			}
		}
		if exposed == nil {
			return nil
		}
		given, named, detailed := setOf(keysOf(soundOnly(updates))), map[string]bool{}, map[seat]bool{}
		for key := range given {
			job := p.graph.Get(kinds.Employments, key).(*kinds.Employment)
			named[job.Person], detailed[seatOf(job)] = true, detailed[seatOf(job)] || !job.Bare()
		}
		for _, job := range exposed {
			if !given[job.Key] && (p.options.Replace && named[job.Person] || detailed[seatOf(job)] && job.Implied()) {
				p.graph.Remove(job)
			}
		}
		return nil
	}}, nil
}

// addEmployers gives each person a bare current job at the company that their input names, unless they have a current one there.
func (p *Plan) addEmployers(ctx context.Context, updates []*update) (steps, error) {
	employer := func(u *update) domain.ID { return companyID(u.in.Text("addEmployer")) }
	hired := slices.DeleteFunc(slices.Clone(updates), func(u *update) bool { return employer(u).Key == "" })
	absent, err := p.absent(ctx, domain.Map(hired, employer))
	return steps{
		check: func(u *update) { u.Fail("addEmployer", absent[employer(u)]) },
		finish: func() error {
			hired = soundOnly(hired)
			err := p.graph.OpenLinks(ctx, kinds.Employments, kinds.From, domain.IDs(domain.KindPerson, keysOf(hired)))
			if err != nil {
				return err
			}
			held := map[seat]bool{}
			for job := range p.graph.Opened(kinds.Employments) {
				if stintOf(job.After).On(domain.Today(ctx)).Status() == domain.StatusCurrent {
					held[seatOf(job.After)] = true
				}
			}
			seats := domain.Map(hired, func(u *update) seat { return seat{u.key, employer(u).Key} })
			return p.imply(ctx, slices.DeleteFunc(seats, func(where seat) bool { return held[where] }), new(true))
		},
	}, err
}

// imply gives each seat a bare job. Its usual key is taken where an earlier such job has been edited since.
func (p *Plan) imply(ctx context.Context, seats []seat, current *bool) error {
	seats = domain.Distinct(seats)
	for attempt := 1; len(seats) > 0; attempt++ {
		keys := domain.Map(seats, func(where seat) string {
			return kinds.ImpliedJobKey(where.person, where.company) + strconv.Itoa(attempt)
		})
		if err := p.graph.Open(ctx, kinds.Employments, keys); err != nil {
			return err
		}
		var taken []seat
		for i, where := range seats {
			if job := p.graph.Get(kinds.Employments, keys[i]); job != nil && (seatOf(job) != where || !job.(*kinds.Employment).Implied()) {
				taken = append(taken, where)
			} else {
				stint := kinds.Stint{Current: current, Source: stintOf(job).Source}
				p.graph.Put(&kinds.Employment{Key: keys[i], Person: where.person, Company: where.company, Stint: stint})
			}
		}
		seats = taken
	}
	return nil
}
