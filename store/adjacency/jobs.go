package adjacency

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// job is an employment's id and what its status and known span depend on.
type job struct {
	id     uint32
	tenure kinds.Tenure
}

func (j job) spanOn(today domain.Day) (domain.Period, bool) { return j.tenure.Span(today) }

// jobFilter is a store.JobQuery for one walk at a time. A nil one passes every job.
type jobFilter struct {
	graph     *Graph
	test      store.JobTest
	today     domain.Day
	asOf      domain.Period
	companies *IDs
	roles     verdicts
}

// jobFilter takes the companies that pass the query's Company, or nil for all.
func (g *Graph) jobFilter(test store.JobTest, today domain.Day, companies *IDs) *jobFilter {
	if test.PassesAll() && companies == nil {
		return nil
	}
	f := &jobFilter{graph: g, test: test, today: today, companies: companies}
	if test.AsOf != "" {
		f.asOf = domain.Period{From: test.AsOf.FirstDay(), To: test.AsOf.LastDay()}
	}
	return f
}

// passesAt reports whether jobs at a company may pass.
func (f *jobFilter) passesAt(company uint32) bool { return f == nil || f.companies.has(company) }

// passes tests a job at a company that passesAt has let through.
func (f *jobFilter) passes(j job) bool { return f == nil || f.passesOwn(j) }

func (f *jobFilter) passesOwn(j job) bool {
	if f.test.AsOf != "" {
		span, _ := j.spanOn(f.today)
		if _, touches := span.Overlap(f.asOf); !touches {
			return false
		}
	}
	return (f.test.Statuses == nil || slices.Contains(f.test.Statuses, j.tenure.Status(f.today))) &&
		(f.test.Role == nil || f.roles.passes(&f.graph.roles, f.graph.jobRoles.One(j.id), f.test.PassesRole))
}

// jobsOf gives a person's jobs or a company's, in the order that they were settled in.
func (g *Graph) jobsOf(node Ref) []edge[job] {
	if node.Kind() == Person {
		return g.jobs.out.Of(node.ID())
	}
	return g.jobs.in.Of(node.ID())
}

// JobTest is the condition of a store.Hop along jobs, for one caller at a time.
type JobTest struct {
	filter   *jobFilter
	statuses []kinds.Statuses
	today    domain.Day
}

// JobTest takes the hop's Where and Statuses.
func (g *Graph) JobTest(where store.JobTest, statuses []kinds.Statuses, today domain.Day) JobTest {
	return JobTest{g.jobFilter(where, today, nil), statuses, today}
}

func (t JobTest) admits(statuses kinds.Statuses) bool {
	return t.statuses == nil || slices.Contains(t.statuses, statuses)
}

// AppendJobs appends the ids of a person's or a company's jobs that pass, in their order, until there are most.
func (g *Graph) AppendJobs(ids []uint32, of Ref, test JobTest, most int) []uint32 {
	for _, e := range g.jobsOf(of) {
		if len(ids) >= most {
			break
		} else if test.filter.passes(e.data) && test.admits(e.data.tenure.Status(test.today)) {
			ids = append(ids, e.data.id)
		}
	}
	return ids
}

// AppendEnds appends the ids of the nodes that those jobs lead to, each once, if their statuses pass together.
func (g *Graph) AppendEnds(ids []uint32, of Ref, test JobTest) []uint32 {
	jobs := g.jobsOf(of)
	ends := make([]uint64, 0, len(jobs))
	for _, e := range jobs {
		if test.filter.passes(e.data) {
			ends = append(ends, uint64(e.node)<<32|uint64(e.data.tenure.Status(test.today)))
		}
	}
	slices.Sort(ends)
	for len(ends) > 0 {
		node, statuses := ends[0]>>32, kinds.Statuses(0)
		for ; len(ends) > 0 && ends[0]>>32 == node; ends = ends[1:] {
			statuses |= kinds.Statuses(uint32(ends[0]))
		}
		if test.admits(statuses) {
			ids = append(ids, uint32(node))
		}
	}
	return ids
}
