package ask

import "interlock/domain"

// field is a part of the filter that a condition can go into.
type field int

const (
	noField field = iota
	industries
	technologies
	products
	topics
	hashtags
	skills
	countries
	domains
	companyName
	employeeEmail
	headcount
	revenue
	founded
	// published is the time of a story, and mentioned the mere fact of one.
	published
	mentioned
)

// vocabularyFields take the graph's own values. A word that fits several goes to the first, unless a cue says otherwise.
var vocabularyFields = []field{industries, technologies, products, topics, hashtags, skills}

func (f field) isList() bool { return f >= industries && f <= domains }

func (f field) isRange() bool { return f >= headcount && f <= published }

func (f field) isAboutStories() bool { return f == topics || f == published || f == mentioned }

// list returns the filter's list for a list field.
func (f field) list(filter *domain.CompanyFilter) *[]string {
	if f == topics {
		return &storyFilter(filter).Topics
	}
	return map[field]*[]string{
		industries: &filter.Industries, technologies: &filter.Technologies, products: &filter.Products, hashtags: &filter.Hashtags,
		skills: &filter.EmployeeSkills, countries: &filter.Countries, domains: &filter.Domains,
	}[f]
}

// storyFilter returns the filter's condition on stories, adding one if there is none.
func storyFilter(filter *domain.CompanyFilter) *domain.StoryFilter {
	if filter.MentionedIn == nil {
		filter.MentionedIn = &domain.StoryFilter{}
	}
	return filter.MentionedIn
}
