package server_test

import (
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// publicFields are those of a type that the read scope may see or, in an input, that write may set.
// Add one only if it can neither show nor test for contact details or ad IDs.
func publicFields(typeName string) []string {
	fields := public[typeName]
	// A record's own fields are classified where they are declared.
	if kind := kinds.Named(domain.Kind(strings.TrimSuffix(typeName, "Input"))); kind != nil {
		for _, field := range kind.Fields {
			if field.Scope == "" {
				fields += " " + field.Name
			}
		}
	}
	switch {
	case strings.HasSuffix(typeName, "Connection"):
		fields += " edges nodes pageInfo totalCount"
	case strings.HasSuffix(typeName, "Edge"):
		fields += " cursor node"
	}
	return strings.Fields(fields)
}

var public = map[string]string{
	"Query":             "node nodes company person minister story employment investment ownership post caller companies people ministers employments stories traits search matchCompanies matchPeople ask similarCompanies introductions path paths status identified storiesToReview interlocks revolvingDoor unknownNames duplicates changes datasets imports",
	"Subscription":      "changes",
	"Node":              "id key",
	"Entity":            "id key name aliases identifiers linking stories connectionsThroughStories history version claims datasets mergedKeys",
	"Company":           "id industries products formerProducts hashtags technologies employments employees interlocks competitors investments funding stories connectionsThroughStories similarCompanies introductions owners holdings ultimateOwners mergedKeys history version claims datasets",
	"Person":            "id employments employers colleagues stories connectionsThroughStories holdings minister mergedKeys history version claims datasets",
	"Minister":          "id stories connectionsThroughStories posts person mergedKeys history version claims datasets",
	"Story":             "id mentions ambiguousMentions suggestedMentions blockedMentions settledNames history version claims datasets",
	"Trait":             "id key name aliases companies",
	"Industry":          "id key name aliases companies",
	"Product":           "id key name aliases companies",
	"Hashtag":           "id key name aliases companies",
	"Technology":        "id key name aliases companies",
	"Identifier":        "scheme value",
	"Interlock":         "company other count overlap people",
	"Crossing":          "post employment gapDays",
	"UltimateOwner":     "owner share via",
	"ColleagueEdge":     "depth via",
	"CoMentionEdge":     "depth storyCount stories via",
	"MentionEdge":       "origin confidence cited spans",
	"TextSpan":          "field start end text sentence",
	"AmbiguousMention":  "span candidates crowded",
	"SuggestedMention":  "node confidence spans",
	"SettledName":       "text entity",
	"Duplicate":         "a b score reasons",
	"UnknownName":       "text storyCount stories candidates",
	"PathFilter":        "avoid sameTime jobs stories",
	"JobFilter":         "titles seniorities functions status asOf company",
	"MinisterFilter":    "name parties asOf",
	"SimilarCompany":    "company score similarTo sharedTraits sharedWords closeInMeaning",
	"Introduction":      "introducer contact kind daysTogether dated together via",
	"TimeTogether":      "company days",
	"Path":              "steps",
	"PathStep":          "from to kind employment investment ownership post spans confidence cited",
	"CompanyFilter":     "name domains countries industries products hashtags technologies headcount revenue founded employeeSkills mentionedIn keys cities about text competitorOf backedBy job all any not",
	"PersonFilter":      "name skills employers job mentionedIn",
	"StoryFilter":       "since until topics text mentions includeCited",
	"Range":             "min max",
	"CompanyOrder":      "field descending",
	"SearchHit":         "node score reasons",
	"CompanyMatchInput": "name domain country identifiers",
	"PersonMatchInput":  "name company identifiers",
	"PersonMatch":       "person candidates",
	"CompanyMatch":      "company candidates",
	"Answer":            "subject filter ignored interpreter companies orderBy personFilter people storyFilter stories similarTo",
	"Caller":            "scopes dataset",
	"Facet":             "trait count",
	"Status":            "store companies people ministers stories employments mentions pendingJobs failedJobs changeCursor",
	"CompanyInput":      "industries products formerProducts hashtags technologies competitors investments ifVersion",
	"PersonInput":       "addEmployer ifVersion",
	"MinisterInput":     "person ifVersion",
	"StoryInput":        "ifVersion",
	"EmploymentInput":   "ifVersion",
	"Employment":        "version claims seniorities functions",
	"Investment":        "version claims",
	"InvestmentInput":   "ifVersion",
	"Ownership":         "version claims",
	"OwnershipInput":    "ifVersion",
	"Post":              "version claims",
	"PostInput":         "ifVersion",
	"Claim":             "field values dataset key shown since", // claims leaves out what is guarded
	"Dataset":           "name rank url records lastImport",
	"Import":            "key dataset started finished created updated removed rejected undone",
	"Change":            "at kind type key about fields dataset", // fields leaves out what is guarded
	"FieldChange":       "field before after",
	"ChangeFilter":      "kinds types about",
	"IdentifierInput":   "scheme value",
	"PageInfo":          "hasNextPage hasPreviousPage startCursor endCursor",
	"CompanyResults":    "edges nodes pageInfo totalCount facets",
}
