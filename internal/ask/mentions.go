package ask

import (
	"math"
	"strings"
	"time"

	"interlock/domain"
)

// readStoryContents reads the names and words of "companies in stories about Boeing".
func (s sentence) readStoryContents(g *graph) {
	for i, p := range s {
		at := s.skip(i-1, -1, filler, with)
		gap := s[at+1 : i]
		if !s.at(at).isCue(mentioned) || !p.is(name, unknown, value) || p.readings[topics] != nil || !p.tokens[0].isWord() || s.at(i+1).is(unknown, value, name, head, or, and) ||
			!gap.says("about", "mentioning") && (!gap.has(with) || !p.is(name)) {
			continue
		}
		content := domain.StoryFilter{Text: p.asText()}
		if id, linked := g.mentionOf(p.entities); linked {
			content = domain.StoryFilter{Mentions: []string{id}}
		}
		p.require(topics, domain.CompanyFilter{MentionedIn: &content})
	}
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
		if filter.Topics == nil && filter.Mentions == nil && filter.Text == "" && stories != nil && stories.filter.MentionedIn.Since == nil && stories.filter.MentionedIn.Until == nil && sound {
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
			part := p.filter.MentionedIn
			filter.Topics, filter.Mentions = domain.Distinct(append(filter.Topics, part.Topics...)), append(filter.Mentions, part.Mentions...)
			filter.Text = strings.TrimSpace(filter.Text + " " + part.Text)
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
