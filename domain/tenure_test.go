package domain_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

func TestStatusOnADay(t *testing.T) {
	today := domain.PartialDate("2024-06-15").FirstDay()
	yes, no := new(true), new(false)
	for name, c := range map[string]struct {
		job             domain.Employment
		status, settled domain.JobStatus
	}{
		"ends next year":         {domain.Employment{End: "2025", Current: yes, Scheduled: true}, domain.StatusCurrent, domain.StatusCurrent},
		"ends this month":        {domain.Employment{End: "2024-06", Current: yes, Scheduled: true}, domain.StatusCurrent, domain.StatusCurrent},
		"ends today":             {domain.Employment{End: "2024-06-15", Current: yes, Scheduled: true}, domain.StatusCurrent, domain.StatusCurrent},
		"ended yesterday":        {domain.Employment{End: "2024-06-14", Current: yes, Scheduled: true}, domain.StatusFormer, domain.StatusFormer},
		"begins today":           {domain.Employment{Start: "2024-06-15", Current: yes, Scheduled: true}, domain.StatusCurrent, domain.StatusCurrent},
		"begins tomorrow":        {domain.Employment{Start: "2024-06-16", Current: yes, Scheduled: true}, domain.StatusUnknown, domain.StatusCurrent},
		"stays on after its end": {domain.Employment{End: "2020", Current: yes}, domain.StatusCurrent, domain.StatusCurrent},
		"left before its end":    {domain.Employment{End: "2025", Current: no}, domain.StatusFormer, domain.StatusFormer},
		"last seen at some end":  {domain.Employment{End: "2020"}, domain.StatusUnknown, domain.StatusUnknown},
	} {
		written := c.job
		require.Equal(t, c.status, c.job.On(today).Status(), name)
		require.Equal(t, c.settled, c.job.Settled(today).Status(), name)
		require.Equal(t, written, c.job, name)
	}
}
