package sqlite

import (
	"fmt"

	"interlock/domain"
)

// A job's status is one bit, so a list of statuses is a mask. The least of a
// person's statuses at a company is their status as its employee.
const (
	statusCurrent = 1 << iota
	statusUnknown
	statusFormer
	// statusScheduled is only stored: statusOn turns it into one of the others.
	statusScheduled
)

var statusBits = map[domain.JobStatus]int{
	domain.StatusCurrent: statusCurrent, domain.StatusUnknown: statusUnknown, domain.StatusFormer: statusFormer,
}

func statusMask(statuses []domain.JobStatus) (mask int) {
	for _, status := range statuses {
		mask |= statusBits[status]
	}
	return mask
}

func storedStatus(job *domain.Employment) int {
	if job.Scheduled {
		return statusScheduled
	}
	return statusBits[job.Status()]
}

// status reads a stored status into a job.
func (r *row) status(job *domain.Employment) *domain.Employment {
	if status := r.int(); status != statusUnknown {
		job.Current, job.Scheduled = new(status != statusFormer), status == statusScheduled
	}
	return job
}

// statusOn is Employment.On for the job l. Its columns are all in a company's indexes.
// A year or a month has passed if it goes before today even with a "~" behind it.
func statusOn(bound *params, today domain.Day) string {
	date := today.Date()
	return fmt.Sprintf("CASE WHEN l.status <> %[6]d THEN l.status WHEN l.recency < %[4]s THEN %[2]d WHEN l.ended || '~' < %[5]s THEN %[3]d ELSE %[1]d END",
		statusCurrent, statusUnknown, statusFormer, bound.bind(startRecency(date)), bound.bind(string(date)), statusScheduled)
}

// isCurrent continues a WHERE clause on the job l.
func isCurrent(bound *params, today domain.Day) string {
	return fmt.Sprintf(" AND %s = %d", statusOn(bound, today), statusCurrent)
}
