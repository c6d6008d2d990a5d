package store

import "interlock/domain"

// Changes is everything that one write does. Records are whole: each replaces
// the stored one with its key. No record appears twice, or both to put and to
// remove. Removing what is not stored is no error, and a link, Maids, Terms or
// Ambiguities entry whose node is neither stored nor put here is dropped.
type Changes struct {
	// Putting a node leaves its links, Maids, Terms and Ambiguities alone.
	Companies []*domain.Company
	People    []*domain.Person
	Ministers []*domain.Minister
	Stories   []*domain.Article
	// RemoveNodes deletes entities and stories with all their links, terms, ad IDs and vectors.
	RemoveNodes []domain.ID

	// Maids replaces each person's list. A replaced ID leaves every index.
	Maids []PersonMaids

	// A trait lives as long as it has a link, a former one included, and keeps
	// the name of the link that created it: the earliest in this list.
	TraitLinks       []domain.TraitLink
	RemoveTraitLinks []domain.TraitLink

	// A job or an investment that is put again with other ends moves there.
	Employments       []*domain.Employment
	RemoveEmployments []string
	Investments       []*domain.Investment
	RemoveInvestments []string

	Competitions       []domain.Competition
	RemoveCompetitions []domain.Competition

	// StoryLinks removes those that are Empty.
	StoryLinks  []domain.StoryLink
	Ambiguities []StoryAmbiguities
	Terms       []Terms

	// Enqueue creates each task with Revision 1. For a stored one it raises Revision,
	// sets Due, resets Attempts and Failed, and keeps the lease. It is applied after Tasks and RemoveTasks.
	Enqueue     []Work
	Tasks       []Task
	RemoveTasks []TaskID

	// Suppressions, stored before or not, mark the write as an erasure: the
	// embedded store then owes a scrub of its files.
	Suppressions       []domain.Suppression
	RemoveSuppressions []domain.Suppression

	APIKeys  []domain.APIKey
	Settings map[string]string
}

// PersonMaids is all of a person's mobile ad IDs, parsed and in order.
type PersonMaids struct {
	Person string
	Maids  []string
}

// StoryAmbiguities is all of a story's ambiguous names.
type StoryAmbiguities struct {
	Story       string
	Ambiguities []domain.Ambiguity
}
