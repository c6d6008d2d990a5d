package store

import (
	"math"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/words"
)

// JobTest is a Predicate on a job itself, or without a Role on any other stint. Each part that is not zero is a condition.
type JobTest struct {
	// Statuses are the sets of which its status on domain.Today(ctx) must form one.
	Statuses []kinds.Statuses
	// AsOf is a date that its known span touches.
	AsOf domain.PartialDate
	// Role are conditions on its role, all of which must hold.
	Role []Words
}

// PassesAll reports whether the test sets no condition.
func (t JobTest) PassesAll() bool { return t.Statuses == nil && t.AsOf == "" && t.Role == nil }

// PassesRole applies Role to what Employment.Role gives.
func (t JobTest) PassesRole(role string) bool {
	return !slices.ContainsFunc(t.Role, func(wanted Words) bool { return !words.Has(role, wanted.AnyOf) })
}

// Passes applies the test to a job as it was written.
func (t JobTest) Passes(job *kinds.Employment, today domain.Day) bool {
	return (t.Statuses == nil || slices.Contains(t.Statuses, job.Tenure().Status(today))) &&
		(t.AsOf == "" || job.Touches(t.AsOf, today)) && (t.Role == nil || t.PassesRole(job.Role()))
}

// JobQuery picks jobs.
type JobQuery struct {
	JobTest
	// Company is a condition on the employer.
	Company Predicate
}

// PassesAll reports whether the query sets no condition.
func (q JobQuery) PassesAll() bool { return q.JobTest.PassesAll() && PassesAll(q.Company) }

// Hop leads from a person, or a company, along the jobs that pass. At a company it leaves Company to the caller.
func (q JobQuery) Hop(at kinds.Side) Hop {
	hop := Hop{Link: kinds.Employments, At: at}
	if !q.JobTest.PassesAll() {
		hop.Where = q.JobTest
	}
	if at == kinds.From && !PassesAll(q.Company) {
		hop.To, hop.Far = kinds.Companies, q.Company
	}
	return hop
}

// Days gives the first and the last day of AsOf that a known span can have. For a date in the future, first is behind last.
func (t JobTest) Days(today domain.Day) (first, last string) {
	return string(t.AsOf.FirstDay().Date()), string(min(t.AsOf.LastDay(), today).Date())
}

// WorthSorting is the number of matches, out of all records, below which it is less work to
// fetch and sort them for each page than to test records in their order until the page is full.
func WorthSorting(all int, window domain.Window) int {
	return int(math.Sqrt(float64(all) * float64(window.First+1)))
}
