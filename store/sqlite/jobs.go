package sqlite

import (
	"context"
	"fmt"
	"math"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

func (r reader) Employments(ctx context.Context, query store.JobQuery, window domain.Window) (found domain.Page[kinds.Record], err error) {
	s, jobs := r.selectArranged(ctx, kinds.Companies, query.Company, window), tables[kinds.Employments]
	tested := s.follow(query.Hop(kinds.From), kinds.From, "n").tests
	behind, sorted := s.ordering(kinds.Order{}, window.After).terms("n", "n.key")
	from, total := " FROM employment n INDEXED BY employment_by_key WHERE TRUE"+behind+tested, "SELECT count(*) FROM employment n WHERE TRUE"+tested
	if query.PassesAll() {
		total = counted(jobs.name)
	} else if len(s.conditions) > 0 || query.Role != nil {
		gathered, few, err := s.gatherJobs(ctx, r, query, tested, window)
		if err != nil {
			return found, err
		}
		if total = "SELECT count(*)" + gathered; few {
			from = " FROM employment n NOT INDEXED WHERE n.id IN (SELECT n.id" + gathered + behind + sorted + s.limit(window.First+1) + ")"
		}
	}
	text := "SELECT " + jobs.brief.columns + from + sorted + s.limit(window.First+1)
	return page(ctx, r, statement{"find-employment", text, s.params}, jobs.brief.scan, total, window)
}

// gatherJobs gives a FROM clause for the jobs n that pass, which starts from the selected companies or from
// a role, whichever has fewest. It reports whether those are worth sorting. tested is the whole query as tests.
func (s *selection) gatherJobs(ctx context.Context, r reader, query store.JobQuery, tested string, window domain.Window) (gathered string, few bool, err error) {
	most := broad
	if window.Count && len(s.conditions) > 1 {
		most = math.MaxInt32
	}
	if _, err := s.narrowest(ctx, r, most); err != nil {
		return "", false, err
	}
	all, err := one(ctx, r, statement{name: "count-employment", text: counted(kinds.Employments.SQL)}, (*row).int)
	if err != nil {
		return "", false, err
	}
	var starts []condition
	var clauses []string
	if len(s.conditions) > 0 {
		starts = append(starts, condition{source: "SELECT 1 FROM (" + s.conditions[0].source + ") f CROSS JOIN company n ON n.id = f.id" + s.untested() +
			" CROSS JOIN employment j ON j.company = n.id"})
		clauses = append(clauses, " FROM employment n INDEXED BY employment_by_recency WHERE n.company IN (SELECT n.id"+s.members()+")"+s.passing(query.JobTest, "n"))
	}
	for _, role := range query.Role {
		starts, clauses = append(starts, condition{source: "SELECT 1" + s.withRole(role, "n")}), append(clauses, s.withRole(role, "n")+tested)
	}
	worthSorting := store.WorthSorting(all, window)
	if most = worthSorting; window.Count && len(starts) > 1 {
		most = math.MaxInt32
	}
	sizes, err := s.count(ctx, r, starts, most)
	if err != nil {
		return "", false, err
	}
	return clauses[slices.Index(sizes, slices.Min(sizes))], slices.Min(sizes) < worthSorting, nil
}

// withRole is a FROM clause for the jobs whose role passes, whose WHERE clause may be continued. It takes one seek for each role in use.
func (q *draft) withRole(role store.Words, alias string) string {
	return fmt.Sprintf(` FROM (WITH RECURSIVE seen (role) AS (
			SELECT min(role) FROM employment WHERE role IS NOT NULL
			UNION ALL SELECT (SELECT min(e.role) FROM employment e WHERE e.role > seen.role) FROM seen WHERE role IS NOT NULL)
		SELECT role FROM seen WHERE %[2]s) v CROSS JOIN employment %[1]s INDEXED BY employment_by_role WHERE %[1]s.role = v.role`, alias, q.hasWords("role", role))
}

// passing continues a WHERE clause with a test of a stint.
func (q *draft) passing(test store.JobTest, link string) (where string) {
	if test.Statuses != nil {
		where = " AND " + q.admits(test.Statuses, q.statusOn(link))
	}
	for _, role := range test.Role {
		where += " AND " + q.hasWords(link+".role", role)
	}
	return where + q.touching(test, link)
}

// touching continues a WHERE clause with Stint.Touches for the test's date, if it has one. Dates compare as in statusOn.
func (q *draft) touching(test store.JobTest, link string) string {
	if test.AsOf == "" {
		return ""
	}
	today := domain.Today(q.ctx)
	first, last := test.Days(today)
	return fmt.Sprintf(` AND %[2]s <= %[3]s
		AND (coalesce(%[1]s.started, %[1]s.ended) <= %[3]s OR %[1]s.started IS NULL AND %[1]s.status IN (%[5]d, %[6]d) AND %[3]s = %[4]s)
		AND (coalesce(%[1]s.ended, %[1]s.started) || '~' > %[2]s OR %[1]s.status = %[5]d OR %[1]s.status = %[6]d AND %[1]s.ended IS NULL)`,
		link, q.bind(first), q.bind(last), q.bind(string(today.Date())), kinds.Current, scheduled)
}
