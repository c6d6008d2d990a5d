package kinds

import (
	"cmp"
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
	Stamped
	Sourced
}

// Stories declares Story.
var Stories = declare[Story](Kind{
	Name: domain.KindStory, SQL: "story", Table: "stories", Descending: "published",
	Derived: []*Field{wordsOf((*Story).Words)}, Shorthands: []*Field{ifVersion()},
})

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
	// These are the linker's, like Spans. Credited says that the text names the company only as a
	// publisher, and Settled that it holds a name which a Settlement gives to the entity.
	Confidence float64 `is:"fraction" since:"5"`
	Credited   bool    `is:"boolean" since:"5"`
	Settled    bool    `is:"boolean" since:"5"`
	Sourced
}

// StoryLinks declares StoryLink.
var StoryLinks = declare[StoryLink](Kind{
	Name: "StoryLink", SQL: "story_link", Path: "MENTION",
	TypeFlag: "mentions", Aside: "cited",
	Types: []Relationship{{"MENTIONS", "", true}, {"BLOCKED", "", false}, {"CITES", domain.KindCompany, true}},
	Derived: []*Field{
		derived("mentions", "boolean", func(l *StoryLink) any { return l.Mentions() }),
		derived("cited", "boolean", func(l *StoryLink) any { return l.Cited() }).since(5),
	},
})

func (*StoryLink) kind() *Kind { return StoryLinks }

// Mentions reports whether the story counts as mentioning the entity.
func (l *StoryLink) Mentions() bool { return l.Verdict != domain.VerdictBlocked && !l.Empty() }

// Empty reports whether nothing is left to store.
func (l *StoryLink) Empty() bool { return len(l.Spans) == 0 && !l.Judged() }

// Judged reports whether an editor or a sync has said anything of the link.
func (l *StoryLink) Judged() bool { return l.Synced || l.Verdict != domain.VerdictNone }

// Origin is the strongest reason for a link that mentions.
func (l *StoryLink) Origin() domain.Origin {
	switch {
	case l.Verdict == domain.VerdictPinned, l.Settled:
		return domain.OriginEditor
	case l.Synced:
		return domain.OriginSync
	default:
		return domain.OriginText
	}
}

// unweighed stands for the confidence of a link from before format 5, until its story is linked again.
const unweighed = 0.75

// Certainty is the confidence of a link that mentions, whatever its origin.
func (l *StoryLink) Certainty() float64 {
	if l.Origin() != domain.OriginText {
		return 1
	}
	return cmp.Or(l.Confidence, unweighed)
}

// Cited reports whether the link is a mention only because the text credits a publisher.
func (l *StoryLink) Cited() bool {
	return l.Credited && l.Entity.Kind == domain.KindCompany && !l.Judged() && !l.Settled
}

// Settlement is an editor's word on whom a name in a story means. Without an Entity, it means none of its bearers.
type Settlement struct {
	Story string `end:"from" of:"Story"`
	// Name is as the editor wrote it, so that it survives a change in how names are compared.
	Name   string    `is:"text" use:"required"`
	Entity domain.ID `end:"to?" of:"Company Minister Person"`
	Key    string    `is:"key" use:"internal"`
	Sourced
}

// Settlements declares Settlement.
var Settlements = declare[Settlement](Kind{Name: "Settlement", SQL: "settlement", Table: "settlements", Types: []Relationship{{Type: "SETTLED"}}})

func (*Settlement) kind() *Kind { return Settlements }

// SettlementKey is the key for a story and the form in which a name is compared.
func SettlementKey(story, nameKey string) string { return deriveKey(story, nameKey) }
