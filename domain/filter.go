package domain

import (
	"reflect"
	"strings"
	"time"
)

// Each filter is the API's input of its name, and its JSON form is too. Every part must hold;
// within a list any value will do; an empty part sets no condition, and nor does a nil filter.
//
// Normalized spells a filter's values as they are stored, at every depth. An inner filter
// stays even if it is empty: it then asks for any story, or any job.

// CompanyFilter picks companies.
type CompanyFilter struct {
	Name           string          `json:"name,omitempty"`
	Keys           []string        `json:"keys,omitempty"`
	Domains        []string        `json:"domains,omitempty"`
	Countries      []string        `json:"countries,omitempty"`
	Cities         []string        `json:"cities,omitempty"`
	About          []string        `json:"about,omitempty"`
	Text           string          `json:"text,omitempty"`
	Industries     []string        `json:"industries,omitempty"`
	Products       []string        `json:"products,omitempty"`
	Hashtags       []string        `json:"hashtags,omitempty"`
	Technologies   []string        `json:"technologies,omitempty"`
	Headcount      *Range          `json:"headcount,omitempty"`
	Revenue        *Range          `json:"revenue,omitempty"`
	Founded        *Range          `json:"founded,omitempty"`
	CompetitorOf   []string        `json:"competitorOf,omitempty"`
	BackedBy       []string        `json:"backedBy,omitempty"`
	EmployeeEmail  string          `json:"employeeEmail,omitempty"`
	EmployeeSkills []string        `json:"employeeSkills,omitempty"`
	Job            *JobFilter      `json:"job,omitempty"`
	MentionedIn    *StoryFilter    `json:"mentionedIn,omitempty"`
	All            []CompanyFilter `json:"all,omitempty"`
	Any            []CompanyFilter `json:"any,omitempty"`
	Not            *CompanyFilter  `json:"not,omitempty"`
}

// Normalized gives a copy that shares no list with f.
func (f *CompanyFilter) Normalized() CompanyFilter {
	if f == nil {
		return CompanyFilter{}
	}
	normalized := func(inner CompanyFilter) CompanyFilter { return inner.Normalized() }
	return CompanyFilter{
		Name:           CollapseSpace(f.Name),
		Keys:           Distinct(f.Keys),
		Domains:        Map(f.Domains, orAsGiven(ParseDomain)),
		Countries:      Map(f.Countries, orAsGiven(ParseCountry)),
		Cities:         Distinct(f.Cities),
		About:          Distinct(f.About),
		Text:           CollapseSpace(f.Text),
		Industries:     wantedKeys(f.Industries),
		Products:       wantedKeys(f.Products),
		Hashtags:       wantedKeys(f.Hashtags),
		Technologies:   wantedKeys(f.Technologies),
		Headcount:      f.Headcount.orNil(),
		Revenue:        f.Revenue.orNil(),
		Founded:        f.Founded.orNil(),
		CompetitorOf:   Distinct(f.CompetitorOf),
		BackedBy:       Distinct(f.BackedBy),
		EmployeeEmail:  EmailKey(f.EmployeeEmail),
		EmployeeSkills: wantedKeys(f.EmployeeSkills),
		Job:            ifGiven(f.Job, (*JobFilter).Normalized),
		MentionedIn:    ifGiven(f.MentionedIn, (*StoryFilter).Normalized),
		All:            Map(f.All, normalized),
		Any:            Map(f.Any, normalized),
		Not:            excluded(f.Not),
	}
}

// excluded drops a filter whose lists are all empty: to be none of no accounts is no condition.
func excluded(given *CompanyFilter) *CompanyFilter {
	normal := ifGiven(given, (*CompanyFilter).Normalized)
	if given != nil && reflect.ValueOf(*normal).IsZero() && !reflect.ValueOf(*given).IsZero() {
		return nil
	}
	return normal
}

func ifGiven[T any](inner *T, normalized func(*T) T) *T {
	if inner == nil {
		return nil
	}
	return new(normalized(inner))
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

// PersonFilter picks people.
type PersonFilter struct {
	Name        string       `json:"name,omitempty"`
	Email       string       `json:"email,omitempty"`
	Skills      []string     `json:"skills,omitempty"`
	Employers   []string     `json:"employers,omitempty"`
	Job         *JobFilter   `json:"job,omitempty"`
	MentionedIn *StoryFilter `json:"mentionedIn,omitempty"`
}

// Normalized gives a copy that shares no list with f.
func (f *PersonFilter) Normalized() PersonFilter {
	if f == nil {
		return PersonFilter{}
	}
	return PersonFilter{
		CollapseSpace(f.Name), EmailKey(f.Email), wantedKeys(f.Skills), Distinct(f.Employers),
		ifGiven(f.Job, (*JobFilter).Normalized), ifGiven(f.MentionedIn, (*StoryFilter).Normalized),
	}
}

// JobFilter picks jobs.
type JobFilter struct {
	Titles      []string       `json:"titles,omitempty"`
	Seniorities []Seniority    `json:"seniorities,omitempty"`
	Functions   []JobFunction  `json:"functions,omitempty"`
	Status      []JobStatus    `json:"status,omitempty"`
	AsOf        *PartialDate   `json:"asOf,omitempty"`
	Company     *CompanyFilter `json:"company,omitempty"`
}

// Normalized gives a copy that shares no list with f.
func (f *JobFilter) Normalized() JobFilter {
	if f == nil {
		return JobFilter{}
	}
	return JobFilter{
		Distinct(f.Titles), Distinct(f.Seniorities), Distinct(f.Functions), Distinct(f.Status), f.AsOf,
		ifGiven(f.Company, (*CompanyFilter).Normalized),
	}
}

// MinisterFilter picks ministers.
type MinisterFilter struct {
	Name    string       `json:"name,omitempty"`
	Parties []string     `json:"parties,omitempty"`
	AsOf    *PartialDate `json:"asOf,omitempty"`
}

// Normalized gives a copy that shares no list with f.
func (f *MinisterFilter) Normalized() MinisterFilter {
	if f == nil {
		return MinisterFilter{}
	}
	return MinisterFilter{CollapseSpace(f.Name), Distinct(f.Parties), f.AsOf}
}

// StoryFilter picks stories. An undated story passes neither Since nor Until.
type StoryFilter struct {
	// Since is included.
	Since *time.Time `json:"since,omitempty"`
	// Until is excluded.
	Until  *time.Time `json:"until,omitempty"`
	Topics []string   `json:"topics,omitempty"`
	Text   string     `json:"text,omitempty"`
	// Mentions are the ids of entities, every one of which a story must mention.
	Mentions []string `json:"mentions,omitempty"`
	// IncludeCited lets walks and paths follow the links that only credit a publisher. Lists always have them.
	IncludeCited bool `json:"includeCited,omitempty"`
}

// PassesAll reports whether the filter sets no condition on a story.
func (f *StoryFilter) PassesAll() bool {
	return f.Since == nil && f.Until == nil && len(f.Topics) == 0 && f.Text == "" && len(f.Mentions) == 0
}

// PathFilter is the API's input of that name.
type PathFilter struct {
	// Avoid has ids, as the caller wrote them.
	Avoid    []string
	SameTime bool
	Jobs     *JobFilter
	Stories  *StoryFilter
}

// Normalized gives a copy that shares no list with f.
func (f *StoryFilter) Normalized() StoryFilter {
	if f == nil {
		return StoryFilter{}
	}
	return StoryFilter{f.Since, f.Until, wantedKeys(f.Topics), CollapseSpace(f.Text), Distinct(f.Mentions), f.IncludeCited}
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
