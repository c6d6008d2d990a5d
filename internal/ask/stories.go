package ask

import (
	"math"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
)

// seeksStories reports whether stories are named before any companies or people: "news about Boeing", "Boeing news".
func (s sentence) seeksStories() bool {
	at := slices.IndexFunc(s, func(p *phrase) bool {
		return p.isCue(mentioned) && (p.says("news", "story", "stories", "scoop", "scoops", "article", "articles", "headlines", "coverage", "press", "reports", "mentions") ||
			p.lastWord() == "happened")
	})
	if at < 0 || s.at(at+1).is(head) || s.follows(at, "in") || s[:at].says("who", "whos") {
		return false
	}
	return !slices.ContainsFunc(s[:at], func(p *phrase) bool {
		return p.is(head) && p.readings[topics] == nil || p.is(with) || p.namesPeople() || p.says("has", "have", "had") || p.isCue(mentioned) || p.is(negator)
	})
}

// storyRequest reads a question for stories. Words that are no name, topic or time must be in the text.
func (s sentence) storyRequest(g *graph) domain.StoryFilter {
	var filter domain.StoryFilter
	s.ignoreInStories()
	var text []string
	days := unbounded
	for i, p := range s {
		switch {
		case p.ignored, p.is(filler, comma, and, or, stop, with), p.isCue(mentioned):
		case p.holds(published):
			if p.span.kind != vague {
				days = days.and(p.bounds)
			}
		case p.readings[topics] != nil && !p.is(name) && (filter.Topics == nil || s.before(i, filler, cue).is(or, and, comma)):
			filter.Topics = append(filter.Topics, p.readings[topics]...)
			p.become(filler)
		case p.is(head, period, comparator), !p.tokens[0].isWord():
			p.ignored = true
		default:
			if id, linked := g.mentionOf(p.entities); linked {
				filter.Mentions = append(filter.Mentions, id)
			} else {
				text = append(text, p.asText())
			}
			p.become(filler)
		}
	}
	if days.min > days.max {
		s.ignoreConditions(published)
		days = unbounded
	}
	filter.Text, filter.Since, filter.Until = strings.Join(text, " "), dayStart(days.min), dayStart(days.max+1)
	return filter
}

// ignoreInStories sets aside what a filter on stories cannot say: not, a kind of company, and "or" but between topics.
func (s sentence) ignoreInStories() {
	isContent := func(p *phrase) bool {
		return !p.is(filler, comma, and, or, stop, with, comparator) && !p.isCue(mentioned)
	}
	reach := func(i, step int) int {
		for i = s.skip(i+step, step, filler, comma, or); isContent(s.at(i)) && !s.at(i).holds(published); {
			if next := s.skip(i+step, step, comma, or); isContent(s.at(next)) && !s.at(next).holds(published) {
				i = next
			} else {
				break
			}
		}
		return max(0, min(i, len(s)-1))
	}
	for i, p := range s {
		switch {
		case p.is(negator):
			s[i : reach(i, 1)+1].ignore()
		case p.is(or) && (s.before(i, filler).readings[topics] == nil || s.after(i, filler, cue).readings[topics] == nil):
			s[reach(i, -1) : reach(i, 1)+1].ignore()
		case p.is(head) && p.readings[topics] == nil && isContent(s.at(i-1)):
			s[reach(i, -1) : i+1].ignore()
		}
	}
	// "Recent" bounds the stories only where no other time does. "Latest" is just their order.
	if at := s.index(published); at >= 0 && s[at].span.kind == vague && s[at+1:].index(published) < 0 && !s[at].says("latest") {
		s[at].span.kind = 0
	}
}

// mentionOf gives the id under which stories mention a name. Where none or several have it, the text finds more than a link would.
func (g *graph) mentionOf(entities []kinds.Entity) (string, bool) {
	if len(entities) > maxResemblers {
		return "", false
	}
	mentioned := slices.DeleteFunc(slices.Clone(entities), func(entity kinds.Entity) bool { return !g.isMentioned(entity) })
	if len(keysOf(mentioned)) != 1 {
		return "", false
	}
	return mentioned[0].ID().String(), true
}

func (p *phrase) asText() string {
	text := strings.ReplaceAll(withoutPossessive(p.tokens), `"`, "")
	if len(p.tokens) > 1 && (p.is(name) || p.holds(places, companyName)) {
		return `"` + text + `"`
	}
	return text
}

// readMentions makes one condition of the words about a story that a company is in: "in the news for layoffs last year".
func (s sentence) readMentions() {
	var stories *phrase
	for i, p := range s {
		if !p.is(condition) || !p.field.isAboutStories() {
			continue
		}
		last := i
		for next := s.nextOfStory(i, last); next > 0; next = s.nextOfStory(i, last) {
			last = next
		}
		if s[i:last+1].index(topics, mentioned) < 0 && stories == nil {
			continue
		}
		filter, sound := s[i : last+1].storyFilter()
		fused := s.fuse(i, last, newCondition(mentioned, domain.CompanyFilter{MentionedIn: &filter}))
		fused.ignored = !sound
		if filter.Topics == nil && stories != nil && stories.filter.MentionedIn.Since == nil && stories.filter.MentionedIn.Until == nil && sound {
			stories.filter.MentionedIn.Since, stories.filter.MentionedIn.Until = filter.Since, filter.Until
			fused.become(filler)
		} else {
			stories = fused
		}
	}
	s.ignoreConditions(published, held)
}

// nextOfStory is the place of the next phrase about the story that runs from first to last, or 0.
func (s sentence) nextOfStory(first, last int) int {
	next := s.skip(last+1, 1, filler, cue, comma, and, or, with)
	if p := s.at(next); !p.is(condition) || !p.field.isAboutStories() || s[first:next].has(or) && p.field == published && s[last].field == published {
		return 0
	}
	return next
}

// storyFilter is not sound if no time fits all the phrases. A vague time gives way to a precise one.
func (s sentence) storyFilter() (filter domain.StoryFilter, sound bool) {
	precise, vaguely := unbounded, unbounded
	for _, p := range s {
		switch {
		case p.holds(topics):
			filter.Topics = domain.Distinct(append(filter.Topics, p.filter.MentionedIn.Topics...))
		case p.holds(published) && p.span.kind == vague:
			vaguely = p.bounds
		case p.holds(published):
			precise = precise.and(p.bounds)
		}
	}
	if precise == unbounded {
		precise = vaguely
	}
	filter.Since, filter.Until = dayStart(precise.min), dayStart(precise.max+1)
	return filter, precise.min <= precise.max
}

func dayStart(day float64) *time.Time {
	if math.IsInf(day, 0) {
		return nil
	}
	return new(time.Unix(0, 0).UTC().AddDate(0, 0, int(day)))
}
