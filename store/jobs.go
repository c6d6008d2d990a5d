package store

import (
	"math"

	"interlock/domain"
	"interlock/domain/kinds"
)

// JobQuery picks jobs. Each part that is not zero is a condition.
type JobQuery struct {
	// Statuses are as in a Hop.
	Statuses []kinds.Statuses
	// AsOf is a date that the job's known span touches.
	AsOf domain.PartialDate
	// Company is a condition on the employer.
	Company Predicate
}

// PassesAll reports whether the query sets no condition.
func (q JobQuery) PassesAll() bool {
	return q.Statuses == nil && q.AsOf == "" && len(Parts(q.Company)) == 0
}

// Days gives the first and the last day of AsOf that a known span can have. For a date in the future, first is behind last.
func (q JobQuery) Days(today domain.Day) (first, last string) {
	return string(q.AsOf.FirstDay().Date()), string(min(q.AsOf.LastDay(), today).Date())
}

// WorthSorting is the number of matches, out of all records, below which it is less work to
// fetch and sort them for each page than to test records in their order until the page is full.
func WorthSorting(all int, window domain.Window) int {
	return int(math.Sqrt(float64(all) * float64(window.First+1)))
}
