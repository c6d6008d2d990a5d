package server_test

import "strings"

// publicFields are those of a type that the read scope may see or, in an input, that write may set.
// Add one only if it can neither show nor test for contact details or ad IDs.
func publicFields(typeName string) []string {
	fields := public[typeName]
	switch {
	case strings.HasSuffix(typeName, "Connection"):
		fields += " edges nodes pageInfo totalCount"
	case strings.HasSuffix(typeName, "Edge"):
		fields += " cursor node"
	}
	return strings.Fields(fields)
}

var public = map[string]string{
	"Query":             "node nodes company person minister story companies people ministers stories traits search matchCompanies ask similarCompanies introductions path status",
	"Node":              "id key",
	"Entity":            "id key name aliases stories connectionsThroughStories",
	"Company":           "id key name aliases domain country city description headcount revenue founded industries products formerProducts hashtags technologies employments employees competitors investments funding stories connectionsThroughStories similarCompanies",
	"Person":            "id key name aliases skills employments employers colleagues stories connectionsThroughStories",
	"Minister":          "id key name aliases portfolio party stories connectionsThroughStories",
	"Story":             "id key title body url published topics mentions ambiguousMentions blockedMentions",
	"Trait":             "id key name companies",
	"Industry":          "id key name companies",
	"Product":           "id key name companies",
	"Hashtag":           "id key name companies",
	"Technology":        "id key name companies",
	"Employment":        "key person company title start end current source",
	"Investment":        "key investor company amount date",
	"ColleagueEdge":     "depth via",
	"CoMentionEdge":     "depth storyCount stories via",
	"MentionEdge":       "origin spans",
	"TextSpan":          "field start end text",
	"AmbiguousMention":  "span candidates crowded",
	"SimilarCompany":    "company score similarTo sharedTraits",
	"Introduction":      "introducer contact kind daysTogether via",
	"Path":              "steps",
	"PathStep":          "from to kind employment",
	"CompanyFilter":     "name domains countries industries products hashtags technologies headcount revenue founded employeeSkills mentionedIn",
	"PersonFilter":      "name skills employers",
	"StoryFilter":       "since until topics",
	"Range":             "min max",
	"CompanyOrder":      "field descending",
	"SearchHit":         "node score",
	"CompanyMatchInput": "name domain country",
	"CompanyMatch":      "company candidates",
	"Answer":            "filter ignored interpreter companies",
	"Facet":             "trait count",
	"Status":            "store companies people ministers stories employments mentions pendingJobs failedJobs",
	"CompanyInput":      "key name aliases domain country city description headcount revenue founded industries products hashtags technologies competitors investments",
	"InvestmentInput":   "key company amount date",
	"PersonInput":       "key name aliases skills addEmployer",
	"MinisterInput":     "key name aliases portfolio party",
	"StoryInput":        "key title body url published topics",
	"EmploymentInput":   "key person company title start end current source",
	"PageInfo":          "hasNextPage hasPreviousPage startCursor endCursor",
	"CompanyResults":    "edges nodes pageInfo totalCount facets",
}
