package sqlite

import (
	"fmt"

	"interlock/domain"
	"interlock/domain/kinds"
)

// A stint's status is stored as its kinds.Statuses, or as scheduled, which statusOn turns into one of those.
const scheduled = 8

var statusBits = map[domain.JobStatus]kinds.Statuses{domain.StatusCurrent: kinds.Current, domain.StatusUnknown: kinds.Unknown, domain.StatusFormer: kinds.Former}

func storedStatus(stint *kinds.Stint) int {
	if stint.Scheduled {
		return scheduled
	}
	return int(statusBits[stint.Status()])
}

// status reads a stored status into a stint.
func (r *row) status(stint *kinds.Stint) {
	if status := kinds.Statuses(r.int()); status != kinds.Unknown {
		stint.Current, stint.Scheduled = new(status != kinds.Former), status == scheduled
	}
}

// statusOn is Stint.On today, for a link. A job's columns are all in a company's indexes.
// A year or a month has passed if it goes before today even with a "~" behind it.
func (q *draft) statusOn(link string) string {
	date := string(domain.Today(q.ctx).Date())
	return fmt.Sprintf("CASE WHEN %[7]s.status <> %[6]d THEN %[7]s.status WHEN %[7]s.recency < %[4]s THEN %[2]d WHEN %[7]s.ended || '~' < %[5]s THEN %[3]d ELSE %[1]d END",
		kinds.Current, kinds.Unknown, kinds.Former, q.bind(dateRecency(date)), q.bind(date), scheduled, link)
}

// maskOf has a bit for each set.
func maskOf(sets []kinds.Statuses) (mask int) {
	for _, set := range sets {
		mask |= 1 << set
	}
	return mask
}

// admits is SQL that is true if set is one of the sets.
func (q *draft) admits(sets []kinds.Statuses, set string) string {
	return "(" + q.bind(maskOf(sets)) + " >> " + set + ") & 1"
}

// having keeps the groups of links whose statuses form one of the sets; all for nil.
func (q *draft) having(sets []kinds.Statuses, link string) string {
	if sets == nil {
		return ""
	}
	// DISTINCT opens a table for each group, which is spared wherever a set's least member decides.
	aggregate, mask := "min(", maskOf(sets)
	for set := 1; set < scheduled; set++ {
		if mask>>set&1 != mask>>(set&-set)&1 {
			aggregate = "sum(DISTINCT "
		}
	}
	return " HAVING " + q.admits(sets, aggregate+q.statusOn(link)+")")
}
