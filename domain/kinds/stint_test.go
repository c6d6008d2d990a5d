package kinds_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
)

func TestStatusOnADay(t *testing.T) {
	today := domain.PartialDate("2024-06-15").FirstDay()
	yes, no := new(true), new(false)
	for name, c := range map[string]struct {
		job             kinds.Stint
		status, settled domain.JobStatus
	}{
		"ends next year":         {kinds.Stint{End: "2025", Current: yes, Scheduled: true}, domain.StatusCurrent, domain.StatusCurrent},
		"ends this month":        {kinds.Stint{End: "2024-06", Current: yes, Scheduled: true}, domain.StatusCurrent, domain.StatusCurrent},
		"ends today":             {kinds.Stint{End: "2024-06-15", Current: yes, Scheduled: true}, domain.StatusCurrent, domain.StatusCurrent},
		"ended yesterday":        {kinds.Stint{End: "2024-06-14", Current: yes, Scheduled: true}, domain.StatusFormer, domain.StatusFormer},
		"begins today":           {kinds.Stint{Start: "2024-06-15", Current: yes, Scheduled: true}, domain.StatusCurrent, domain.StatusCurrent},
		"begins tomorrow":        {kinds.Stint{Start: "2024-06-16", Current: yes, Scheduled: true}, domain.StatusUnknown, domain.StatusCurrent},
		"stays on after its end": {kinds.Stint{End: "2020", Current: yes}, domain.StatusCurrent, domain.StatusCurrent},
		"left before its end":    {kinds.Stint{End: "2025", Current: no}, domain.StatusFormer, domain.StatusFormer},
		"last seen at some end":  {kinds.Stint{End: "2020"}, domain.StatusUnknown, domain.StatusUnknown},
	} {
		written := c.job
		require.Equal(t, c.status, c.job.On(today).Status(), name)
		require.Equal(t, c.settled, c.job.Settled(today).Status(), name)
		require.Equal(t, written, c.job, name)
	}
}

func TestKnownSpan(t *testing.T) {
	day := func(date domain.PartialDate) domain.Day { return date.FirstDay() }
	today := day("2024-06-15")
	for name, c := range map[string]struct {
		job      kinds.Stint
		from, to domain.PartialDate
	}{
		"a year covers its span": {kinds.Stint{Start: "1960"}, "1960-01-01", "1960-12-31"},
		"only an end":            {kinds.Stint{End: "2020-02"}, "2020-02-01", "2020-02-29"},
		"current":                {kinds.Stint{Start: "2019-04", Current: new(true)}, "2019-04-01", "2024-06-15"},
		"current and undated":    {kinds.Stint{Current: new(true)}, "2024-06-15", "2024-06-15"},
		"ends in the future":     {kinds.Stint{Start: "2020", End: "2030", Current: new(true)}, "2020-01-01", "2024-06-15"},
		"only a future end":      {kinds.Stint{End: "2030", Current: new(true)}, "2024-06-15", "2024-06-15"},
		"ends this year":         {kinds.Stint{Start: "2020", End: "2024", Current: new(false)}, "2020-01-01", "2024-06-15"},
		"stays on after its end": {kinds.Stint{Start: "1960", End: "1965", Current: new(true)}, "1960-01-01", "2024-06-15"},
		"was current, has ended": {kinds.Stint{Start: "1960", End: "1965", Current: new(true), Scheduled: true}, "1960-01-01", "1965-12-31"},
		"undated":                {job: kinds.Stint{}},
		"yet to begin":           {job: kinds.Stint{Start: "2030", Current: new(true)}},
	} {
		span, known := c.job.KnownSpan(today)
		require.Equal(t, c.from != "", known, name)
		if known {
			require.Equal(t, domain.Period{From: day(c.from), To: day(c.to)}, span, name)
		}
	}
}
