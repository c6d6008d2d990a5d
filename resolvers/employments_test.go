package resolvers_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

func TestEveryJobByKey(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(`mutation {
			upsertCompanies(inputs: [{key: "acme", name: "Acme Freight", country: "GB"}, {key: "zenith", name: "Zenith"}]) { key }
			upsertPeople(inputs: [{key: "ann", name: "Ann Orr"}]) { key }
			upsertEmployments(inputs: [
				{key: "c", person: "ann", company: "acme", start: "2021", current: true},
				{key: "a", person: "ann", company: "zenith", start: "2010", end: "2015-06"},
				{key: "b", person: "ann", company: "acme"}]) { key } }`, nil)
		type page struct {
			Employments struct {
				Nodes      []struct{ Key string }
				PageInfo   struct{ EndCursor *string }
				TotalCount int
			}
		}
		const query = `query($filter: JobFilter, $after: String) {
			employments(filter: $filter, first: 2, after: $after) { nodes { key } pageInfo { endCursor } totalCount } }`
		for want, filter := range map[string]vars{
			"abc": nil,
			"ab":  {"status": []any{"FORMER", "UNKNOWN"}},
			"a":   {"asOf": "2015"},
			"bc":  {"company": vars{"name": "acme frieght"}},
			"c":   {"asOf": "2022-02", "company": vars{"countries": []any{"GB"}}},
			"":    {"company": vars{"name": "Nobody"}},
		} {
			got := ""
			for variables := (vars{"filter": filter}); ; {
				jobs := decode[page](a, query, variables).Employments
				require.Equal(t, len(want), jobs.TotalCount)
				if jobs.PageInfo.EndCursor == nil {
					break
				}
				for _, job := range jobs.Nodes {
					got += job.Key
				}
				variables["after"] = *jobs.PageInfo.EndCursor
			}
			require.Equal(t, want, got)
		}
		a.refuse(`{ employments(after: "`+domain.Cursor("start", domain.Position{Key: "a"})+`") { totalCount } }`, domain.CodeBadInput, "another list")
	})
}
