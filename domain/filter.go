package domain

import (
	"strings"
	"time"
)

// CompanyFilter is the API's input of that name, and its JSON form is too.
// Every part must hold; within a list any value will do; an empty part sets no condition.
type CompanyFilter struct {
	Name           string       `json:"name,omitempty"`
	Domains        []string     `json:"domains,omitempty"`
	Countries      []string     `json:"countries,omitempty"`
	Industries     []string     `json:"industries,omitempty"`
	Products       []string     `json:"products,omitempty"`
	Hashtags       []string     `json:"hashtags,omitempty"`
	Technologies   []string     `json:"technologies,omitempty"`
	Headcount      *Range       `json:"headcount,omitempty"`
	Revenue        *Range       `json:"revenue,omitempty"`
	Founded        *Range       `json:"founded,omitempty"`
	EmployeeEmail  string       `json:"employeeEmail,omitempty"`
	EmployeeSkills []string     `json:"employeeSkills,omitempty"`
	MentionedIn    *StoryFilter `json:"mentionedIn,omitempty"`
}

// Normalized spells the filter's values as they are stored. A nil filter sets no condition.
// An empty MentionedIn stays: it asks for a mention in any story.
func (f *CompanyFilter) Normalized() CompanyFilter {
	if f == nil {
		return CompanyFilter{}
	}
	normal := CompanyFilter{
		Name:           CollapseSpace(f.Name),
		Domains:        Map(f.Domains, orAsGiven(ParseDomain)),
		Countries:      Map(f.Countries, orAsGiven(ParseCountry)),
		Industries:     wantedKeys(f.Industries),
		Products:       wantedKeys(f.Products),
		Hashtags:       wantedKeys(f.Hashtags),
		Technologies:   wantedKeys(f.Technologies),
		Headcount:      f.Headcount.orNil(),
		Revenue:        f.Revenue.orNil(),
		Founded:        f.Founded.orNil(),
		EmployeeEmail:  EmailKey(f.EmployeeEmail),
		EmployeeSkills: wantedKeys(f.EmployeeSkills),
	}
	if f.MentionedIn != nil {
		normal.MentionedIn = new(f.MentionedIn.Normalized())
	}
	return normal
}

// wantedKeys gives the keys of the names, and of the same without invisible characters, which a key may or may not have.
func wantedKeys(names []string) []string {
	keys := TraitKeys(names)
	for _, name := range names {
		if visible := Visible(name); visible != name {
			keys = append(keys, TraitKey(visible))
		}
	}
	return keys
}

// orAsGiven keeps a value that cannot be parsed, so that it matches nothing.
func orAsGiven(parse func(string) (string, error)) func(string) string {
	return func(text string) string {
		if parsed, err := parse(text); err == nil {
			return parsed
		}
		return strings.TrimSpace(text)
	}
}

// PersonFilter is the API's input of that name.
type PersonFilter struct {
	Name      string   `json:"name,omitempty"`
	Email     string   `json:"email,omitempty"`
	Skills    []string `json:"skills,omitempty"`
	Employers []string `json:"employers,omitempty"`
}

// Normalized spells the filter's values as they are stored. A nil filter sets no condition.
func (f *PersonFilter) Normalized() PersonFilter {
	if f == nil {
		return PersonFilter{}
	}
	return PersonFilter{CollapseSpace(f.Name), EmailKey(f.Email), wantedKeys(f.Skills), Distinct(f.Employers)}
}

// JobFilter is the API's input of that name.
type JobFilter struct {
	Status  []JobStatus
	AsOf    *PartialDate
	Company *CompanyFilter
}

// StoryFilter is the API's input of that name. An undated story passes neither Since nor Until.
type StoryFilter struct {
	// Since is included.
	Since *time.Time `json:"since,omitempty"`
	// Until is excluded.
	Until  *time.Time `json:"until,omitempty"`
	Topics []string   `json:"topics,omitempty"`
	// IncludeCited lets walks and paths follow the links that only credit a publisher. Lists always have them.
	IncludeCited bool `json:"includeCited,omitempty"`
}

// PassesAll reports whether the filter sets no condition on a story.
func (f *StoryFilter) PassesAll() bool { return f.Since == nil && f.Until == nil && len(f.Topics) == 0 }

// PathFilter is the API's input of that name.
type PathFilter struct {
	Stories *StoryFilter
}

// Normalized spells the filter's values as they are stored. A nil filter sets no condition.
func (f *StoryFilter) Normalized() StoryFilter {
	if f == nil {
		return StoryFilter{}
	}
	return StoryFilter{f.Since, f.Until, wantedKeys(f.Topics), f.IncludeCited}
}

// Range includes both ends. An unknown value is in no range.
type Range struct {
	Min *float64 `json:"min,omitempty"`
	Max *float64 `json:"max,omitempty"`
}

func (r *Range) orNil() *Range {
	if r == nil || (r.Min == nil && r.Max == nil) {
		return nil
	}
	return r
}

// CompanyOrderField is what companies are ordered by.
type CompanyOrderField string

// The orders, spelled as in the API, which has no name for the default.
const (
	OrderByKey       CompanyOrderField = ""
	OrderByName      CompanyOrderField = "NAME"
	OrderByHeadcount CompanyOrderField = "HEADCOUNT"
	OrderByRevenue   CompanyOrderField = "REVENUE"
	OrderByFounded   CompanyOrderField = "FOUNDED"
)

// CompanyOrder puts unknown values last either way; ties go by ascending key.
type CompanyOrder struct {
	Field      CompanyOrderField `json:"field"`
	Descending bool              `json:"descending"`
}
