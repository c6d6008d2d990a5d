package domain

import (
	"slices"
	"strings"
)

// Employment is one stint of a person at a company.
type Employment struct {
	Key     string
	Person  string
	Company string
	Title   string
	Start   PartialDate
	End     PartialDate
	// Current is as written; On gives it for a day.
	Current *bool
	// Scheduled makes a true Current hold only between the dates. It is set when one of them lies ahead of the write.
	Scheduled bool
	Source    string
}

// DerivedKey is the key of a job that was given none.
func (e *Employment) DerivedKey() string {
	return deriveKey(e.Person, e.Company, e.Title, string(e.Start))
}

// Bare reports whether the job says no more than that the person worked there.
func (e *Employment) Bare() bool { return e.Title == "" && e.Start == "" && e.End == "" }

// ImpliedJobKey begins the key of a job that addEmployer or a sync made.
func ImpliedJobKey(person, company string) string { return deriveKey(person, company) + "-" }

// Implied reports whether addEmployer or a sync made the job and it is still bare.
func (e *Employment) Implied() bool {
	return e.Bare() && strings.HasPrefix(e.Key, ImpliedJobKey(e.Person, e.Company))
}

// JobStatus is a job's Current: true, false or unknown.
type JobStatus string

// The statuses, spelled as in the API.
const (
	StatusCurrent JobStatus = "CURRENT"
	StatusFormer  JobStatus = "FORMER"
	StatusUnknown JobStatus = "UNKNOWN"
)

// Status names the job's Current.
func (e *Employment) Status() JobStatus {
	switch {
	case e.Current == nil:
		return StatusUnknown
	case *e.Current:
		return StatusCurrent
	default:
		return StatusFormer
	}
}

// Settled is the job with what the days up to today have made final: a scheduled one is over once its end has passed.
func (e *Employment) Settled(today Day) *Employment {
	if e.Scheduled && e.End != "" && e.End.LastDay() < today {
		return e.withCurrent(new(false))
	}
	return e
}

// On is the job as answers give it on a day. One that is yet to begin is neither current nor former.
func (e *Employment) On(today Day) *Employment {
	if e.Scheduled && e.Start != "" && e.Start.FirstDay() > today {
		return e.withCurrent(nil)
	}
	return e.Settled(today)
}

func (e *Employment) withCurrent(current *bool) *Employment {
	job := *e
	job.Current, job.Scheduled = current, false
	return &job
}

// Period is a run of days, both ends included.
type Period struct{ From, To Day }

// Overlap is the days that two periods share, and whether there are any.
func (p Period) Overlap(other Period) (Period, bool) {
	shared := Period{max(p.From, other.From), min(p.To, other.To)}
	return shared, shared.From <= shared.To
}

// Days counts the period's days.
func (p Period) Days() int { return int(p.To-p.From) + 1 }

// AllowsAny reports whether a list filter, in which empty means no condition, lets the value pass.
func AllowsAny[T comparable](allowed []T, value T) bool {
	return len(allowed) == 0 || slices.Contains(allowed, value)
}
