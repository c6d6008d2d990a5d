package introductions

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// explain reads the jobs behind each target's ties. It drops a tie that they no longer bear out, after another writer's change.
func explain(ctx context.Context, r store.LinkReader, query Query, targets []string, ties []domain.Page[tie]) ([]domain.Page[Introduction], error) {
	var people []string
	for _, page := range ties {
		for _, t := range page.Items {
			people = append(people, t.introducer, t.contact)
		}
	}
	careers, err := store.VisitCareers(domain.Prepaid(ctx), r, people)
	if err != nil {
		return nil, err
	}
	pages := make([]domain.Page[Introduction], len(ties))
	for i, page := range ties {
		pages[i] = domain.Page[Introduction]{More: page.More, Total: page.Total}
		for _, t := range page.Items {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if found := query.introduce(t, targets[i], careers[t.introducer], careers[t.contact]); found.DaysTogether == t.days && found.Via != nil {
				pages[i].Items = append(pages[i].Items, found)
			}
		}
	}
	return pages, nil
}

// meeting is the overlaps of two people's jobs at one company.
type meeting struct {
	periods []domain.Period
	// via is the pair of jobs that overlapped longest, and longest is its days, or 0 if it rests on no dates.
	via     []*kinds.Employment
	longest int
	// datedDays is 0 if no overlap rests on dates.
	datedDays int
}

func (q Query) introduce(t tie, target string, mine, theirs []*kinds.Employment) Introduction {
	found := Introduction{Introducer: t.introducer, Contact: t.contact, Kind: WorkedTogether}
	var all []domain.Period
	meetings := q.meetings(mine, theirs)
	for _, m := range meetings {
		time := TimeTogether{Company: m.via[0].Company}
		if m.datedDays > 0 {
			time.Days = &m.datedDays
		}
		found.Together, all = append(found.Together, time), append(all, m.periods...)
	}
	if found.DaysTogether = daysIn(all); found.DaysTogether > 0 {
		found.Via = meetings[0].via
	} else {
		found.Kind, found.Via = Alumnus, q.jobsAt(target, mine, theirs)
	}
	found.Dated = found.Via != nil && q.areDated(found.Via[0], found.Via[1])
	return found
}

func (q Query) areDated(a, b *kinds.Employment) bool {
	return a.Tenure().Dated(q.Today) && b.Tenure().Dated(q.Today)
}

// meetings are in the order of Introduction.Together.
func (q Query) meetings(mine, theirs []*kinds.Employment) (meetings []*meeting) {
	type spanned struct {
		domain.Period
		job *kinds.Employment
	}
	theirsAt, meetingAt := map[string][]spanned{}, map[string]*meeting{}
	for _, job := range theirs {
		if span, known := q.Reads(job.Tenure()).Span(q.Today); known {
			theirsAt[job.Company] = append(theirsAt[job.Company], spanned{span, job})
		}
	}
	for _, job := range mine {
		span, known := q.Reads(job.Tenure()).Span(q.Today)
		for _, other := range theirsAt[job.Company] {
			shared, overlap := span.Overlap(other.Period)
			if !known || !overlap {
				continue
			}
			m := meetingAt[job.Company]
			if m == nil {
				m = &meeting{via: []*kinds.Employment{job, other.job}}
				meetingAt[job.Company], meetings = m, append(meetings, m)
			}
			if m.periods = append(m.periods, shared); shared.Days() > m.longest && q.areDated(job, other.job) {
				m.via[0], m.via[1], m.longest = job, other.job, shared.Days()
			}
		}
	}
	for _, m := range meetings {
		if m.longest > 0 {
			m.datedDays = daysIn(m.periods)
		}
	}
	slices.SortFunc(meetings, func(a, b *meeting) int {
		return cmp.Or(b.datedDays-a.datedDays, strings.Compare(a.via[0].Company, b.via[0].Company))
	})
	return meetings
}

// jobsAt gives an alumnus's latest job at the target and the contact's wanted one, or nil.
func (q Query) jobsAt(target string, mine, theirs []*kinds.Employment) []*kinds.Employment {
	held := slices.IndexFunc(mine, func(job *kinds.Employment) bool {
		return job.Company == target && job.Tenure().MayHaveBegun(q.Today)
	})
	wanted := slices.IndexFunc(theirs, func(job *kinds.Employment) bool {
		return job.Company == target && q.Holds(job.Tenure()) && q.Job.Passes(job, q.Today)
	})
	if held < 0 || wanted < 0 {
		return nil
	}
	return []*kinds.Employment{mine[held], theirs[wanted]}
}
