package domain

// StoryField is the part of a story that a span points into.
type StoryField string

// The fields, spelled as in the API.
const (
	FieldTitle StoryField = "TITLE"
	FieldBody  StoryField = "BODY"
)

// TextSpan is a place in a story, in code points from 0, End excluded.
// Its JSON form is part of both stores' formats.
type TextSpan struct {
	Field StoryField `json:"field"`
	Start int        `json:"start"`
	End   int        `json:"end"`
	Text  string     `json:"text"`
}

// Verdict is an editor's word on a mention; "" when there is none.
type Verdict string

// The verdicts.
const (
	VerdictNone    Verdict = ""
	VerdictPinned  Verdict = "PINNED"
	VerdictBlocked Verdict = "BLOCKED"
)

// Origin is the strongest reason for a mention.
type Origin string

// The origins, spelled as in the API.
const (
	OriginEditor Origin = "EDITOR"
	OriginSync   Origin = "SYNC"
	OriginText   Origin = "TEXT"
)

// Ambiguity is a name in a story that fits several entities equally.
// Its JSON form is part of both stores' formats.
type Ambiguity struct {
	Span TextSpan `json:"span"`
	// Candidates are in id order.
	Candidates []ID `json:"candidates"`
	// Crowded says that more than MaxCandidates fit, and so none is listed.
	Crowded bool `json:"crowded,omitempty"`
}

// MaxCandidates is the most that an Ambiguity lists. Without it, stories would grow with their names' bearers.
const MaxCandidates = 100

// Suggestion is a link too doubtful to make. Its JSON form is part of both stores' formats.
type Suggestion struct {
	Entity     ID         `json:"entity"`
	Confidence float64    `json:"confidence"`
	Spans      []TextSpan `json:"spans"`
}

// Linking is how far a text's naming of an entity is trusted; "" when the linker decides.
type Linking string

// The degrees of trust.
const (
	LinkingAutomatic    Linking = ""
	LinkingWithEvidence Linking = "WITH_EVIDENCE"
	LinkingNever        Linking = "NEVER"
)
