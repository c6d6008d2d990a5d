package kinds

import (
	"strings"

	"interlock/domain"
)

// Employment is one stint of a person at a company.
type Employment struct {
	Person  string `end:"from" of:"Person"`
	Company string `end:"to" of:"Company"`
	Key     string `is:"key"`
	Title   string `is:"text"`
	Stint
	Sourced
}

// Employments declares Employment. Neo4j's walks compare its derived days.
var Employments = declare[Employment](Kind{
	Name: "Employment", SQL: "employment", Table: "employments", Types: []Relationship{{Type: "WORKED_AT"}}, Path: "EMPLOYMENT",
	KeyFrom: []string{"person", "company", "title", "start"}, Detail: "end", Descending: "start", Shorthands: []*Field{ifVersion()},
	Derived: []*Field{
		datedDay("firstDay", func(dates domain.Period) domain.Day { return dates.From }),
		datedDay("lastDay", func(dates domain.Period) domain.Day { return dates.To }),
		keyOf("role", (*Employment).Role),
	},
})

func datedDay(name string, day func(domain.Period) domain.Day) *Field {
	return derived(name, "count", func(e *Employment) any {
		if dates, dated := e.Dated(); dated {
			return new(day(dates))
		}
		return nil
	}).onlyInNeo4j()
}

func (*Employment) kind() *Kind { return Employments }

// Bare reports whether the job says no more than that the person worked there.
func (e *Employment) Bare() bool { return e.Title == "" && e.Start == "" && e.End == "" }

// ImpliedJobKey begins the key of a job that addEmployer or a sync made.
func ImpliedJobKey(person, company string) string { return deriveKey(person, company) + "-" }

// Implied reports whether addEmployer or a sync made the job and it is still bare.
func (e *Employment) Implied() bool {
	return e.Bare() && strings.HasPrefix(e.Key, ImpliedJobKey(e.Person, e.Company))
}

// IsImplied is Implied for a record of any kind.
func IsImplied(record Record) bool {
	job, is := record.(*Employment)
	return is && job.Implied()
}

// Competition is one company's statement that another competes with it.
type Competition struct {
	Company    string `end:"from" of:"Company"`
	Competitor string `end:"to" of:"Company"`
	Sourced
}

// Competitions declares Competition.
var Competitions = declare[Competition](Kind{
	Name: "Competition", SQL: "competition", Table: "competitors", Types: []Relationship{{Type: "COMPETES_WITH"}}, Path: "COMPETITION",
})

func (*Competition) kind() *Kind { return Competitions }

// Investment is money that one company put into another.
type Investment struct {
	Investor string             `end:"from" of:"Company"`
	Company  string             `end:"to" of:"Company"`
	Key      string             `is:"key"`
	Amount   *float64           `is:"amount"`
	Date     domain.PartialDate `is:"date"`
	Sourced
}

// Investments declares Investment.
var Investments = declare[Investment](Kind{
	Name: "Investment", SQL: "investment", Table: "investments", Types: []Relationship{{Type: "INVESTED_IN"}}, Path: "INVESTMENT",
	KeyFrom: []string{"investor", "company", "date"}, Detail: "amount", Shorthands: []*Field{ifVersion()},
})

func (*Investment) kind() *Kind { return Investments }
