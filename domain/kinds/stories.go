package kinds

import (
	"slices"
	"time"

	"interlock/domain"
)

// Story is a news story.
type Story struct {
	Key   string `is:"key" use:"required"`
	Title string `is:"text"`
	Body  string `is:"longtext" use:"apart"`
	URL   string `is:"text" name:"url"`
	// Published is in UTC, whole microseconds, in the years 1 to 9999.
	Published *time.Time `is:"time"`
	Topics    []string   `is:"labels"`
}

// Stories declares Story.
var Stories = declare[Story](Kind{Name: domain.KindStory, SQL: "story", Table: "stories", Descending: "published"})

func (*Story) kind() *Kind { return Stories }

// ID implements domain.Node.
func (s *Story) ID() domain.ID { return domain.ID{Kind: domain.KindStory, Key: s.Key} }

// StoryLink holds what the text, a sync and an editor each say about one story
// and one entity, so that any of them can change without losing the others.
type StoryLink struct {
	Story   string            `end:"from" of:"Story"`
	Entity  domain.ID         `end:"to" of:"Company Minister Person"`
	Spans   []domain.TextSpan `is:"json"`
	Synced  bool              `is:"boolean"`
	Verdict domain.Verdict    `is:"text"`
}

// StoryLinks declares StoryLink.
var StoryLinks = declare[StoryLink](Kind{
	Name: "StoryLink", SQL: "story_link", Path: "MENTION",
	TypeFlag: "mentions", Types: []Relationship{{"MENTIONS", "", true}, {"BLOCKED", "", false}},
	Derived: []*Field{derived("mentions", "boolean", func(l *StoryLink) any { return l.Mentions() })},
})

func (*StoryLink) kind() *Kind { return StoryLinks }

// Mentions reports whether the story counts as mentioning the entity.
func (l *StoryLink) Mentions() bool { return l.Verdict != domain.VerdictBlocked && !l.Empty() }

// Empty reports whether nothing is left to store.
func (l *StoryLink) Empty() bool {
	return len(l.Spans) == 0 && !l.Synced && l.Verdict == domain.VerdictNone
}

// Origin is the strongest reason for a link that mentions.
func (l *StoryLink) Origin() domain.Origin {
	switch {
	case l.Verdict == domain.VerdictPinned:
		return domain.OriginEditor
	case l.Synced:
		return domain.OriginSync
	default:
		return domain.OriginText
	}
}

// StoryAmbiguities is all of a story's ambiguous names. Candidates may have been deleted since.
type StoryAmbiguities struct {
	Story       string             `end:"from" of:"Story"`
	Ambiguities []domain.Ambiguity `is:"json"`
}

// Ambiguities declares StoryAmbiguities.
var Ambiguities = declare[StoryAmbiguities](Kind{Name: "Ambiguities", SQL: "story_ambiguities"})

func (*StoryAmbiguities) kind() *Kind { return Ambiguities }

// Empty reports whether nothing is left to store.
func (a *StoryAmbiguities) Empty() bool { return len(a.Ambiguities) == 0 }

// Unsettled returns the ambiguities that still want an editor: a pinned
// candidate settles one, and a blocked candidate drops out of it. A Crowded one stays.
func Unsettled(ambiguities []domain.Ambiguity, links []*StoryLink) []domain.Ambiguity {
	verdicts := make(map[domain.ID]domain.Verdict, len(links))
	for _, link := range links {
		verdicts[link.Entity] = link.Verdict
	}
	judged := func(verdict domain.Verdict) func(domain.ID) bool {
		return func(id domain.ID) bool { return verdicts[id] == verdict }
	}
	var open []domain.Ambiguity
	for _, one := range ambiguities {
		one.Candidates = slices.DeleteFunc(slices.Clone(one.Candidates), judged(domain.VerdictBlocked))
		if one.Crowded || len(one.Candidates) > 0 && !slices.ContainsFunc(one.Candidates, judged(domain.VerdictPinned)) {
			open = append(open, one)
		}
	}
	return open
}
