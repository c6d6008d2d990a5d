package ask

import (
	"cmp"

	"interlock/domain"
)

const (
	// maxTop is the longest ranking whose members an answer lists.
	maxTop = 100
	// usualTop is how many companies must have a known revenue for "largest" to go by it.
	usualTop = 10
)

// request is what a question asks for, whether the rules or the model read it.
type request struct {
	subject Subject
	// companies are those sought, or the employers of the people sought, or the limits to look-alikes.
	companies domain.CompanyFilter
	person    domain.PersonFilter
	job       domain.JobFilter
	stories   domain.StoryFilter
	similarTo []string
	ranking   ranking
	ignored   []string
}

// ranking is an order of companies, of which perhaps only the top are wanted.
type ranking struct {
	order domain.CompanyOrder
	// bySize is "largest", which names no measure.
	bySize bool
	top    int
	// quote is the part of the question that gave top.
	quote string
}

func (r request) answer(by Interpreter, g *graph) (Answer, error) {
	answer := Answer{Subject: r.subject, Interpreter: by}
	order := r.rank(g)
	switch r.subject {
	case SubjectPeople:
		answer.PersonFilter = r.people()
	case SubjectStories:
		if !r.stories.PassesAll() || len(r.ignored) == 0 {
			answer.StoryFilter = new(r.stories.Normalized())
		}
		// The first release read these questions as asking who is in such stories.
		if answer.StoryFilter != nil && r.stories.Text == "" && len(r.stories.Mentions) == 0 {
			answer.Filter.MentionedIn, answer.ListsCompanies = answer.StoryFilter, true
		}
	case SubjectSimilar:
		answer.Filter, answer.SimilarKeys = r.companies.Normalized(), domain.Distinct(r.similarTo)
	default:
		answer.Filter, answer.OrderBy = r.companies.Normalized(), order
		answer.ListsCompanies = !isZero(answer.Filter) || order != nil
	}
	answer.Ignored = domain.Distinct(r.ignored)
	return answer, g.check(answer)
}

func (r request) people() *domain.PersonFilter {
	if !isZero(r.companies) {
		r.job.Company = &r.companies
	}
	if r.job.Company != nil || namesRole(r.job) {
		r.person.Job = &r.job
	}
	if isZero(r.person) {
		return nil
	}
	return new(r.person.Normalized())
}

func namesRole(job domain.JobFilter) bool {
	return len(job.Titles)+len(job.Seniorities)+len(job.Functions) > 0
}

// rank settles the order. No filter can count to ten, so the top ten become keys, and all parts of the answer agree on them.
func (r *request) rank(g *graph) *domain.CompanyOrder {
	order, top := r.ranking.order, r.ranking.top
	if order.Field == domain.OrderByKey {
		return nil
	}
	if r.ranking.bySize && g.count(both(r.companies, withKnown(order.Field)), cmp.Or(min(top, usualTop), usualTop)) < cmp.Or(min(top, usualTop), usualTop) {
		order.Field = domain.OrderByHeadcount
	}
	switch {
	case top == 0:
	case top > maxTop:
		r.ignored = append(r.ignored, r.ranking.quote)
	default:
		r.companies = both(withKnown(order.Field), r.companies)
		r.companies.Keys = keysOrElse(g.first(r.companies, &order, top), r.companies.Keys)
	}
	return &order
}

// keysOrElse keeps a ranking without members from lifting a condition.
func keysOrElse(keys, former []string) []string {
	if len(keys) == 0 {
		return former
	}
	return keys
}

// withKnown passes the companies that can be ranked by a field.
func withKnown(by domain.CompanyOrderField) domain.CompanyFilter {
	f := map[domain.CompanyOrderField]field{domain.OrderByHeadcount: headcount, domain.OrderByRevenue: revenue, domain.OrderByFounded: founded}[by]
	return f.within(bounds{0, unbounded.max})
}
