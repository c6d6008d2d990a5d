package ask

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// seeksStories reports whether stories are named before any companies or people: "news about Boeing", "Boeing news".
func (s sentence) seeksStories() bool {
	at := slices.IndexFunc(s, func(p *phrase) bool {
		return p.isCue(mentioned) && (p.says("news", "story", "stories", "scoop", "scoops", "article", "articles", "headlines", "coverage", "press", "reports", "mentions") ||
			p.lastWord() == "happened" || p.lastWord() == "about" && s[:slices.Index(s, p)].says("what", "whats"))
	})
	if at < 0 || s.at(at+1).is(head) || s.follows(at, "in") && !s.before(at, filler).is(name) || s[:at].says("who", "whos") {
		return false
	}
	return !slices.ContainsFunc(s[:at], func(p *phrase) bool {
		return p.is(head) && p.readings[topics] == nil || p.is(with, negator, relation) || p.namesPeople() || p.isCue(mentioned) ||
			p.says("has", "have", "had") && !s[:at].says("been") || p.is(title) && s.follows(at, "in")
	})
}

// storyRequest reads a question for stories. Words that are no name, topic or time must be in the text.
func (s sentence) storyRequest(g *graph) domain.StoryFilter {
	var filter domain.StoryFilter
	s.ignoreOpinions()
	s.ignoreInStories()
	s.fuseProperNames()
	var text []string
	days := unbounded
	for i, p := range s {
		switch {
		case p.ignored, p.is(absorbed, filler, comma, and, or, stop, with), p.isCue(mentioned):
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

var opinions = domain.SetOf(strings.Fields(`negative positive bad good great best worst critical favourable favorable unfavourable unfavorable adverse damaging
	damning hostile harsh glowing flattering unflattering embarrassing controversial scandalous interesting important significant notable noteworthy relevant useful
	surprising shocking worrying exciting funny popular major big biggest main key top breaking detailed most more very really`))

// ignoreOpinions sets aside what judges the stories, as in "bad press" and "stories critical of Acme". The "bad" of "news about bad loans" is their subject.
func (s sentence) ignoreOpinions() {
	noun := slices.IndexFunc(s, func(p *phrase) bool { return p.isCue(mentioned) })
	isOpinion := func(p *phrase) bool { return opinions[p.lastWord()] && (len(p.tokens) == 1 || p.is(ranker)) }
	for i, p := range s {
		before, after := s.at(i-1), s.at(i+1)
		beginsName := s.isProperName(i) && !after.isCue(mentioned)
		if isOpinion(p) && !beginsName && (i < noun || i == noun+1 || before.says("is", "are", "was", "were") || before.ignored && isOpinion(before) || after.says("of")) {
			p.ignored = true
		}
	}
}

// fuseProperNames makes "Northern Rock" one phrase, which a story must have as it stands.
func (s sentence) fuseProperNames() {
	isPart := func(p *phrase) bool {
		return !p.ignored && p.is(unknown, unsayable, value, title, cue, name) && !p.isCue(mentioned) && p.tokens[0].isCapitalised() && (!p.is(name) || len(p.tokens) == 1)
	}
	for i := 1; i < len(s); i++ {
		last := i
		for isPart(s[i]) && isPart(s.at(last+1)) {
			last++
		}
		if last > i {
			s.fuse(i, last, phrase{})
		}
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
	if len(p.tokens) > 1 && (p.is(name) || p.holds(places, companyName) || isCapitalised(p.tokens)) {
		return `"` + text + `"`
	}
	return text
}
