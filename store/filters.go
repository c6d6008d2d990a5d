package store

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/roles"
	"interlock/domain/words"
)

// Mentioning is the links by which stories mention entities.
var Mentioning = Is{kinds.StoryLinks.Field("mentions"), true}

// ToReview passes the stories that have an open ambiguity or suggestion.
var ToReview = Is{kinds.Doubts.Field("toReview"), true}

var currentOnly = kinds.Admitted([]domain.JobStatus{domain.StatusCurrent})

// CompanyFilter is the predicate for a filter, but for its names: those must have been turned into keys.
func CompanyFilter(given *domain.CompanyFilter) Predicate { return companyFilter(given.Normalized()) }

func companyFilter(filter domain.CompanyFilter) Predicate {
	field := kinds.Companies.Field
	staff := func(where Predicate, statuses []kinds.Statuses) Predicate {
		return linked(Hop{Link: kinds.Employments, At: kinds.To, To: kinds.People, Statuses: statuses}, where)
	}
	all := All{
		anyOf(kinds.Companies.Key, filter.Keys), staff(hasEmail(filter.EmployeeEmail), nil), anyOf(field("domain"), filter.Domains),
		either(tiedTo(kinds.Competitions, kinds.From, filter.CompetitorOf), tiedTo(kinds.Competitions, kinds.To, filter.CompetitorOf)),
		tiedTo(kinds.Investments, kinds.To, filter.BackedBy),
		hasTrait(kinds.Products, filter.Products), hasTrait(kinds.Hashtags, filter.Hashtags),
		hasTrait(kinds.Technologies, filter.Technologies), hasTrait(kinds.Industries, filter.Industries),
		isAbout(filter.About), hasText(kinds.Companies, filter.Text),
		anyOf(field("cityKey"), domain.Map(filter.Cities, words.City)), anyOf(field("country"), filter.Countries),
		within(field("headcount"), filter.Headcount), within(field("revenue"), filter.Revenue), within(field("founded"), filter.Founded),
		mentionedIn(filter.MentionedIn), staff(anyOf(kinds.People.Field("skills"), filter.EmployeeSkills), currentOnly),
		either(domain.Map(filter.Any, companyFilter)...), All(domain.Map(filter.All, companyFilter)),
	}
	if filter.Job != nil {
		jobs := jobFilter(*filter.Job)
		all = append(all, jobs.Company, jobs.Hop(kinds.To))
	}
	if filter.Not != nil {
		all = append(all, not(companyFilter(*filter.Not)))
	}
	return All(Parts(all))
}

// PersonFilter is CompanyFilter for people.
func PersonFilter(given *domain.PersonFilter) Predicate {
	filter := given.Normalized()
	all := All{
		hasEmail(filter.Email),
		linked(Hop{Link: kinds.Employments, To: kinds.Companies, Statuses: currentOnly}, anyOf(kinds.Companies.Key, filter.Employers)),
		anyOf(kinds.People.Field("skills"), filter.Skills), mentionedIn(filter.MentionedIn),
	}
	if filter.Job != nil {
		all = append(all, jobFilter(*filter.Job).Hop(kinds.From))
	}
	return all
}

// JobFilter is CompanyFilter for jobs.
func JobFilter(given *domain.JobFilter) JobQuery { return jobFilter(given.Normalized()) }

func jobFilter(filter domain.JobFilter) (query JobQuery) {
	if query.Statuses = kinds.Admitted(filter.Status); filter.AsOf != nil {
		query.AsOf = *filter.AsOf
	}
	for _, anyOf := range [][][]string{domain.Map(filter.Titles, roles.Words), roleMarks(filter.Functions), roleMarks(filter.Seniorities)} {
		if len(anyOf) > 0 {
			query.Role = append(query.Role, someWords(kinds.Employments.Field("role"), anyOf...))
		}
	}
	if filter.Company != nil {
		query.Company = companyFilter(*filter.Company)
	}
	return query
}

func roleMarks[T domain.Seniority | domain.JobFunction](wanted []T) [][]string {
	return domain.Map(wanted, func(one T) []string { return []string{kinds.RoleMark(one)} })
}

// MinisterFilter is CompanyFilter for ministers.
func MinisterFilter(given *domain.MinisterFilter) Predicate {
	filter := given.Normalized()
	all := All{anyOf(kinds.Ministers.Field("partyKey"), domain.Map(filter.Parties, words.Key))}
	if filter.AsOf != nil && *filter.AsOf != "" {
		all = append(all, Hop{Link: kinds.Posts, Where: JobTest{AsOf: *filter.AsOf}})
	}
	return all
}

// StoryFilter is CompanyFilter for stories. Nothing mentions what is not an entity's id.
func StoryFilter(given *domain.StoryFilter) Predicate {
	filter := given.Normalized()
	topical := anyOf(kinds.Stories.Field("topics"), filter.Topics)
	if filter.Since != nil || filter.Until != nil {
		topical = All{During{kinds.Stories.Field("published"), filter.Since, filter.Until}, topical}
	}
	if filter.Text == "" && len(filter.Mentions) == 0 {
		return topical
	}
	return append(All(domain.Map(filter.Mentions, mentions)), hasText(kinds.Stories, filter.Text), topical)
}

func mentions(entity string) Predicate {
	id, err := domain.ParseID(entity)
	if err != nil || !id.Kind.IsEntity() {
		return OneOf{Field: kinds.Stories.Key}
	}
	kind := kinds.Named(id.Kind)
	return Hop{Link: kinds.StoryLinks, To: kind, Where: Mentioning, Far: OneOf{kind.Key, []string{id.Key}}}
}

// NamingOneOf passes the traits of a kind that one of the subjects finds.
func NamingOneOf(kind *kinds.Kind, subjects []string) Words {
	spellings := slices.Concat(domain.Map(subjects, words.Subject)...)
	if kind == kinds.Products { // GPS is not Global Patent Search
		spellings = words.Spelled(spellings)
	}
	return Words{kind.Field(kinds.WordsName), spellings}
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

func tiedTo(link *kinds.Kind, at kinds.Side, companies []string) Predicate {
	return linked(Hop{Link: link, At: at, To: kinds.Companies}, anyOf(kinds.Companies.Key, companies))
}

func isAbout(subjects []string) Predicate {
	if len(subjects) == 0 {
		return nil
	}
	return either(domain.Map([]*kinds.Kind{kinds.Industries, kinds.Hashtags, kinds.Products, kinds.Technologies}, func(kind *kinds.Kind) Predicate {
		return linked(TraitsOf(kind, false), NamingOneOf(kind, subjects))
	})...)
}

func hasText(kind *kinds.Kind, text string) Predicate {
	if text == "" {
		return nil
	}
	return someWords(kind.Field(kinds.WordsName), words.Phrases(text))
}

// someWords lets a text without a word find nothing, rather than everything.
func someWords(field *kinds.Field, anyOf ...[]string) Words {
	return Words{field, slices.DeleteFunc(anyOf, func(phrases []string) bool { return len(phrases) == 0 })}
}

func mentionedIn(stories *domain.StoryFilter) Predicate {
	if stories == nil {
		return nil
	}
	return Hop{Link: kinds.StoryLinks, At: kinds.To, To: kinds.Stories, Where: Mentioning, Far: StoryFilter(stories)}
}

// either is nil too if one of its branches passes everything.
func either(branches ...Predicate) Predicate {
	if len(branches) == 0 || slices.ContainsFunc(branches, PassesAll) {
		return nil
	}
	return Any(branches)
}

func not(company Predicate) Predicate {
	if PassesAll(company) {
		return OneOf{Field: kinds.Companies.Key}
	}
	return Not{company}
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
