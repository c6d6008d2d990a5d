package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
)

// InterlockQuery holds the arguments of the interlocks fields.
type InterlockQuery struct {
	MinShared  int
	SameTime   bool
	MaxOverlap float64
	Filter     domain.JobFilter
}

// Interlock is one answer of those fields.
type Interlock struct {
	Company, Other string
	Overlap        float64
	People         []string
}

// Interlocks is Query.interlocks.
func (g *Graph) Interlocks(query InterlockQuery) []Interlock {
	return g.interlocks(query, func(company, other string) bool { return company < other })
}

// InterlocksOf is Company.interlocks.
func (g *Graph) InterlocksOf(key string, query InterlockQuery) []Interlock {
	return g.interlocks(query, func(company, other string) bool { return company == key && other != key })
}

func (g *Graph) interlocks(query InterlockQuery, listed func(company, other string) bool) (found []Interlock) {
	careers, staff := map[string][]*kinds.Employment{}, map[string]map[string]bool{}
	for _, job := range g.FindJobs(query.Filter) {
		careers[job.Person] = append(careers[job.Person], job)
		if staff[job.Company] == nil {
			staff[job.Company] = map[string]bool{}
		}
		staff[job.Company][job.Person] = true
	}
	shared := map[[2]string][]string{}
	for _, person := range Keys(careers) {
		for _, a := range careers[person] {
			for _, b := range careers[person] {
				if pair := [2]string{a.Company, b.Company}; listed(a.Company, b.Company) && (!query.SameTime || g.gap(a.Stint, b.Stint) == knownGap{0, true}) {
					shared[pair] = slices.Compact(append(shared[pair], person))
				}
			}
		}
	}
	for _, pair := range slices.SortedFunc(maps.Keys(shared), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		overlap := float64(len(shared[pair])) / float64(min(len(staff[pair[0]]), len(staff[pair[1]])))
		if len(shared[pair]) >= query.MinShared && overlap <= query.MaxOverlap {
			found = append(found, Interlock{pair[0], pair[1], overlap, shared[pair]})
		}
	}
	slices.SortStableFunc(found, func(a, b Interlock) int { return len(b.People) - len(a.People) })
	return found
}

type knownGap struct {
	days  int
	known bool
}

// gap goes from one stint to another, and is negative if the other came first.
func (g *Graph) gap(one, other kinds.Stint) knownGap {
	a, known := knownSpan(one, g.today())
	b, knownToo := knownSpan(other, g.today())
	return knownGap{int(max(b.From-a.To, 0) - max(a.From-b.To, 0)), known && knownToo}
}

// Crossing is one answer of Query.revolvingDoor, by keys.
type Crossing struct {
	Post, Job string
	GapDays   int
}

// Crossings is Query.revolvingDoor.
func (g *Graph) Crossings(withinYears *int, filter domain.JobFilter) (found []Crossing) {
	ministers := map[string]string{}
	for _, same := range kinds.As[*kinds.SamePerson](g.Records(kinds.SamePeople)) {
		ministers[same.Person] = same.Minister
	}
	nearer := func(a, b Crossing) int { return max(a.GapDays, -a.GapDays) - max(b.GapDays, -b.GapDays) }
	posts := kinds.As[*kinds.Post](g.Records(kinds.Posts))
	slices.SortStableFunc(posts, func(a, b *kinds.Post) int { return cmp.Compare(b.Start, a.Start) })
	for _, job := range g.FindJobs(filter) {
		var options []Crossing
		itself := false
		for _, post := range posts {
			if gap := g.gap(post.Stint, job.Stint); post.Minister == ministers[job.Person] && gap.known {
				options = append(options, Crossing{post.Key, job.Key, gap.days})
				itself = itself || gap.days == 0 && post.Organisation == job.Company
			}
		}
		if options == nil || itself {
			continue
		}
		best := slices.MinFunc(options, func(a, b Crossing) int { return cmp.Or(nearer(a, b), b.GapDays-a.GapDays) })
		if withinYears == nil || g.isWithin(*withinYears, job, best.GapDays) {
			found = append(found, best)
		}
	}
	slices.SortStableFunc(found, nearer)
	return found
}

func (g *Graph) isWithin(years int, job *kinds.Employment, gap int) bool {
	span, _ := knownSpan(job.Stint, g.today())
	opens, closes := span.From-domain.Day(gap), span.From
	if gap < 0 {
		opens, closes = span.To, span.To-domain.Day(gap)
	}
	date := func(day domain.Day) time.Time { return time.Unix(int64(day)*24*60*60, 0).UTC() }
	return !date(opens).AddDate(years, 0, 0).Before(date(closes))
}

// Boards is Graph with so many more jobs that companies share several people, one of whom has a great many, and with more posts.
func (r *Random) Boards() *Graph {
	records, people, ministers := r.Fill().Put, r.nodes[domain.KindPerson], r.nodes[domain.KindMinister]
	add := func(kind *kinds.Kind, from domain.ID) {
		records = append(records, r.link(kind, fmt.Sprint("more", len(records)), []domain.ID{from, r.end(kind.To)})...)
	}
	for range 3 * len(people) {
		add(kinds.Employments, Pick(r, people))
	}
	for range 100 {
		add(kinds.Employments, people[1])
	}
	for _, minister := range ministers[:len(ministers)-1] {
		add(kinds.SamePeople, minister)
		add(kinds.Posts, minister)
	}
	return New(r.Worded(Edits{Put: records}).Put...)
}
