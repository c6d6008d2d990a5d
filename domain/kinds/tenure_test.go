package kinds_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
)

func TestATenureAnswersAsItsStint(t *testing.T) {
	today := domain.PartialDate("2024-06-15").FirstDay()
	sets := map[domain.JobStatus]kinds.Statuses{domain.StatusCurrent: kinds.Current, domain.StatusUnknown: kinds.Unknown, domain.StatusFormer: kinds.Former}
	dates := []domain.PartialDate{"", "0001", "1960", "2024-06-14", "2024-06-15", "2024-06-16", "9999"}
	for i, start := range dates {
		for _, end := range append([]domain.PartialDate{""}, dates[i:]...) {
			for _, stint := range []kinds.Stint{{}, {Current: new(false)}, {Current: new(true)}, {Current: new(true), Scheduled: true}} {
				stint.Start, stint.End = start, end
				tenure, status := stint.Tenure(), stint.On(today).Status()
				begun, over := start == "" || start.FirstDay() <= today, end != "" && end.LastDay() < today
				holds := begun && status == domain.StatusCurrent
				mayHold := holds || begun && status == domain.StatusUnknown && !over
				require.Equal(t, []any{sets[status], holds, mayHold, mayHold},
					[]any{tenure.Status(today), tenure.Holds(today), tenure.MayHold(today), tenure.Presumed(today).Holds(today)}, "%+v", stint)
			}
		}
	}
}
