package model

import (
	"cmp"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
)

// On is the graph as it answers on a day. Otherwise it goes by the clock.
func (g *Graph) On(day domain.Day) *Graph {
	fixed := *g
	fixed.day = &day
	return &fixed
}

func (g *Graph) today() domain.Day { return *cmp.Or(g.day, new(domain.DayOf(time.Now()))) }

// Status is a job's, as answers give it.
func (g *Graph) Status(job *kinds.Employment) domain.JobStatus { return statusOn(job.Stint, g.today()) }

func statusOn(job kinds.Stint, today domain.Day) domain.JobStatus {
	switch {
	case job.Current == nil:
		return domain.StatusUnknown
	case !*job.Current, job.Scheduled && job.End != "" && job.End.LastDay() < today:
		return domain.StatusFormer
	case job.Scheduled && job.Start != "" && today < job.Start.FirstDay():
		return domain.StatusUnknown
	}
	return domain.StatusCurrent
}

// knownSpan follows the manual's table.
func knownSpan(job kinds.Stint, today domain.Day) (domain.Period, bool) {
	first, last := cmp.Or(job.Start, job.End), cmp.Or(job.End, job.Start)
	begun := first != "" && first.FirstDay() <= today
	switch current := statusOn(job, today) == domain.StatusCurrent; {
	case current && begun:
		return domain.Period{From: first.FirstDay(), To: today}, true
	case current && job.Start == "":
		return domain.Period{From: today, To: today}, true
	case begun:
		return domain.Period{From: first.FirstDay(), To: min(last.LastDay(), today)}, true
	}
	return domain.Period{}, false
}
