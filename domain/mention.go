package domain

import "slices"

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

// StoryLink holds what the text, a sync and an editor each say about one story
// and one entity, so that any of them can change without losing the others.
type StoryLink struct {
	Story   string
	Entity  ID
	Spans   []TextSpan
	Synced  bool
	Verdict Verdict
}

// Mentions reports whether the story counts as mentioning the entity.
func (l *StoryLink) Mentions() bool { return l.Verdict != VerdictBlocked && !l.Empty() }

// Empty reports whether nothing is left to store.
func (l *StoryLink) Empty() bool {
	return len(l.Spans) == 0 && !l.Synced && l.Verdict == VerdictNone
}

// Origin is the strongest reason for a link that mentions.
func (l *StoryLink) Origin() Origin {
	switch {
	case l.Verdict == VerdictPinned:
		return OriginEditor
	case l.Synced:
		return OriginSync
	default:
		return OriginText
	}
}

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

// Unsettled returns the ambiguities that still want an editor: a pinned
// candidate settles one, and a blocked candidate drops out of it. A Crowded one stays.
func Unsettled(ambiguities []Ambiguity, links []StoryLink) []Ambiguity {
	verdicts := make(map[ID]Verdict, len(links))
	for _, link := range links {
		verdicts[link.Entity] = link.Verdict
	}
	judged := func(verdict Verdict) func(ID) bool {
		return func(id ID) bool { return verdicts[id] == verdict }
	}
	var open []Ambiguity
	for _, ambiguity := range ambiguities {
		candidates := slices.DeleteFunc(slices.Clone(ambiguity.Candidates), judged(VerdictBlocked))
		if ambiguity.Crowded || len(candidates) > 0 && !slices.ContainsFunc(candidates, judged(VerdictPinned)) {
			open = append(open, Ambiguity{ambiguity.Span, candidates, ambiguity.Crowded})
		}
	}
	return open
}
