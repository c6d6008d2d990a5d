package introductions

import (
	"cmp"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// contacts indexes the careers of the people at the target, to match one introducer at a time against them.
type contacts struct {
	query Query
	// roles holds each contact's job at the target, by person. A contact's number is their place in it.
	roles []*kinds.Employment
	// stints holds the contacts' jobs of known span at each company, earliest first.
	stints map[string][]stint
	// overlaps holds what the introducer in hand shares with each contact, and met the numbers for which that is anything.
	overlaps [][]overlap
	met      []int
}

type stint struct {
	domain.Period
	contact int
	job     *kinds.Employment
}

// overlap is a period in which the introducer and a contact held jobs at one company.
type overlap struct {
	domain.Period
	mine, theirs *kinds.Employment
}

func newContacts(query Query, roles []*kinds.Employment, careers [][]*kinds.Employment) *contacts {
	c := &contacts{query: query, roles: roles, stints: map[string][]stint{}, overlaps: make([][]overlap, len(roles))}
	for contact, career := range careers {
		for _, job := range career {
			if span, known := job.KnownSpan(query.Today); known {
				c.stints[job.Company] = append(c.stints[job.Company], stint{span, contact, job})
			}
		}
	}
	for _, stints := range c.stints {
		slices.SortStableFunc(stints, func(a, b stint) int { return cmp.Compare(a.From, b.From) })
	}
	return c
}

// offerTies offers the introductions that the holder of a career can make, and returns how many pairs it weighed.
func (c *contacts) offerTies(career []*kinds.Employment, to *ranking) (weighed int) {
	for _, job := range career {
		weighed += c.findOverlaps(job)
	}
	if at := slices.IndexFunc(career, func(job *kinds.Employment) bool { return job.Company == c.query.To }); at >= 0 {
		for contact, role := range c.roles {
			if len(c.overlaps[contact]) == 0 && role.Person != career[at].Person {
				to.offer(tie{mine: career[at], theirs: role})
			}
		}
		weighed += len(c.roles)
	}
	for _, contact := range c.met {
		to.offer(sum(c.overlaps[contact]))
		c.overlaps[contact] = c.overlaps[contact][:0]
	}
	c.met = c.met[:0]
	return weighed
}

func (c *contacts) findOverlaps(job *kinds.Employment) (weighed int) {
	span, known := job.KnownSpan(c.query.Today)
	if !known {
		return 0
	}
	for _, theirs := range c.stints[job.Company] {
		if theirs.From > span.To {
			break
		}
		weighed++
		if shared, overlapping := span.Overlap(theirs.Period); overlapping && theirs.job.Person != job.Person {
			if len(c.overlaps[theirs.contact]) == 0 {
				c.met = append(c.met, theirs.contact)
			}
			c.overlaps[theirs.contact] = append(c.overlaps[theirs.contact], overlap{shared, job, theirs.job})
		}
	}
	return weighed
}

// sum counts each day once, though two people may share several jobs at a time, or across a promotion.
func sum(overlaps []overlap) tie {
	slices.SortStableFunc(overlaps, func(a, b overlap) int { return cmp.Compare(a.From, b.From) })
	longest, days, uncounted := overlaps[0], 0, overlaps[0].From
	for _, o := range overlaps {
		if o.To >= uncounted {
			days += domain.Period{From: max(o.From, uncounted), To: o.To}.Days()
			uncounted = o.To + 1
		}
		if o.Days() > longest.Days() {
			longest = o
		}
	}
	return tie{days, longest.mine, longest.theirs}
}
