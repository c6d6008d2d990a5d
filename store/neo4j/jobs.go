package neo4j

import (
	"context"
	"fmt"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// touching is Stint.Touches for r, and the days from $firstDay to $lastDay. Dates compare as in statusOf.
// Without the CASE, Neo4j reads the index once for each side of an OR, and then has to sort all jobs.
const touching = `CASE WHEN $firstDay <= $lastDay
  AND (coalesce(r.start, r.end) <= $lastDay OR r.start IS NULL AND r.current AND $lastDay = $today)
  AND (coalesce(r.end, r.start) + '~' > $firstDay OR r.current AND (r.end IS NULL OR r.scheduled IS NULL))
  THEN true ELSE false END`

// Employments implements store.Finder.
func (s *Store) Employments(ctx context.Context, query store.JobQuery, window domain.Window) (page domain.Page[kinds.Record], err error) {
	employers, err := newSearch(ctx, kinds.Companies, query.Company, kinds.Order{})
	if err != nil {
		return page, err
	}
	own, values := jobChecks(ctx, query)
	byKey := func(after string) string {
		return `MATCH ()-[r:WORKED_AT]->(n) USING INDEX SEEK r:WORKED_AT(key)` + where(append([]string{`r.key > ` + after}, own...)...)
	}
	items, total := byKey("$after")+"\n  WITH r, n ORDER BY r.key WITH r, n"+where(employers.conditions.checks()...)+" WITH r", totalOf(byKey("''"))
	if query.PassesAll() {
		total = `CALL () { MATCH ()-[:WORKED_AT]->() RETURN count(*) AS total }` // from the count store
	} else if len(employers.conditions) > 0 {
		jobs, few, err := s.jobsAt(ctx, employers, window)
		if err != nil {
			return page, err
		}
		if total = totalOf(jobs + where(own...)); few {
			items = jobs + where(own...) + "\n  " + sorted("r", kinds.Order{})
		}
	}
	values = merged(windowParams(window, kinds.Order{}), merged(values, employers.params))
	pages, err := readPages(ctx, s, statement{name: "find jobs", cypher: pageOf(items, jobShape.columns) + total, params: values}, window, jobShape.decode)
	if err == nil && !query.PassesAll() {
		err = store.ChargeTotals(ctx, pages...)
	}
	if err != nil {
		return page, err
	}
	return pages[0], nil
}

// jobChecks are the query's conditions on the job r itself.
func jobChecks(ctx context.Context, query store.JobQuery) (checks []string, values params) {
	values = params{}
	if query.Statuses != nil {
		checks, values["statuses"] = append(checks, statusOf("r")+" IN $statuses"), query.Statuses
	}
	if query.AsOf != "" {
		checks = append(checks, touching)
		values["firstDay"], values["lastDay"] = query.Days(domain.Today(ctx))
	}
	return checks, values
}

// jobsAt gives what binds r to each job at the companies, and reports whether those are worth sorting.
func (s *Store) jobsAt(ctx context.Context, employers search, window domain.Window) (match string, few bool, err error) {
	start, _, err := s.chooseStart(ctx, employers, window)
	if err != nil {
		return "", false, err
	}
	counts, err := s.Counts(ctx)
	if err != nil {
		return "", false, err
	}
	match, most := employers.matching(start)+"\n  MATCH (n)<-[r:WORKED_AT]-()", store.WorthSorting(counts.Employments, window)
	row, err := s.read(ctx, statement{
		name:   "job selectivity",
		cypher: fmt.Sprintf(`RETURN [COUNT { %s RETURN 1 LIMIT $probe }]`, match),
		params: merged(params{"probe": most}, employers.params),
	})
	return match, err == nil && row.whole(0) < most, err
}
