package store

import (
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Mentioning is the links by which stories mention entities.
var Mentioning = Is{kinds.StoryLinks.Field("mentions"), true}

// ToReview passes the stories that have an open ambiguity or suggestion.
var ToReview = Is{kinds.Doubts.Field("toReview"), true}

var currentOnly = kinds.Admitted([]domain.JobStatus{domain.StatusCurrent})

// CompanyFilter is the predicate for a filter, but for its name: search turns that into keys.
func CompanyFilter(given *domain.CompanyFilter) Predicate {
	filter, field := given.Normalized(), kinds.Companies.Field
	all := All{
		linked(Hop{Link: kinds.Employments, At: kinds.To, To: kinds.People}, hasEmail(filter.EmployeeEmail)),
		anyOf(field("domain"), filter.Domains),
		hasTrait(kinds.Products, filter.Products), hasTrait(kinds.Hashtags, filter.Hashtags),
		hasTrait(kinds.Technologies, filter.Technologies), hasTrait(kinds.Industries, filter.Industries),
		anyOf(field("country"), filter.Countries),
		within(field("headcount"), filter.Headcount), within(field("revenue"), filter.Revenue), within(field("founded"), filter.Founded),
	}
	if filter.MentionedIn != nil {
		all = append(all, Hop{Link: kinds.StoryLinks, At: kinds.To, To: kinds.Stories, Where: Mentioning, Far: StoryFilter(given.MentionedIn)})
	}
	skilled := anyOf(kinds.People.Field("skills"), filter.EmployeeSkills)
	return append(all, linked(Hop{Link: kinds.Employments, At: kinds.To, To: kinds.People, Statuses: currentOnly}, skilled))
}

// PersonFilter is CompanyFilter for people.
func PersonFilter(given *domain.PersonFilter) Predicate {
	filter := given.Normalized()
	return All{
		hasEmail(filter.Email),
		linked(Hop{Link: kinds.Employments, To: kinds.Companies, Statuses: currentOnly}, anyOf(kinds.Companies.Key, filter.Employers)),
		anyOf(kinds.People.Field("skills"), filter.Skills),
	}
}

// StoryFilter is CompanyFilter for stories.
func StoryFilter(given *domain.StoryFilter) Predicate {
	filter := given.Normalized()
	topical := anyOf(kinds.Stories.Field("topics"), filter.Topics)
	if filter.Since == nil && filter.Until == nil {
		return topical
	}
	return All{During{kinds.Stories.Field("published"), filter.Since, filter.Until}, topical}
}

// Among narrows a predicate to the nodes with these keys.
func Among(kind *kinds.Kind, keys []string, rest Predicate) Predicate {
	return All{OneOf{kind.Key, keys}, rest}
}

// CompanyOrder is the order that the API's argument names.
func CompanyOrder(order domain.CompanyOrder) kinds.Order {
	switch order.Field {
	case domain.OrderByKey:
		return kinds.Order{}
	case domain.OrderByName:
		return kinds.Order{By: kinds.Companies.Field("sortName"), Descending: order.Descending}
	default:
		return kinds.Order{By: kinds.Companies.Field(strings.ToLower(string(order.Field))), Descending: order.Descending}
	}
}

// TraitsOf leads from a company to its present or former traits of a kind.
func TraitsOf(kind *kinds.Kind, former bool) Hop {
	return Hop{Link: kinds.TraitLinks, To: kind, Where: Is{kinds.TraitLinks.Field("former"), former}, Nodes: true}
}

// Each of these is nil for a part of a filter that was left empty.

func anyOf(field *kinds.Field, values []string) Predicate {
	if len(values) == 0 {
		return nil
	}
	return OneOf{field, domain.Distinct(values)}
}

func hasEmail(email string) Predicate {
	if email == "" {
		return nil
	}
	return OneOf{kinds.People.Field("email"), []string{email}}
}

func hasTrait(kind *kinds.Kind, keys []string) Predicate {
	return linked(TraitsOf(kind, false), anyOf(kind.Key, keys))
}

func within(field *kinds.Field, bounds *domain.Range) Predicate {
	if bounds == nil {
		return nil
	}
	return Between{field, bounds.Min, bounds.Max}
}

func linked(hop Hop, far Predicate) Predicate {
	if hop.Far, hop.Nodes = far, false; far == nil {
		return nil
	}
	return hop
}
