package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// IntroductionQuery holds the arguments of Company.introductions.
type IntroductionQuery struct {
	From           domain.ID
	To, Skill      string
	Filter         domain.JobFilter
	IncludeUnknown bool
}

// Introduction is one answer, without via: see IsVia. Its kind is ALUMNUS where DaysTogether is 0, and it then has no Together.
type Introduction struct {
	Introducer, Contact string
	DaysTogether        int
	Together            []TimeTogether
}

// TimeTogether has no Days where the overlap rests on no dates.
type TimeTogether struct {
	Company string
	Days    *int
}

// Introducers lists a company's present staff, or a person who has a job.
func (g *Graph) Introducers(from domain.ID, includeUnknown bool) []string {
	jobs := slices.DeleteFunc(g.EmploymentsOf(from.Kind, from.Key, nil), func(job *kinds.Employment) bool {
		return from.Kind == domain.KindCompany && !g.heldNow(job, includeUnknown)
	})
	return slices.Sorted(maps.Keys(groupBy(jobs, personOf)))
}

func (g *Graph) heldNow(job *kinds.Employment, includeUnknown bool) bool {
	over := job.End != "" && job.End.LastDay() < g.today()
	return !g.yetToBegin(job) && (g.Status(job) == domain.StatusCurrent || includeUnknown && g.Status(job) == domain.StatusUnknown && !over)
}

func (g *Graph) yetToBegin(job *kinds.Employment) bool {
	return job.Start != "" && g.today() < job.Start.FirstDay()
}

func (g *Graph) hasDates(job *kinds.Employment) bool {
	first := cmp.Or(job.Start, job.End)
	return first != "" && first.FirstDay() <= g.today()
}

func (g *Graph) isContactsJob(job *kinds.Employment, query IntroductionQuery) bool {
	return job.Company == query.To && g.heldNow(job, query.IncludeUnknown) && g.JobPasses(job, query.Filter)
}

// Introductions lists them in order.
func (g *Graph) Introductions(query IntroductionQuery) (found []Introduction) {
	careers := groupBy(Where(g, kinds.Employments, func(*kinds.Employment) bool { return true }), personOf)
	contacts := Where(g, kinds.People, func(person *kinds.Person) bool {
		return slices.ContainsFunc(careers[person.Key], func(job *kinds.Employment) bool { return g.isContactsJob(job, query) }) &&
			(query.Skill == "" || slices.Contains(domain.TraitKeys(person.Skills), domain.TraitKey(query.Skill)))
	})
	for _, introducer := range g.Introducers(query.From, query.IncludeUnknown) {
		alumnus := slices.ContainsFunc(careers[introducer], func(job *kinds.Employment) bool { return job.Company == query.To && !g.yetToBegin(job) })
		for _, contact := range contacts {
			days, together := g.timeTogether(careers[introducer], careers[contact.Key], query.IncludeUnknown)
			if introducer != contact.Key && (days > 0 || alumnus) {
				found = append(found, Introduction{introducer, contact.Key, days, together})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Introduction) int { return b.DaysTogether - a.DaysTogether })
	return found
}

func (g *Graph) sharedPeriod(a, b *kinds.Employment, includeUnknown bool) (domain.Period, bool) {
	counted := func(job kinds.Employment) *kinds.Employment {
		if g.heldNow(&job, includeUnknown) {
			job.Current = new(true)
		}
		return &job
	}
	return together(counted(*a), counted(*b), g.today())
}

// timeTogether goes day by day.
func (g *Graph) timeTogether(mine, theirs []*kinds.Employment, includeUnknown bool) (_ int, times []TimeTogether) {
	days, daysAt, dated := map[domain.Day]bool{}, map[string]map[domain.Day]bool{}, map[string]bool{}
	for _, a := range mine {
		for _, b := range theirs {
			shared, overlap := g.sharedPeriod(a, b, includeUnknown)
			if !overlap {
				continue
			}
			if daysAt[a.Company] == nil {
				daysAt[a.Company] = map[domain.Day]bool{}
			}
			for day := shared.From; day <= shared.To; day++ {
				days[day], daysAt[a.Company][day] = true, true
			}
			dated[a.Company] = dated[a.Company] || g.hasDates(a) && g.hasDates(b)
		}
	}
	for company := range daysAt {
		if times = append(times, TimeTogether{Company: company}); dated[company] {
			times[len(times)-1].Days = new(len(daysAt[company]))
		}
	}
	slices.SortFunc(times, func(a, b TimeTogether) int {
		return cmp.Or(*cmp.Or(b.Days, new(0))-*cmp.Or(a.Days, new(0)), strings.Compare(a.Company, b.Company))
	})
	return len(days), times
}

// IsVia reports whether two stored jobs, the introducer's and the contact's, bear out an introduction and its dated.
func (g *Graph) IsVia(query IntroductionQuery, found Introduction, dated bool, mine, theirs string) bool {
	a, b := g.Employments[mine], g.Employments[theirs]
	if a.Person != found.Introducer || b.Person != found.Contact || dated != (g.hasDates(a) && g.hasDates(b)) {
		return false
	}
	if found.DaysTogether == 0 {
		return a.Company == query.To && !g.yetToBegin(a) && g.isContactsJob(b, query)
	}
	_, overlap := g.sharedPeriod(a, b, query.IncludeUnknown)
	return overlap && a.Company == found.Together[0].Company && dated == (found.Together[0].Days != nil)
}
