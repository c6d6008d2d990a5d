package adjacency

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// job is an employment's row id and what its status and known span depend on.
type job struct {
	id     uint32
	tenure kinds.Tenure
}

func (j job) spanOn(today domain.Day) (domain.Period, bool) { return j.tenure.Span(today) }

// AddJob adds a person's job, with what Employment.Role gives.
func (g *Graph) AddJob(person, company Ref, id uint32, tenure kinds.Tenure, role string) {
	g.jobs.add(person, company, job{id, tenure})
	g.jobRoles = reaching(g.jobRoles, id)
	g.jobRoles[id] = g.roles.number(role)
}

// JobFilter is a store.JobQuery for one walk at a time. A nil one passes every job.
type JobFilter struct {
	graph     *Graph
	test      store.JobTest
	today     domain.Day
	asOf      domain.Period
	companies *IDs
	// tried has the roles that have been tested, and passed those of them that pass.
	tried, passed bitset
}

// JobFilter takes the companies that pass the query's Company, or nil for all.
func (g *Graph) JobFilter(test store.JobTest, today domain.Day, companies *IDs) *JobFilter {
	if test.PassesAll() && companies == nil {
		return nil
	}
	f := &JobFilter{graph: g, test: test, today: today, companies: companies}
	if test.AsOf != "" {
		f.asOf = domain.Period{From: test.AsOf.FirstDay(), To: test.AsOf.LastDay()}
	}
	return f
}

// passesAt reports whether jobs at a company may pass.
func (f *JobFilter) passesAt(company uint32) bool { return f == nil || f.companies.has(company) }

// passes tests a job at a company that passesAt has let through.
func (f *JobFilter) passes(j job) bool { return f == nil || f.passesOwn(j) }

func (f *JobFilter) passesOwn(j job) bool {
	if f.test.AsOf != "" {
		span, _ := j.spanOn(f.today)
		if _, touches := span.Overlap(f.asOf); !touches {
			return false
		}
	}
	return (f.test.Statuses == nil || slices.Contains(f.test.Statuses, j.tenure.Status(f.today))) &&
		(f.test.Role == nil || f.passesRole(f.graph.jobRoles[j.id]))
}

func (f *JobFilter) passesRole(role uint32) bool {
	if f.tried.add(role) && f.test.PassesRole(f.graph.roles.texts[role]) {
		f.passed.add(role)
	}
	return f.passed.has(role)
}
