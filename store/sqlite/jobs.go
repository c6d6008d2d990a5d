package sqlite

import (
	"context"
	"fmt"
	"math"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

func (r reader) Employments(ctx context.Context, query store.JobQuery, window domain.Window) (found domain.Page[kinds.Record], err error) {
	s, jobs := selectNodes(ctx, kinds.Companies, query.Company), tables[kinds.Employments]
	own := s.follow(store.Hop{Link: kinds.Employments, Statuses: query.Statuses}, kinds.From, "n").tests + s.touching(query, "n")
	behind, sorted := s.ordering(kinds.Order{}, window.After).terms("n", "n.key")
	from, total := " FROM employment n INDEXED BY employment_by_key WHERE TRUE"+behind+own, "SELECT count(*) FROM employment n WHERE TRUE"+own
	if query.PassesAll() {
		total = counted(jobs.name)
	} else if len(s.conditions) > 0 {
		few, err := s.haveFewJobs(ctx, r, window)
		if err != nil {
			return found, err
		}
		gathered := " FROM employment n INDEXED BY employment_by_recency WHERE n.company IN (SELECT n.id" + s.members() + ")" + own
		if total = "SELECT count(*)" + gathered; few {
			from = " FROM employment n NOT INDEXED WHERE n.id IN (SELECT n.id" + gathered + behind + sorted + s.limit(window.First+1) + ")"
		} else {
			from += s.follow(store.Hop{Link: kinds.Employments, Far: query.Company}, kinds.From, "n").tests
		}
	}
	text := "SELECT " + jobs.brief.columns + from + sorted + s.limit(window.First+1)
	return page(ctx, r, statement{"find-employment", text, s.params}, jobs.brief.scan, total, window)
}

// haveFewJobs reports whether the jobs at the selected companies are worth sorting. It puts the narrowest condition first.
func (s *selection) haveFewJobs(ctx context.Context, r reader, window domain.Window) (bool, error) {
	most := broad
	if window.Count && len(s.conditions) > 1 {
		most = math.MaxInt32
	}
	if _, err := s.narrowest(ctx, r, most); err != nil {
		return false, err
	}
	all, err := one(ctx, r, statement{name: "count-employment", text: counted(kinds.Employments.SQL)}, (*row).int)
	if err != nil {
		return false, err
	}
	most = store.WorthSorting(all, window)
	text := "SELECT count(*) FROM (SELECT 1 FROM (" + s.conditions[0].source + ") f CROSS JOIN company n ON n.id = f.id" + tests(s.conditions[1:]) +
		" CROSS JOIN employment j ON j.company = n.id" + s.limit(most) + ")"
	matches, err := one(ctx, r, statement{"job-selectivity", text, s.params}, (*row).int)
	return matches < most, err
}

// touching continues a WHERE clause with Stint.Touches for the query's date, if it has one. Dates compare as in statusOn.
func (q *draft) touching(query store.JobQuery, link string) string {
	if query.AsOf == "" {
		return ""
	}
	today := domain.Today(q.ctx)
	first, last := query.Days(today)
	return fmt.Sprintf(` AND %[2]s <= %[3]s
		AND (coalesce(%[1]s.started, %[1]s.ended) <= %[3]s OR %[1]s.started IS NULL AND %[1]s.status IN (%[5]d, %[6]d) AND %[3]s = %[4]s)
		AND (coalesce(%[1]s.ended, %[1]s.started) || '~' > %[2]s OR %[1]s.status = %[5]d OR %[1]s.status = %[6]d AND %[1]s.ended IS NULL)`,
		link, q.bind(first), q.bind(last), q.bind(string(today.Date())), kinds.Current, scheduled)
}
