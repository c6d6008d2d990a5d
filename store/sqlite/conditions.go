package sqlite

import (
	"context"
	"fmt"
	"math"

	"interlock/domain"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// condition is one part of a filter, in the forms that a plan may need.
type condition struct {
	// source selects, through an index, the ids of the nodes that pass; some more than once.
	source string
	// test is true if the node n passes.
	test string
	// lookup is set if the source can also be read in key order.
	lookup *lookup
}

// lookup finds the nodes that have any of some values, in an index on the value and the node's key.
type lookup struct {
	// values selects the column "value".
	values string
	// table is called l. Its rows must satisfy where, if that is set.
	table, value, id, key, where string
}

// matching is a WHERE clause for the rows with the value v.
func (l lookup) matching() string { return " WHERE l." + l.value + " = v.value" + l.where }

func (l lookup) condition() condition {
	test := "EXISTS (SELECT 1 FROM " + l.table + " l WHERE l." + l.id + " = n.id AND +l." + l.value + " IN " + l.values + l.where + ")"
	if l.id == "id" {
		test = "+n." + l.value + " IN " + l.values
	}
	return condition{"SELECT l." + l.id + " FROM " + l.values + " v CROSS JOIN " + l.table + " l" + l.matching(), test, &l}
}

// selection is the nodes of a table that pass all conditions, which come likeliest to be selective first.
type selection struct {
	table      string
	conditions []condition
	args       params
}

func (s *selection) add(c condition) { s.conditions = append(s.conditions, c) }

func (s *selection) values(items []string) string {
	return valuesOf(s.args.bind(list(domain.Distinct(items))))
}

// few adds a condition whose source is small enough to serve as its test.
func (s *selection) few(source string) {
	s.add(condition{source: source, test: "+n.id IN (" + source + ")"})
}

func (s *selection) among(keys []string) {
	if keys != nil {
		values := s.values(keys)
		s.add(condition{source: "SELECT l.id FROM " + values + " v CROSS JOIN " + s.table + " l ON l.key = v.value", test: "+n.key IN " + values})
	}
}

func (s *selection) oneOf(column string, values []string) {
	if len(values) > 0 {
		s.add(lookup{values: s.values(values), table: s.table, value: column, id: "id", key: "key"}.condition())
	}
}

func (s *selection) within(column string, bounds *domain.Range) {
	if bounds == nil {
		return
	}
	least, most := -math.MaxFloat64, math.MaxFloat64
	if bounds.Min != nil {
		least = *bounds.Min
	}
	if bounds.Max != nil {
		most = min(most, *bounds.Max)
	}
	between := column + "_up BETWEEN " + s.args.bind(least) + " AND " + s.args.bind(most)
	s.add(condition{source: "SELECT id FROM company WHERE " + between, test: "n." + between})
}

func (s *selection) withTrait(kind domain.Kind, keys []string) {
	if len(keys) > 0 {
		ids := "(SELECT id AS value FROM trait WHERE kind = '" + string(kind) + "' AND key IN " + s.values(keys) + ")"
		s.add(lookup{ids, "company_trait", "trait", "company", "company_key", " AND l.former = 0"}.condition())
	}
}

func (s *selection) withSkilledEmployee(skills []string, today domain.Day) {
	if len(skills) == 0 {
		return
	}
	values, current := s.values(skills), isCurrent(&s.args, today)
	s.add(condition{
		source: "SELECT l.company FROM person_skill s CROSS JOIN employment l ON l.person = s.person WHERE s.skill IN " + values + current,
		test: "EXISTS (SELECT 1 FROM employment l CROSS JOIN person_skill s ON s.person = l.person WHERE l.company = n.id AND +s.skill IN " +
			values + current + ")",
	})
}

// mentionedIn relies on a company's ref being its id.
func (s *selection) mentionedIn(filter *domain.StoryFilter) {
	if filter == nil {
		return
	}
	scope := bindStoryScope(&s.args, *filter, nil)
	s.add(condition{
		source: fmt.Sprintf("SELECT m.entity FROM (%s) s CROSS JOIN story_link m ON m.story = s.story WHERE m.entity < %d AND m.mentions",
			scope.ids(), adjacency.Minister.Ref(0)),
		test: "EXISTS (SELECT 1" + scope.mentioning("n.id") + scope.inPeriod() + ")",
	})
}

func selectCompanies(ctx context.Context, scope store.CompanyScope) *selection {
	s, filter := &selection{table: companies.table}, scope.Filter
	if filter.EmployeeEmail != "" {
		s.few("SELECT l.company FROM person p CROSS JOIN employment l ON l.person = p.id WHERE p.email_key = " + s.args.bind(filter.EmployeeEmail))
	}
	s.oneOf("domain", filter.Domains)
	s.among(scope.Among)
	for _, kind := range []domain.Kind{domain.KindProduct, domain.KindHashtag, domain.KindTechnology, domain.KindIndustry} {
		s.withTrait(kind, filter.Traits(kind))
	}
	s.oneOf("country", filter.Countries)
	s.within("headcount", filter.Headcount)
	s.within("revenue", filter.Revenue)
	s.within("founded", filter.Founded)
	s.mentionedIn(filter.MentionedIn)
	s.withSkilledEmployee(filter.EmployeeSkills, domain.Today(ctx))
	return s
}

func selectPeople(ctx context.Context, scope store.PersonScope) *selection {
	s, filter := &selection{table: people.table}, scope.Filter
	if filter.Email != "" {
		s.few("SELECT id FROM person WHERE email_key = " + s.args.bind(filter.Email))
	}
	s.among(scope.Among)
	if len(filter.Employers) > 0 {
		ids := "(SELECT id AS value FROM company WHERE key IN " + s.values(filter.Employers) + ")"
		s.add(lookup{ids, "employment", "company", "person", "person_key", isCurrent(&s.args, domain.Today(ctx))}.condition())
	}
	if len(filter.Skills) > 0 {
		s.add(lookup{s.values(filter.Skills), "person_skill", "skill", "person", "person_key", ""}.condition())
	}
	return s
}
