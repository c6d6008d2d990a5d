package edit

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"interlock/domain"
)

// seat is a person at a company.
type seat struct{ person, company string }

func seatOf(job *domain.Employment) seat { return seat{job.Person, job.Company} }

// careers holds whole careers, as stored and as edited.
type careers struct {
	*drafts[domain.Employment]
	plan  *Plan
	today domain.Day
	// held lists the keys of the jobs that are, or in this plan were, at each seat.
	held map[seat][]string
}

func (p *Plan) openCareers(ctx context.Context, people []string) (*careers, error) {
	c := &careers{newDrafts[domain.Employment](nil, nil), p, domain.Today(ctx), map[seat][]string{}}
	return c, c.read(ctx, domain.KindPerson, people)
}

// read adds the jobs of people or at companies.
func (c *careers) read(ctx context.Context, of domain.Kind, keys []string) error {
	pages, err := c.plan.reader.Employments(ctx, of, c.plan.soundKeys(keys), nil, domain.Everything)
	for _, page := range pages {
		for _, job := range page.Items {
			if c.stored[job.Key] == nil {
				c.stored[job.Key] = job
				c.held[seatOf(job)] = append(c.held[seatOf(job)], job.Key)
			}
		}
	}
	return err
}

// readHolders adds the careers of whoever else holds a job with one of these keys.
func (c *careers) readHolders(ctx context.Context, keys []string) error {
	unknown := slices.DeleteFunc(c.plan.soundKeys(keys), func(key string) bool { return c.stored[key] != nil })
	jobs, err := c.plan.reader.EmploymentsByKey(ctx, unknown)
	if err != nil {
		return err
	}
	var people []string
	for _, job := range jobs {
		if job != nil {
			people = append(people, job.Person)
		}
	}
	return c.read(ctx, domain.KindPerson, people)
}

// at returns the jobs now at a seat.
func (c *careers) at(where seat) []*domain.Employment {
	var jobs []*domain.Employment
	for _, key := range c.held[where] {
		if job := c.get(key); job != nil && seatOf(job) == where {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

func (c *careers) set(job *domain.Employment) {
	if before := c.get(job.Key); before == nil || seatOf(before) != seatOf(job) {
		c.held[seatOf(job)] = append(c.held[seatOf(job)], job.Key)
	}
	c.put(job.Key, job)
}

// imply gives each seat a bare job. Its usual key is taken where an earlier such job has been edited since.
func (c *careers) imply(ctx context.Context, seats []seat, current *bool) error {
	seats = domain.Distinct(seats)
	for attempt := 1; len(seats) > 0; attempt++ {
		keys := domain.Map(seats, func(where seat) string {
			return domain.ImpliedJobKey(where.person, where.company) + strconv.Itoa(attempt)
		})
		if err := c.readHolders(ctx, keys); err != nil {
			return err
		}
		var taken []seat
		for i, where := range seats {
			if job := c.get(keys[i]); job != nil && (seatOf(job) != where || !job.Implied()) {
				taken = append(taken, where)
			} else {
				stored, _ := c.base(keys[i])
				c.set(&domain.Employment{Key: keys[i], Person: where.person, Company: where.company, Current: current, Source: stored.Source})
			}
		}
		seats = taken
	}
	return nil
}

// finish records the differences, and relinks the people who gained or lost an employer.
func (c *careers) finish(ctx context.Context) error {
	c.write(&c.plan.changes.Employments, &c.plan.changes.RemoveEmployments)
	moved := map[string]bool{}
	for where, keys := range c.held {
		had := slices.ContainsFunc(keys, func(key string) bool { return c.stored[key] != nil && seatOf(c.stored[key]) == where })
		if has := len(c.at(where)) > 0; had != has {
			moved[where.person] = true
		}
	}
	return c.plan.relinkPeople(ctx, slices.Collect(maps.Keys(moved)))
}
