package neo4j

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// A condition is one part of a filter. A search starts from one condition's source and checks the others.
type condition struct {
	// check is a predicate on the node.
	check string
	// source binds the node to all that pass, perhaps repeatedly, without a scan.
	source string
	// size, unless empty, is a cheap expression for about how many rows source gives. It may use everyone, the count of all nodes.
	size string
	// few says that a source gives about as many rows as the caller sent values.
	few bool
	// property, unless empty, is one that every node that passes has.
	property string
	params   params
}

type conditions []condition

func (cs conditions) checks() []string {
	return domain.Map(cs, func(c condition) string { return c.check })
}

func (cs conditions) params() params {
	return merged(params{}, domain.Map(cs, func(c condition) params { return c.params })...)
}

// oneOf asks for an indexed property of n to have one of the values.
func oneOf(label domain.Kind, property string, values []string, few bool) conditions {
	if values == nil {
		return nil
	}
	return conditions{{
		check:  fmt.Sprintf(`n.%[1]s IN $%[1]s`, property),
		source: seekEach("n", label, property, property),
		few:    few, params: params{property: values},
	}}
}

// seekEach binds a node for each value of a parameter. With IN, Neo4j would hold an open cursor for every value at once.
func seekEach[L ~string](node string, label L, property, parameter string) string {
	return fmt.Sprintf(`UNWIND $%[4]s AS %[1]sValue MATCH (%[1]s:%[2]s) USING INDEX SEEK %[1]s:%[2]s(%[3]s) WHERE %[1]s.%[3]s = %[1]sValue`, node, label, property, parameter)
}

func among(label domain.Kind, keys []string) conditions {
	if keys == nil {
		return nil
	}
	return oneOf(label, "key", escapeAll(keys), true)
}

func nilIfEmpty(values ...string) []string {
	if len(values) == 0 || values[0] == "" && len(values) == 1 {
		return nil
	}
	return values
}

// between bounds a property that is indexed together with the key. A nil bound sets no condition.
func between(node string, label domain.Kind, property string, low, high any, below string) conditions {
	var bounds []string
	if low != nil {
		bounds = append(bounds, fmt.Sprintf(`%[1]s.%[2]s >= $%[2]sFrom`, node, property))
	}
	if high != nil {
		bounds = append(bounds, fmt.Sprintf(`%[1]s.%[2]s %[3]s $%[2]sTo`, node, property, below))
	}
	if bounds == nil {
		return nil
	}
	check := strings.Join(bounds, " AND ")
	return conditions{{
		check:    check,
		source:   fmt.Sprintf(`MATCH (%[1]s:%[2]s) USING INDEX %[1]s:%[2]s(%[3]s, key) WHERE %[4]s AND %[1]s.key IS NOT NULL`, node, label, property, check),
		property: property, params: params{property + "From": low, property + "To": high},
	}}
}

func inRange(property string, r *domain.Range) conditions {
	if r == nil {
		return nil
	}
	return between("n", domain.KindCompany, property, pointee(r.Min), pointee(r.Max), "<=")
}

// linkedTo asks for a link from the node to one of some nodes of a label, whose degrees Neo4j keeps.
func linkedTo[L ~string](node, linkType string, label L, keys []string) conditions {
	return linkedBy(node, linkType, "[:"+linkType+"]", nil, label, keys)
}

// linkedBy is linkedTo for those links of the type that fit a pattern.
func linkedBy[L ~string](node, linkType, link string, values params, label L, keys []string) conditions {
	if len(keys) == 0 {
		return nil
	}
	target := strings.ToLower(string(label))
	seek := seekEach(target, label, "key", target)
	return conditions{{
		check:  fmt.Sprintf(`EXISTS { (%[1]s)-%[2]s->(%[3]s) WHERE %[3]s.key IN $%[3]s }`, node, link, target),
		source: fmt.Sprintf(`%s MATCH (%s)<-%s-(%s)`, seek, target, link, node),
		size:   fmt.Sprintf(`reduce(links = 0, degree IN COLLECT { %s RETURN COUNT { (%s)<-[:%s]-() } } | links + degree)`, seek, target, linkType),
		params: merged(params{target: escapeAll(keys)}, values),
	}}
}

func storyConditions(node string, filter domain.StoryFilter) conditions {
	return slices.Concat(
		between(node, domain.KindStory, "published", instant(filter.Since), instant(filter.Until), "<"),
		linkedTo(node, topics.linkType, topics.label, filter.Topics),
	)
}

func personConditions(ctx context.Context, scope store.PersonScope) conditions {
	return slices.Concat(
		oneOf(domain.KindPerson, "emailKey", nilIfEmpty(scope.Filter.Email), true),
		among(domain.KindPerson, scope.Among),
		linkedBy("n", "WORKED_AT", currentJob, todayOf(ctx), domain.KindCompany, scope.Filter.Employers),
		linkedTo("n", skills.linkType, skills.label, scope.Filter.Skills),
	)
}

func companyConditions(ctx context.Context, scope store.CompanyScope) conditions {
	filter := scope.Filter
	all := slices.Concat(
		employeeEmail(filter.EmployeeEmail),
		oneOf(domain.KindCompany, "domain", nilIfEmpty(filter.Domains...), true),
		among(domain.KindCompany, scope.Among),
		oneOf(domain.KindCompany, "country", nilIfEmpty(filter.Countries...), false),
		inRange("headcount", filter.Headcount), inRange("revenue", filter.Revenue), inRange("founded", filter.Founded),
	)
	for _, kind := range domain.TraitKinds {
		all = append(all, linkedTo("n", traitTypes[kind], kind, filter.Traits(kind))...)
	}
	for _, skilled := range linkedTo("person", skills.linkType, skills.label, filter.EmployeeSkills) {
		skilled.params = merged(skilled.params, todayOf(ctx))
		all = append(all, through(skilled, skilled.check, `(person)-`+currentJob+`->(n)`))
	}
	if filter.MentionedIn != nil {
		all = append(all, mentionedIn(*filter.MentionedIn))
	}
	return all
}

func employeeEmail(email string) conditions {
	if email == "" {
		return nil
	}
	employee := condition{
		source: `MATCH (employee:Person) USING INDEX SEEK employee:Person(emailKey) WHERE employee.emailKey = $email`,
		few:    true, params: params{"email": email},
	}
	return conditions{through(employee, `employee.emailKey = $email`, `(employee)-[:WORKED_AT]->(n)`)}
}

// through turns a condition on a company's neighbour, to which a pattern leads, into one on the company.
func through(neighbour condition, check, pattern string) condition {
	neighbour.check = `EXISTS { ` + pattern + where(check) + ` }`
	neighbour.source += ` MATCH ` + pattern
	return neighbour
}

func mentionedIn(filter domain.StoryFilter) condition {
	const mention = `(story)-[:MENTIONS]->(n)`
	stories := storyConditions("story", filter)
	if len(stories) == 0 {
		check := `EXISTS { ()-[:MENTIONS]->(n) }`
		return condition{check: check, source: `MATCH (n:Company) USING INDEX n:Company(key) WHERE n.key > '' AND ` + check, size: `everyone`}
	}
	check := strings.Join(stories.checks(), " AND ")
	company := through(condition{source: stories[0].source + ` WITH DISTINCT story` + where(check), params: stories.params()}, check, mention)
	company.source += ` WHERE n:Company`
	return company
}
