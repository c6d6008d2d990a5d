package ask

import (
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
)

// addToJob and addToStory are false for a second condition on a field, as a filter takes one list for each.
func (r *resolver) addToJob(c replied) bool {
	if len(c.Values) == 0 {
		return false
	}
	switch post, one := &r.post, len(c.Values) == 1; {
	case c.Field == "title" && post.Titles == nil:
		post.Titles = c.Values
	case c.Field == "seniority" && post.Seniorities == nil:
		post.Seniorities = among(r, c.Values, seniorities)
	case c.Field == "function" && post.Functions == nil:
		post.Functions = among(r, c.Values, jobFunctions)
	case c.Field == "tense" && one:
		post.tense = map[string]tense{"former": over, "any": whenever}[strings.ToLower(c.Values[0])]
	case c.Field == "asof" && one:
		date, err := domain.ParsePartialDate(c.Values[0])
		if post.AsOf = &date; err != nil {
			r.err = errValue
		}
	case c.Field == "person" && one && r.subject == SubjectPeople && r.person.Name == "":
		r.person.Name = r.quoted(c.Values[0])
	default:
		return false
	}
	return true
}

var (
	seniorities = []domain.Seniority{
		domain.SeniorityBoard, domain.SeniorityFounder, domain.SeniorityChief, domain.SeniorityVicePresident,
		domain.SeniorityDirector, domain.SeniorityManager, domain.SeniorityAdviser, domain.SeniorityStaff,
	}
	jobFunctions = []domain.JobFunction{
		domain.FunctionGeneralManagement, domain.FunctionEngineering, domain.FunctionProduct, domain.FunctionSales, domain.FunctionMarketing,
		domain.FunctionFinance, domain.FunctionOperations, domain.FunctionPeople, domain.FunctionLegal,
	}
)

func among[T ~string](r *resolver, given []string, allowed []T) []T {
	return domain.Map(given, func(text string) T {
		value := T(strings.ToUpper(text))
		if !slices.Contains(allowed, value) {
			r.err = errValue
		}
		return value
	})
}

func (r *resolver) addToStory(c replied) bool {
	story := &r.stories
	switch {
	case c.Field == "published" && story.Since == nil && story.Until == nil:
		days := r.bounds(c, func(text string) (float64, error) {
			day, err := time.Parse(time.DateOnly, text)
			return float64(domain.DayOf(day)), err
		})
		story.Since, story.Until = dayStart(days.min), dayStart(days.max+1)
	case c.Field == "topics" && story.Topics == nil:
		for _, given := range c.Values {
			stored := r.graph.values[phraseKey(given)][topics]
			if story.Topics = append(story.Topics, stored...); stored == nil {
				r.ignored = append(r.ignored, given)
			}
		}
		if story.Topics == nil {
			return false
		}
	case c.Field == "text" && len(c.Values) > 0:
		story.Text = strings.Join(append([]string{story.Text}, c.Values...), " ")
	case c.Field == "mentions" && len(c.Values) > 0:
		r.addMentions(c.Values)
	default:
		return false
	}
	r.inStory = true
	return true
}

func (r *resolver) addMentions(given []string) {
	named := r.graph.named(given)
	for _, text := range given {
		var entities []kinds.Entity
		for _, kind := range domain.EntityKinds {
			entities = append(entities, named.of(kind, r.quoted(text))...)
		}
		if id, linked := r.graph.mentionOf(entities); linked {
			r.stories.Mentions = append(r.stories.Mentions, id)
		} else {
			r.stories.Text += ` "` + strings.ReplaceAll(text, `"`, "") + `"`
		}
	}
}
