package storetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

var jobDates = []domain.PartialDate{"", "2015", "2019-06", "2020-01-01", "2029", "2030", "2030-06", "2030-06-15", "2030-06-16", "2031"}

func checkJobs(t *testing.T, f *fixture, filter domain.JobFilter) {
	t.Helper()
	query := store.JobFilter(&filter)
	checkList(t, "Employments "+describe(filter), model.KeyOrder(kinds.KeyOf), kinds.Records(f.model.FindJobs(filter)), func(w domain.Window) (domain.Page[kinds.Record], error) {
		return f.Employments(f.context(t), query, w)
	})
}

// checkAllJobs pairs each filter with another status and date. Small pages of many matches take another plan than large ones.
func checkAllJobs(t *testing.T, f *fixture, companies []domain.CompanyFilter) {
	statuses := [][]domain.JobStatus{nil, {domain.StatusCurrent}, {domain.StatusFormer, domain.StatusUnknown}}
	for i, company := range append([]domain.CompanyFilter{{}, {}, {}, {Countries: []string{"GB", "US"}}}, companies...) {
		checkJobs(t, f, domain.JobFilter{Status: statuses[i%3], AsOf: &jobDates[i%2*(1+i/2%3)], Company: &company})
	}
}

// checkJobsAsOf reads each list whole, since there are many.
func checkJobsAsOf(t *testing.T, f *fixture) {
	for _, date := range jobDates {
		want := f.model.FindJobs(domain.JobFilter{AsOf: &date})
		require.Equal(t, want, kinds.As[*kinds.Employment](must(f.Employments(f.context(t), store.JobFilter(&domain.JobFilter{AsOf: &date}), domain.Everything)).Items), "%s on %s", date, f.today.Date())
	}
}

// checkJobMetering wants a total charged wherever the jobs are counted one by one.
func checkJobMetering(t *testing.T, f *fixture) {
	for query, counted := range map[*store.JobQuery]bool{
		{}: false,
		{JobTest: store.JobTest{Statuses: []kinds.Statuses{kinds.Current, kinds.Unknown}}}: true,
		{Company: store.Among(kinds.Companies, []string{"hub"}, nil)}:                      true,
	} {
		ctx, _ := domain.WithMeter(t.Context(), domain.Limits{ReadRows: hubSize / 2})
		require.Len(t, must(f.Employments(ctx, *query, domain.Window{First: 5})).Items, 5)
		page, err := f.Employments(ctx, *query, domain.Window{First: 5, Count: true})
		if counted {
			require.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(err))
		} else {
			require.Equal(t, len(f.model.Keys(kinds.Employments)), page.Total, err)
		}
	}
}
