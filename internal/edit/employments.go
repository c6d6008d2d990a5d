package edit

import (
	"context"
	"slices"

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
	keys := jobs.keysFor(inputs)
	if err := jobs.readHolders(ctx, keys); err != nil {
		return nil, err
	}

	for i, input := range inputs {
		c := p.check()
		c.reference("person", input.Person, absentPeople)
		c.reference("company", input.Company, absentCompanies)
		if job := mergeEmployment(c, keys[i], input, jobs); p.passes(i, c) {
			jobs.set(job)
		}
	}
	jobs.tally(p)
	jobs.dropSuperseded(replace)
	return domain.Map(keys, jobs.get), jobs.finish(ctx)
}

// EmploymentKey is the input's key, given or derived.
func EmploymentKey(input domain.EmploymentInput) string {
	if input.Key != "" {
		return input.Key
	}
	return (&domain.Employment{Person: input.Person, Company: input.Company, Title: input.Title.Value, Start: input.Start.Value}).DerivedKey()
}

// keysFor finds each input's job. One without a key is the stored job with the
// same person, company, title and start, whatever key that has.
func (c *careers) keysFor(inputs []domain.EmploymentInput) []string {
	alike := make(map[string]string, len(c.stored))
	for key, job := range c.stored {
		derived := job.DerivedKey()
		if other, ok := alike[derived]; !ok || key == derived || (other != derived && key < other) {
			alike[derived] = key
		}
	}
	return domain.Map(inputs, func(input domain.EmploymentInput) string {
		key := EmploymentKey(input)
		if stored, ok := alike[key]; ok && input.Key == "" {
			return stored
		}
		return key
	})
}

func mergeEmployment(c *check, key string, input domain.EmploymentInput, jobs *careers) *domain.Employment {
	c.key("key", key)
	stored, _ := jobs.base(key)
	if input.End.Value != "" {
		stored.Current = new(false)
	}
	job := &domain.Employment{
		Key:     key,
		Person:  input.Person,
		Company: input.Company,
		Title:   c.short("title", input.Title.Or(stored.Title)),
		Start:   c.date("start", input.Start.Or(stored.Start)),
		End:     c.date("end", input.End.Or(stored.End)),
		Current: input.Current.Or(stored.Current),
		Source:  c.short("source", input.Source.Or(stored.Source)),
	}
	if c.err == nil && job.Start != "" && job.End != "" && job.End.LastDay() < job.Start.FirstDay() {
		c.fail("end", domain.Invalid("the job ends (%s) before it starts (%s)", job.End, job.Start))
	}
	return job
}

// dropSuperseded removes the stored jobs that those just set replace: the implied
// ones beside a job with details or, with replace, all others of the same people.
func (c *careers) dropSuperseded(replace bool) {
	named, detailed := map[string]bool{}, map[post]bool{}
	for _, job := range c.edited {
		named[job.Person] = true
		if !job.Bare() {
			detailed[postOf(job)] = true
		}
	}
	for key, job := range c.stored {
		if _, set := c.edited[key]; !set && (replace && named[job.Person] || detailed[postOf(job)] && job.Implied()) {
			c.put(key, nil)
		}
	}
}

// hire gives each post a bare current job, unless it has a current one.
func (p *Plan) hire(ctx context.Context, posts []post) error {
	jobs, err := p.openCareers(ctx, domain.Map(posts, func(where post) string { return where.person }))
	if err != nil {
		return err
	}
	vacant := slices.DeleteFunc(posts, func(where post) bool {
		return slices.ContainsFunc(jobs.at(where), func(job *domain.Employment) bool { return job.Status() == domain.StatusCurrent })
	})
	if err := jobs.imply(ctx, vacant, new(true)); err != nil {
		return err
	}
	return jobs.finish(ctx)
}
