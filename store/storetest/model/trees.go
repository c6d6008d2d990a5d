package model

import (
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

var (
	jobTitles = []string{"", "CTO", "Chief Technology Officer", "Co-founder & CEO", "Director", "Director of Sales", "VP, Sales", "C++ Engineer", "HR Manager", `"' OR \`}
	cities    = []string{"", "London", "london, UK", "São Paulo", "Sao Paulo, SP", "St. Louis", "Saint Louis", "東京"}
	parties   = []string{"", "Labour", "LABOUR", "Social Democrats", "Social-Democrats"}
	prose     = []string{"bank", "of", "America", "Café", "cafe", "AT&amp;T", "<b>bank</b>", "C++", "東京", "京都", "AND", `"`, "*"}
	searches  = []string{"bank", "america BANK", `"bank of"`, `"of america" café`, "at&t", "c++", "c", "東京", "京", "b", "and", "*", `bank" OR "of`}
	subjects  = []string{"machine", "Machine-Learning", "ML", "learning machines", "go", "c++", "%", "machinelearning"}
)

// Worded gives the records texts that JobTree, CompanyTree and their like search for.
func (r *Random) Worded(e Edits) Edits {
	text := func(most int) string {
		return strings.Join(domain.Map(make([]string, r.IntN(most+1)), func(string) string { return Pick(r, prose) }), " ")
	}
	for _, record := range e.Put {
		switch record := record.(type) {
		case *kinds.Company:
			record.City, record.Description = Pick(r, cities), text(12)
		case *kinds.Minister:
			record.Party = Pick(r, parties)
		case *kinds.Story:
			record.Title, record.Body = text(3), text(20)
		case *kinds.Employment:
			record.Title = Pick(r, jobTitles)
		}
	}
	return e
}

// CompanyTree makes a normalised filter that has others within it, down to a depth.
func (r *Random) CompanyTree(depth int) domain.CompanyFilter {
	type filter = domain.CompanyFilter
	keys := func() []string { return append(some(r, r.keys(kinds.Companies), 6), Pick(r, AwkwardKeys)) }
	inner := func() []filter {
		return domain.Map(make([]filter, 1+r.IntN(3)), func(filter) filter { return r.CompanyTree(depth - 1) })
	}
	parts := []func(*filter){
		func(f *filter) { f.Keys = keys() },
		func(f *filter) { f.CompetitorOf = keys() },
		func(f *filter) { f.BackedBy = keys() },
		func(f *filter) { f.Cities = oneOrTwo(r, cities) },
		func(f *filter) { f.About = oneOrTwo(r, subjects) },
		func(f *filter) { f.Text = Pick(r, searches) },
		func(f *filter) { f.All = append(f.All, Pick(r, r.CompanyFilters(0))) },
		func(f *filter) { f.Headcount = r.between(0, 10, 1000) },
	}
	tree := filter{}
	if depth == 0 || r.chance(0.4) {
		Pick(r, parts)(&tree)
	}
	if depth > 0 {
		Pick(r, []func(*filter){
			func(f *filter) { f.Any = inner() },
			func(f *filter) { f.Any = inner() },
			func(f *filter) { f.All = inner() },
			func(f *filter) { f.Not = new(r.CompanyTree(depth - 1)) },
			func(f *filter) { f.Not = new(r.CompanyTree(depth - 1)) },
			func(f *filter) { f.Job = new(r.JobTree(depth - 1)) },
			func(f *filter) { f.MentionedIn = new(r.StoryTree()) },
		})(&tree)
	}
	return tree.Normalized()
}

// JobTree is CompanyTree for jobs.
func (r *Random) JobTree(depth int) (tree domain.JobFilter) {
	for range 1 + r.IntN(2) {
		Pick(r, []func(){
			func() { tree.Titles = oneOrTwo(r, append([]string{"sales", "officer chief"}, jobTitles...)) },
			func() {
				tree.Seniorities = some(r, []domain.Seniority{"BOARD", "CHIEF", "DIRECTOR", "VICE_PRESIDENT", "FOUNDER"}, 3)
			},
			func() { tree.Functions = some(r, []domain.JobFunction{"SALES", "ENGINEERING", "PEOPLE"}, 2) },
			func() { tree.Status = some(r, []domain.JobStatus{"CURRENT", "FORMER", "UNKNOWN"}, 2) },
			func() { tree.AsOf = new(domain.PartialDate(Pick(r, dates))) },
		})()
	}
	if depth > 0 {
		tree.Company = new(r.CompanyTree(depth - 1))
	}
	return tree
}

// StoryTree makes a normalised filter that has words or mentions.
func (r *Random) StoryTree() (tree domain.StoryFilter) {
	if r.chance(0.3) {
		tree = Pick(r, r.StoryFilters(1))
	}
	for _, kind := range some(r, domain.EntityKinds, 2) {
		tree.Mentions = append(tree.Mentions, r.nodes[kind][0].String())
	}
	if tree.Mentions == nil || r.chance(0.3) {
		tree.Text = Pick(r, searches)
	}
	return tree.Normalized()
}

// MinisterFilter makes one.
func (r *Random) MinisterFilter() domain.MinisterFilter {
	return domain.MinisterFilter{Parties: some(r, parties, 3), AsOf: Pick(r, []*domain.PartialDate{nil, new(domain.PartialDate(Pick(r, dates)))})}
}
