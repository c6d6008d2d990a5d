package neo4j

import (
	"context"
	"fmt"

	"interlock/domain"
)

// standings rank the statuses so that a person's is the highest among their jobs at a company.
var standings = map[domain.JobStatus]int{domain.StatusFormer: 0, domain.StatusUnknown: 1, domain.StatusCurrent: 2}

// standingOf is Employment.On for a job, given $today.
func standingOf(job string) string {
	return fmt.Sprintf(`CASE %[1]s.current WHEN false THEN 0 WHEN true THEN CASE
  WHEN %[1]s.scheduled IS NULL THEN 2
  WHEN %[1]s.firstDay > $today AND %[1]s.start IS NOT NULL THEN 1
  WHEN %[1]s.end IS NOT NULL AND %[1]s.lastDay < $today THEN 0
  ELSE 2 END ELSE 1 END`, job)
}

var (
	standing = standingOf("r")
	// currentJob is a relationship's pattern.
	currentJob = fmt.Sprintf(`[job:WORKED_AT WHERE %s = %d]`, standingOf("job"), standings[domain.StatusCurrent])
)

func todayOf(ctx context.Context) params { return params{"today": int(domain.Today(ctx))} }

func standingsOf(ctx context.Context, statuses []domain.JobStatus) params {
	return merged(todayOf(ctx), params{"standings": domain.Map(statuses, func(status domain.JobStatus) int { return standings[status] })})
}
