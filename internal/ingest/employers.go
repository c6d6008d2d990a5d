package ingest

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/store"
)

// noteJob takes in a row that was loaded. A job with details stands in the place of the employer's bare one.
func (l *loader) noteJob(in kinds.Input) {
	if len(l.postponed) > 0 && in.Kind == kinds.Employments && !in.Over(nil).(*kinds.Employment).Bare() {
		delete(l.postponed, [2]string{in.Text("person"), in.Text("company")})
	}
}

// hirePostponed adds the employers for which no row has given a job. Had they been added
// with their people, every import of the same files would make a bare job and replace it.
func (l *loader) hirePostponed(ctx context.Context) error {
	l.jobsFollow = false
	seats := slices.SortedFunc(maps.Keys(l.postponed), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	for some := range slices.Chunk(seats, l.options.BatchRows) {
		_, err := l.write(ctx, false, func(plan *edit.Plan, _ store.Reader) error {
			_, err := plan.Upsert(ctx, kinds.People, domain.Map(some, func(seat [2]string) kinds.Input {
				return kinds.People.Input(kinds.Values{"key": seat[0], "addEmployer": seat[1]})
			}))
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
