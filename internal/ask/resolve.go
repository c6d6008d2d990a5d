package ask

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"interlock/domain"
	"interlock/domain/names"
	"interlock/domain/words"
)

// The fields of a reply.
var (
	companyFields = map[string]field{
		"about": subjects, "technologies": technologies, "products": products, "hashtags": hashtags, "skills": skills, "place": places,
		"headcount": headcount, "revenue": revenue, "founded": founded, "company": companyKeys, "competitorof": competitorOf, "backedby": backedBy,
		"similarto": similarTo, "name": companyName, "description": description, "domain": domains, "email": employeeEmail,
	}
	jobFields   = []string{"title", "seniority", "function", "tense", "asof", "person"}
	storyFields = []string{"topics", "text", "mentions", "published"}
)

var (
	errInvented = errors.New("the model's reply has a name or an address that the question does not")
	errValue    = errors.New("the model's reply has a value that its field cannot take")
)

// resolver turns a reply into a request, by the same vocabulary and names as the rules use. What it cannot find is ignored.
type resolver struct {
	request
	question string
	graph    *graph
	post     job
	// inStory says that some condition is on a story.
	inStory bool
	// lostEmployer says that some condition on companies was ignored.
	lostEmployer bool
	err          error
}

func (r *reply) request(question string, g *graph) (request, error) {
	to := &resolver{request: request{subject: r.Subject, ignored: r.Ignored}, question: question, graph: g}
	for _, group := range r.groups() {
		to.addGroup(group)
	}
	to.settle()
	// Every CEO is no answer to "the CEO of Nonesuch".
	if r.Subject == SubjectPeople && to.lostEmployer && isZero(to.companies) {
		return request{subject: SubjectPeople, ignored: append(to.ignored, domain.Map(r.Conditions, replied.quote)...)}, to.err
	}
	switch {
	case r.Order == "NONE" && r.Top == 0:
	case r.Order == "NONE" || to.subject != SubjectCompanies && (to.subject != SubjectPeople || r.Top == 0):
		return request{}, errors.New("the model's reply has an order that cannot be given")
	default:
		to.ranking = ranking{order: domain.CompanyOrder{Field: domain.CompanyOrderField(r.Order), Descending: r.Descending}, top: r.Top, quote: strconv.Itoa(r.Top)}
	}
	return to.request, to.err
}

// groups lists the conditions that are alternatives together, and each other one alone.
func (r *reply) groups() (groups [][]replied) {
	for _, c := range r.Conditions {
		if at := slices.IndexFunc(groups, func(group []replied) bool { return c.Group > 0 && group[0].Group == c.Group }); at >= 0 {
			groups[at] = append(groups[at], c)
		} else {
			groups = append(groups, []replied{c})
		}
	}
	return groups
}

func (r *resolver) addGroup(group []replied) {
	first := group[0]
	plain := len(group) == 1 && !first.Not
	var added bool
	switch f := companyFields[first.Field]; {
	case slices.Contains(storyFields, first.Field):
		added = plain && r.addToStory(first)
	case r.subject == SubjectStories:
	case slices.Contains(jobFields, first.Field):
		added = plain && r.addToJob(first)
	case f == similarTo:
		if filter, found := r.filterOf(first); found && plain && r.subject == SubjectSimilar {
			r.similarTo, added = append(r.similarTo, filter.Keys...), true
		}
	case r.subject == SubjectPeople && (f == skills || f == employeeEmail):
		filter, found := r.filterOf(first)
		added = found && plain && addToPerson(&r.person, filter)
	default:
		added = r.addToCompany(group)
		r.lostEmployer = r.lostEmployer || !added
	}
	if !added {
		r.ignored = append(r.ignored, domain.Map(group, replied.quote)...)
	}
}

func (c replied) quote() string { return cmp.Or(c.Quote, strings.Join(c.Values, " ")) }

func (r *resolver) settle() {
	r.job = r.post.filter()
	switch {
	case r.subject == SubjectPeople && r.inStory:
		r.person.MentionedIn = &r.stories
	case r.subject == SubjectPeople || r.subject == SubjectStories:
	default:
		if r.inStory {
			r.companies.MentionedIn = &r.stories
		}
		if namesRole(r.job) {
			r.companies.Job = &r.job
		}
	}
	if r.subject == SubjectSimilar && r.similarTo == nil {
		r.subject = SubjectCompanies
	}
}

func (r *resolver) addToCompany(group []replied) bool {
	var joined domain.CompanyFilter
	for i, c := range group {
		filter, found := r.filterOf(c)
		if !found || companyFields[c.Field] == similarTo {
			return false
		}
		if c.Not {
			filter = opposite(companyFields[c.Field], filter)
		}
		if i > 0 {
			filter = either(joined, filter)
		}
		joined = filter
	}
	r.companies = both(r.companies, joined)
	return true
}

// filterOf reports each value that stands for nothing stored, but for synonyms of a subject that was found.
func (r *resolver) filterOf(c replied) (joined domain.CompanyFilter, found bool) {
	f := companyFields[c.Field]
	if f.isRange() {
		asked := r.bounds(c, func(text string) (float64, error) { return strconv.ParseFloat(text, 64) })
		return f.within(asked), asked != unbounded
	}
	var lost []string
	for _, given := range c.Values {
		filter := r.filterOfValue(f, given)
		switch {
		case isZero(filter):
			lost = append(lost, given)
		case found:
			joined = either(joined, filter)
		default:
			joined, found = filter, true
		}
	}
	if found && f != subjects {
		r.ignored = append(r.ignored, lost...)
	}
	return joined, found
}

func (r *resolver) filterOfValue(f field, given string) domain.CompanyFilter {
	var values []string
	switch f {
	case noField:
		r.err = errMisfit
	case subjects:
		if found := r.graph.subjectOf(given); found.about != nil {
			return found.filter()
		}
		values = r.graph.finding([]string{given})
	case places:
		tokens := tokenize(given)
		if place, length := longestPlace(tokens); length == len(tokens) {
			return place
		}
		if names.IsTown(words.Key(given)) || r.graph.has(inCity(given)) {
			return inCity(given)
		}
	case technologies, products, hashtags, skills:
		values = r.graph.values[phraseKey(given)][f]
	case companyKeys, competitorOf, backedBy, similarTo:
		values = keysOf(r.graph.companiesCalled(r.quoted(given), f == backedBy))
	default:
		values = []string{r.quoted(given)}
	}
	if len(values) == 0 {
		return domain.CompanyFilter{}
	}
	return f.oneOf(values...)
}

// quoted refuses a name that the model made up.
func (r *resolver) quoted(given string) string {
	if words.Key(given) == "" || !strings.Contains(domain.Unaccented(domain.CollapseSpace(r.question)), domain.Unaccented(domain.CollapseSpace(given))) {
		r.err = errInvented
	}
	return given
}

func (r *resolver) bounds(c replied, parse func(string) (float64, error)) bounds {
	asked := unbounded
	for i, end := range []*float64{&asked.min, &asked.max} {
		if len(c.Values) != 2 {
			r.err = errValue
		} else if c.Values[i] != "" {
			var err error
			if *end, err = parse(c.Values[i]); err != nil || math.IsNaN(*end) || math.IsInf(*end, 0) {
				r.err = errValue
			}
		}
	}
	if asked.min > asked.max {
		r.err = errValue
	}
	return asked
}
