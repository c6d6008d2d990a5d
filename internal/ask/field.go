package ask

import (
	"math"

	"interlock/domain"
)

// field is what a condition is about.
type field int

const (
	noField field = iota
	subjects
	industries
	technologies
	products
	topics
	hashtags
	skills
	places
	domains
	companyKeys
	competitorOf
	backedBy
	similarTo
	companyName
	description
	employeeEmail
	jobs
	headcount
	revenue
	founded
	// published is the time of a story, and mentioned the mere fact of one.
	published
	mentioned
	// held is the time of a job.
	held
)

func (f field) isRange() bool { return f >= headcount && f <= published }

func (f field) isAboutStories() bool { return f == topics || f == published || f == mentioned }

// oneOf passes the companies that have one of the values in a field. For look-alikes it only carries the keys.
func (f field) oneOf(values ...string) (filter domain.CompanyFilter) {
	switch f {
	case topics:
		filter.MentionedIn = &domain.StoryFilter{Topics: values}
	case companyName:
		filter.Name = values[0]
	case description:
		filter.Text = values[0]
	case employeeEmail:
		filter.EmployeeEmail = values[0]
	default:
		*map[field]*[]string{
			subjects: &filter.About, industries: &filter.Industries, technologies: &filter.Technologies, products: &filter.Products,
			hashtags: &filter.Hashtags, skills: &filter.EmployeeSkills, places: &filter.Countries, domains: &filter.Domains,
			companyKeys: &filter.Keys, similarTo: &filter.Keys, competitorOf: &filter.CompetitorOf, backedBy: &filter.BackedBy,
		}[f] = values
	}
	return filter
}

// within passes the companies whose field is known to be in bounds.
func (f field) within(b bounds) (filter domain.CompanyFilter) {
	limits := &domain.Range{Min: unlessOpen(b.min), Max: unlessOpen(b.max)}
	switch f {
	case headcount:
		filter.Headcount = limits
	case revenue:
		filter.Revenue = limits
	case founded:
		filter.Founded = limits
	}
	return filter
}

func (f field) limits(filter domain.CompanyFilter) *domain.Range {
	return map[field]*domain.Range{headcount: filter.Headcount, revenue: filter.Revenue, founded: filter.Founded}[f]
}

// step is the gap between neighbouring values. A bound on revenue includes the amount itself.
func (f field) step() float64 {
	if f == revenue {
		return 0
	}
	return 1
}

func unlessOpen(bound float64) *float64 {
	if math.IsInf(bound, 0) {
		return nil
	}
	return &bound
}

func boundsOf(limits *domain.Range) bounds {
	b := unbounded
	if limits.Min != nil {
		b.min = *limits.Min
	}
	if limits.Max != nil {
		b.max = *limits.Max
	}
	return b
}
