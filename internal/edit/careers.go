package edit

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// seat is a person at a company.
type seat struct{ person, company string }

func seatOf(job kinds.Record) seat {
	return seat{job.(*kinds.Employment).Person, job.(*kinds.Employment).Company}
}

// supersede removes the stored jobs that those just given replace: the implied
// ones beside a job with details or, with Replace, all others of the same people.
func (p *Plan) supersede(_ context.Context, updates []*update) (steps, error) {
	if p.options.Restoring { // The export had both.
		return steps{}, nil
	}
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
		given, named, detailed := domain.SetOf(keysOf(soundOnly(updates))), map[string]bool{}, map[seat]bool{}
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
			return p.employ(ctx, domain.Map(hired, func(u *update) seat { return seat{u.key, employer(u).Key} }))
		},
	}, err
}

// employ is for seats whose people's jobs are open. A named dataset vouches for a current job that only others have.
func (p *Plan) employ(ctx context.Context, seats []seat) error {
	held, detailed := map[seat]*kinds.Employment{}, map[seat]bool{}
	for _, graph := range domain.Distinct([]*store.Overlay{p.graph, p.shown}) {
		for change := range graph.Opened(kinds.Employments) {
			job, exists := change.After.(*kinds.Employment)
			if exists && graph == p.graph && !job.Bare() {
				detailed[seatOf(job)] = true
			}
			if exists && job.On(domain.Today(ctx)).Status() == domain.StatusCurrent && (held[seatOf(job)] == nil || graph == p.graph && job.Bare()) {
				held[seatOf(job)] = job
			}
		}
	}
	var vacant []seat
	for _, where := range seats {
		switch job := held[where]; {
		case p.options.JobsFollow && detailed[where] && (job == nil || p.options.Snapshot && !job.Bare()):
			p.Postponed = append(p.Postponed, [2]string{where.person, where.company})
		case job == nil:
			vacant = append(vacant, where)
		case p.isNamed():
			p.vouchForEmployer(job)
		}
	}
	return p.imply(ctx, vacant, new(true))
}

func (p *Plan) vouchForEmployer(job *kinds.Employment) {
	if p.graph.Get(kinds.Employments, job.Key) == nil {
		p.graph.Put(&kinds.Employment{Key: job.Key, Person: job.Person, Company: job.Company, Stint: kinds.Stint{Current: new(true)}})
	}
	if own := p.graph.Get(kinds.Employments, job.Key).(*kinds.Employment); own.Bare() {
		p.say(own, kinds.FieldSet(0).With(currentField))
	}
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
			own := p.graph.Get(kinds.Employments, keys[i])
			if job := cmp.Or(own, p.shown.Get(kinds.Employments, keys[i])); job != nil && (seatOf(job) != where || !job.(*kinds.Employment).Implied()) {
				taken = append(taken, where)
				continue
			}
			job := &kinds.Employment{Key: keys[i], Person: where.person, Company: where.company, Stint: kinds.Stint{Current: current, Source: stintOf(own).Source}}
			if p.graph.Put(job); current != nil {
				p.say(job, kinds.FieldSet(0).With(currentField))
			}
		}
		seats = taken
	}
	return nil
}
