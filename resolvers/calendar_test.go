package resolvers_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

func TestDaysTogetherCountToToday(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(`mutation {
			upsertCompanies(inputs: [{key: "us", name: "Usk"}, {key: "them", name: "Thame"}, {key: "both", name: "Bothwell"}]) { key }
			upsertPeople(inputs: [{key: "ivo", name: "Ivo Ash", addEmployer: "us"}, {key: "kit", name: "Kit Elm"}, {key: "lee", name: "Lee Oak"}]) { key }
		}`, nil)
		a.expect(`mutation { upsertEmployments(inputs: [
			{person: "ivo", company: "both", start: "2020-01-01", end: "9999-12-31"},
			{person: "kit", company: "both", start: "2020-01-01", end: "2999"},
			{person: "kit", company: "them", end: "2999"},
			{person: "lee", company: "both", start: "2020", end: "2021", current: true},
			{person: "lee", company: "them", start: "2999", current: true}
		]) { end current } }`, `{"upsertEmployments": [
			{"end": null, "current": true}, {"end": "2999", "current": true}, {"end": "2999", "current": true},
			{"end": "2021", "current": true}, {"end": null, "current": null}
		]}`)

		elapsed := func() int {
			return domain.Period{From: domain.PartialDate("2020").FirstDay(), To: domain.DayOf(time.Now())}.Days()
		}
		before := elapsed()
		ways := decode[struct {
			Introductions struct{ Nodes []struct{ DaysTogether int } }
		}](a, `{ introductions(from: "us", to: "them") { nodes { daysTogether } } }`, nil).Introductions.Nodes
		require.Len(t, ways, 1, "Lee does not work there yet")
		require.Contains(t, []int{before, elapsed()}, ways[0].DaysTogether)
	})
}
