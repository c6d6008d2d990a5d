package neo4j

import (
	"context"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Employments implements store.Finder.
func (s *Store) Employments(ctx context.Context, query store.JobQuery, window domain.Window) (page domain.Page[kinds.Record], err error) {
	employers, err := s.arrangedSearch(ctx, kinds.Companies, query.Company, kinds.Order{}, window)
	if err != nil {
		return page, err
	}
	own := employers.jobChecks("r", query.JobTest)
	byKey := func(after string) string {
		return `MATCH ()-[r:WORKED_AT]->(n) USING INDEX SEEK r:WORKED_AT(key)` + where(append([]string{`r.key > ` + after}, own...)...)
	}
	items, total := byKey("$after")+"\n  WITH r, n ORDER BY r.key WITH r, n"+where(employers.conditions.checks()...)+" WITH r", totalOf(byKey("''"))
	if query.PassesAll() {
		total = `CALL () { MATCH ()-[:WORKED_AT]->() RETURN count(*) AS total }` // from the count store
	} else if len(employers.conditions) > 0 || query.Role != nil {
		jobs, few, err := s.gatherJobs(ctx, employers, query.Role, own, window)
		if err != nil {
			return page, err
		}
		if total = totalOf(jobs); few {
			items = jobs + "\n  " + sorted("r", kinds.Order{})
		}
	}
	values := merged(windowParams(window, kinds.Order{}), employers.params)
	pages, err := readPages(ctx, s, statement{name: "find jobs", cypher: pageOf(items, jobShape.columns) + total, params: values}, window, jobShape.decode)
	if err == nil && !query.PassesAll() {
		err = store.ChargeTotals(ctx, pages...)
	}
	if err != nil {
		return page, err
	}
	return pages[0], nil
}

// touching is Stint.Touches for a link, and the days from a first to a last. Dates compare as in statusOf.
// Without the CASE, Neo4j reads the index once for each side of an OR, and then has to sort all jobs.
const touching = `CASE WHEN %[2]s <= %[3]s
  AND (coalesce(%[1]s.start, %[1]s.end) <= %[3]s OR %[1]s.start IS NULL AND %[1]s.current AND %[3]s = $today)
  AND (coalesce(%[1]s.end, %[1]s.start) + '~' > %[2]s OR %[1]s.current AND (%[1]s.end IS NULL OR %[1]s.scheduled IS NULL))
  THEN true ELSE false END`

// jobChecks are a test's conditions on a link.
func (t *translation) jobChecks(link string, test store.JobTest) (checks []string) {
	if test.Statuses != nil {
		checks = append(checks, statusOf(link)+" IN "+t.bind(test.Statuses))
	}
	if test.AsOf != "" {
		first, last := test.Days(t.today)
		checks = append(checks, fmt.Sprintf(touching, link, t.bind(first), t.bind(last)))
	}
	return append(checks, domain.Map(test.Role, func(role store.Words) string { return t.hasWords(link, role) })...)
}

// gatherJobs gives what binds r to each job that passes, starting from the employers or from a role,
// whichever has fewest. It reports whether those are worth sorting.
func (s *Store) gatherJobs(ctx context.Context, employers search, roles []store.Words, own []string, window domain.Window) (match string, few bool, err error) {
	var starts, matches []string
	if len(employers.conditions) > 0 {
		start, _, err := s.chooseStart(ctx, employers, window)
		if err != nil {
			return "", false, err
		}
		starts = append(starts, employers.matching(start)+"\n  MATCH (n)<-[r:WORKED_AT]-()")
		matches = append(matches, starts[0]+where(own...))
	}
	for _, role := range roles {
		start := employers.withRole("()-[r:WORKED_AT]->(n)", "r", role)
		starts, matches = append(starts, start), append(matches, start+" WITH DISTINCT r, n"+where(slices.Concat(own, employers.conditions.checks())...))
	}
	counts, err := s.Counts(ctx)
	if err != nil {
		return "", false, err
	}
	worthSorting := store.WorthSorting(counts.Employments, window)
	probe := worthSorting
	if len(starts) > 1 {
		probe = max(probe, probeFor(window))
	}
	row, err := s.read(ctx, statement{
		name:   "job selectivity",
		cypher: "RETURN " + listOf(domain.Map(starts, func(start string) string { return `COUNT { ` + start + ` RETURN 1 LIMIT $probe }` })),
		params: merged(params{"probe": probe}, employers.params),
	})
	if err != nil {
		return "", false, err
	}
	sizes := mapList(row, list.whole)
	return matches[slices.Index(sizes, slices.Min(sizes))], slices.Min(sizes) < worthSorting, nil
}
