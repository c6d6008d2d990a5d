package suggest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// assign decides what the file is about, and gives each column the role that its name and its values both allow.
func (f *file) assign() {
	f.about, f.placed = f.subject(), map[role][]*column{}
	type claim struct {
		*column
		meaning
	}
	var claims []claim
	for _, c := range f.columns {
		if m, found := f.meaningOf(c); found && c.why == "" {
			claims = append(claims, claim{c, m})
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(first(a.values != nil, b.values != nil), first(a.sure, b.sure), a.rank-b.rank, cmp.Compare(year.FindString(b.name), year.FindString(a.name)))
	})
	for _, c := range claims {
		if taken := f.placed[c.role]; taken != nil && c.field == "identifiers" {
			c.why = "identifiers take one prefix, which went to " + taken[0].name
		} else if taken != nil && !c.isList() {
			c.why = "the column " + taken[0].name + " was taken for the same"
		} else if c.why = f.misfit(c.column, c.role); c.why == "" {
			f.placed[c.role] = append(taken, c.column)
		}
	}
}

// year tells the latest of columns such as Revenue 2023 and Revenue 2024.
var year = regexp.MustCompile(`(?:19|20)\d\d`)

// first orders what holds before what does not.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// reach lists, for what a file is about, the subjects that its headers may speak of without naming them, in order.
var reach = map[subject][]subject{
	company: {company}, person: {person, job}, job: {job, person}, minister: {minister}, story: {story},
	investment: {investment}, rivalry: {company},
}

// ofAnEmployer are the fields that can only be a company's, even in a list of people.
var ofAnEmployer = []string{"headcount", "revenue", "founded", "industries", "technologies"}

func (f *file) meaningOf(c *column) (meaning, bool) {
	may := rolesOf(c.name)
	for _, near := range reach[f.about] {
		// Where rows are jobs, a bare id is the row's and not the person's.
		if i := slices.IndexFunc(may, func(m meaning) bool { return m.subject == near && (m.sure || m.field != "key" || near == f.about) }); i >= 0 {
			return may[i], true
		}
	}
	i := slices.IndexFunc(may, func(m meaning) bool {
		return m.sure && f.about != story && f.about != minister || m.subject == company && !m.vague && slices.Contains(ofAnEmployer, m.field) && slices.Contains(reach[f.about], job)
	})
	if i < 0 {
		return meaning{}, false
	}
	return may[i], true
}

// fileNames are words by which a file's name says what it is about.
var fileNames = map[subject][]string{
	company: {"compan", "account", "organi", "firm"}, person: {"people", "person", "contact", "connection", "lead"},
	minister: {"minister"}, story: {"stor", "article", "news"},
}

// subject goes by the headers that can mean only one thing, then by the file's name, then by the others.
func (f *file) subject() subject {
	sure, may := map[role]bool{}, map[role]bool{}
	for _, c := range f.columns {
		for _, m := range rolesOf(c.name) {
			if may[m.role] = true; m.sure && f.misfit(&column{name: c.name, values: c.values}, m.role) == "" {
				sure[m.role] = true
			}
		}
	}
	has := func(roles map[role]bool, of subject, fields ...string) bool {
		return slices.ContainsFunc(fields, func(field string) bool { return roles[role{of, field}] })
	}
	called := func(of subject) bool {
		return slices.ContainsFunc(fileNames[of], func(word string) bool { return strings.Contains(strings.ToLower(f.stem), word) })
	}
	namesCompany, namesPerson := has(sure, company, "name", "key"), has(sure, person, "name", "key", "first", "last", "maid")
	describesCompany := has(may, company, "domain", "industries", "headcount", "revenue", "founded")
	switch {
	case has(sure, story, "key", "title", "body", "published"), has(may, story, "body") && !has(may, company, "name") && !namesPerson,
		called(story) && has(may, story, "title", "body"):
		return story
	case has(sure, investment, "investor", "investor key") && namesCompany:
		return investment
	case has(sure, rivalry, "competitor", "competitor key"):
		return rivalry
	case has(sure, minister, "name", "key"), has(sure, minister, "portfolio", "party") && !namesCompany:
		return minister
	case namesPerson && namesCompany && has(may, job, "start", "end"):
		return job
	case has(sure, person, "first", "last", "key", "maid"), called(person) && !called(company):
		return person
	case namesPerson && describesCompany && !has(may, person, "email"):
		return company
	case namesPerson, has(may, person, "email", "skills") && !describesCompany && !called(company) && f.hasBareName():
		return person
	case namesCompany, describesCompany, called(company), has(sure, company, "identifiers"):
		return company
	}
	return ""
}

func (f *file) hasBareName() bool {
	return slices.ContainsFunc(f.columns, func(c *column) bool { return squeezed(c.name) == "name" })
}
