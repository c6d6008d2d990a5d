package edit

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"interlock/domain"
)

// Employments plans upserts, and returns each input's job as it will be stored.
// With replace, every other job of the people named is removed.
func (p *Plan) Employments(ctx context.Context, inputs []domain.EmploymentInput, replace bool) ([]*domain.Employment, error) {
	people := domain.Map(inputs, func(input domain.EmploymentInput) string { return input.Person })
	absentPeople, err := p.absent(ctx, domain.KindPerson, people)
	if err != nil {
		return nil, err
	}
	absentCompanies, err := p.absent(ctx, domain.KindCompany, domain.Map(inputs, func(input domain.EmploymentInput) string { return input.Company }))
	if err != nil {
		return nil, err
	}
	jobs, err := p.openCareers(ctx, people)
	if err != nil {
		return nil, err
	}
	inputs = domain.Map(inputs, withoutEndOfTime)
	keys, err := jobs.keysFor(ctx, inputs)
	if err != nil {
		return nil, err
	}

	for i, input := range inputs {
		c := p.check()
		c.reference("person", input.Person, absentPeople)
		c.reference("company", input.Company, absentCompanies)
		if job := jobs.merge(c, keys[i], input); p.passes(i, c) {
			jobs.set(job)
		}
	}
	jobs.tally(p)
	jobs.dropSuperseded(replace)
	return domain.Map(keys, jobs.get), jobs.finish(ctx)
}

// withoutEndOfTime reads an end in the year 9999, by which many systems say that there is none.
func withoutEndOfTime(input domain.EmploymentInput) domain.EmploymentInput {
	if !strings.HasPrefix(string(input.End.Value), "9999") {
		return input
	}
	if _, err := domain.ParsePartialDate(string(input.End.Value)); err == nil {
		input.End.Value = ""
		input.Current = domain.Set(cmp.Or(input.Current.Value, new(true)))
	}
	return input
}

// JobIdentity is what two inputs share if they are about one job.
func JobIdentity(input *domain.EmploymentInput) Identity {
	if input.Key != "" {
		return Identity{Key: input.Key}
	}
	return jobIdentity(jobAfter(withoutEndOfTime(*input), domain.Employment{}))
}

func jobIdentity(job *domain.Employment) Identity {
	identity := Identity{From: job.Person, To: job.Company, Date: job.Start}
	if strings.TrimSpace(job.Title) != "" { // a blank one is not stored
		identity.Title = domain.TextKey(job.Title)
	}
	if job.Start == "" {
		identity.Detail = string(job.End)
	}
	return identity
}

func sketchJob(job *domain.Employment) sketch {
	return sketch{job.Key, job.DerivedKey(), jobIdentity(job)}
}

// keysFor finds each input's job.
func (c *careers) keysFor(ctx context.Context, inputs []domain.EmploymentInput) ([]string, error) {
	if err := c.readHolders(ctx, domain.Map(inputs, func(input domain.EmploymentInput) string { return input.Key })); err != nil {
		return nil, err
	}
	return keyFinder{
		plan: c.plan,
		inputs: domain.Map(inputs, func(input domain.EmploymentInput) sketch {
			stored, _ := c.base(input.Key)
			return sketchJob(jobAfter(input, stored))
		}),
		stored:  domain.Map(slices.Collect(maps.Values(c.stored)), sketchJob),
		revises: func(i int, key string) bool { return c.continues(inputs[i], c.stored[key]) },
		held: func(ctx context.Context, keys []string) ([]bool, error) {
			err := c.readHolders(ctx, keys)
			return domain.Map(keys, func(key string) bool { return c.stored[key] != nil }), err
		},
	}.keys(ctx)
}

// continues reports whether an input without a start is about a stored job with another end: it gives
// an open job its end, or it says nothing of the end and is no return after it.
func (c *careers) continues(input domain.EmploymentInput, stored *domain.Employment) bool {
	return stored.End == "" || !input.End.Set && !c.reopens(input, stored)
}

// reopens reports whether the input, without giving an end, calls a job current whose end has passed.
func (c *careers) reopens(input domain.EmploymentInput, stored *domain.Employment) bool {
	current := input.Current.Value != nil && *input.Current.Value
	return current && !input.End.Set && stored.End != "" && stored.End.LastDay() < c.today
}

func jobAfter(input domain.EmploymentInput, stored domain.Employment) *domain.Employment {
	return &domain.Employment{
		Key: input.Key, Person: input.Person, Company: input.Company, Title: input.Title.Or(stored.Title), Start: input.Start.Or(stored.Start),
		End: input.End.Or(stored.End), Current: input.Current.Or(stored.Current), Source: input.Source.Or(stored.Source),
	}
}

func (c *careers) merge(check *check, key string, input domain.EmploymentInput) *domain.Employment {
	stored, _ := c.base(key)
	job := jobAfter(input, stored)
	if input.Key == "" && domain.TextKey(job.Title) == domain.TextKey(stored.Title) {
		job.Title = stored.Title // or two spellings in one file would take turns at each import
	}
	check.key("key", key)
	job.Key, job.Title, job.Source = key, check.short("title", job.Title), check.short("source", job.Source)
	check.date("start", job.Start)
	check.date("end", job.End)
	if check.err != nil {
		return job
	}
	if job.Start != "" && job.End != "" && job.End.LastDay() < job.Start.FirstDay() {
		check.fail("end", domain.Invalid("the job ends (%s) before it starts (%s)", job.End, job.Start))
	}
	job.Current = c.currentAfter(input, job, &stored)
	if job.Status() == domain.StatusCurrent {
		ahead := job.Start != "" && job.Start.FirstDay() > c.today || job.End != "" && job.End.LastDay() >= c.today
		job.Scheduled = ahead || stored.Scheduled && job.End == stored.End && !c.reopens(input, &stored)
	}
	return job
}

// currentAfter lets an end decide the status, where the input gives none. Sending
// an end again does not undo what is known of it: that the job runs until then, or is over.
func (c *careers) currentAfter(input domain.EmploymentInput, job, stored *domain.Employment) *bool {
	if job.End == "" {
		return job.Current
	}
	known := job.End == stored.End && (stored.Scheduled || stored.Status() == domain.StatusFormer)
	if ahead := job.End.FirstDay() > c.today; ahead && job.Current == nil || input.End.Set && !input.Current.Set && !known {
		return &ahead
	}
	return job.Current
}

// dropSuperseded removes the stored jobs that those just set replace: the implied
// ones beside a job with details or, with replace, all others of the same people.
func (c *careers) dropSuperseded(replace bool) {
	named, detailed := map[string]bool{}, map[seat]bool{}
	for _, job := range c.edited {
		named[job.Person] = true
		if !job.Bare() {
			detailed[seatOf(job)] = true
		}
	}
	for key, job := range c.stored {
		if _, set := c.edited[key]; !set && (replace && named[job.Person] || detailed[seatOf(job)] && job.Implied()) {
			c.put(key, nil)
		}
	}
}

// hire gives each seat a bare current job, unless it has a current one.
func (p *Plan) hire(ctx context.Context, seats []seat) error {
	jobs, err := p.openCareers(ctx, domain.Map(seats, func(where seat) string { return where.person }))
	if err != nil {
		return err
	}
	vacant := slices.DeleteFunc(seats, func(where seat) bool {
		return slices.ContainsFunc(jobs.at(where), func(job *domain.Employment) bool { return job.On(jobs.today).Status() == domain.StatusCurrent })
	})
	if err := jobs.imply(ctx, vacant, new(true)); err != nil {
		return err
	}
	return jobs.finish(ctx)
}
