package domain

import "time"

// Field is one part of an update. Unset, it keeps the stored value; set to the zero value, it clears it.
type Field[T any] struct {
	Value T
	Set   bool
}

// Set makes a Field that replaces the stored value.
func Set[T any](value T) Field[T] { return Field[T]{value, true} }

// Or returns the field's value if it is set, else the stored one.
func (f Field[T]) Or(stored T) T {
	if f.Set {
		return f.Value
	}
	return stored
}

// NamingInput is what every entity's update has.
type NamingInput struct {
	Key     string
	Name    Field[string]
	Aliases Field[[]string]
}

// CompanyInput creates or updates a company.
type CompanyInput struct {
	NamingInput
	Domain, Country, City, Description Field[string]
	Headcount, Founded                 Field[*int]
	Revenue                            Field[*float64]

	Industries, Products, FormerProducts, Hashtags, Technologies Field[[]string]

	Competitors Field[[]string]
	// Investments are those that the company made; their Investor is ignored.
	Investments Field[[]InvestmentInput]
}

// DroppedProducts says what becomes of a stored product that a new list leaves out.
type DroppedProducts string

// The policies, spelled as in the API.
const (
	ArchiveDropped DroppedProducts = "ARCHIVE"
	DeleteDropped  DroppedProducts = "DELETE"
	KeepDropped    DroppedProducts = "KEEP"
)

// InvestmentInput creates or updates an investment. An empty Key is derived.
type InvestmentInput struct {
	Key, Investor, Company string
	Amount                 Field[*float64]
	Date                   Field[PartialDate]
}

// PersonInput creates or updates a person.
type PersonInput struct {
	NamingInput
	Email, Phone  Field[string]
	Skills, Maids Field[[]string]
	// AddEmployer is a company's key, or "".
	AddEmployer string
}

// MinisterInput creates or updates a minister.
type MinisterInput struct {
	NamingInput
	Portfolio, Party Field[string]
}

// StoryInput creates or updates a story.
type StoryInput struct {
	Key              string
	Title, Body, URL Field[string]
	Published        Field[*time.Time]
	Topics           Field[[]string]
}

// EmploymentInput creates or updates a job. An empty Key is derived.
type EmploymentInput struct {
	Key, Person, Company string
	Title, Source        Field[string]
	Start, End           Field[PartialDate]
	Current              Field[*bool]
}

// MaidInput adds one mobile ad ID to a person's.
type MaidInput struct {
	Person, Maid string
}

// StoryLinkInput sets what an editor or a sync says about a story and an entity.
type StoryLinkInput struct {
	Story   string
	Entity  ID
	Verdict Field[Verdict]
	Synced  Field[bool]
}
