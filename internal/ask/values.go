package ask

import (
	"slices"
	"strings"
)

// readValues chooses a field for each phrase of the vocabulary.
func (s sentence) readValues(g *graph) {
	for i, p := range s {
		s.settleKeyword(i, p)
	}
	for i, p := range s {
		if !p.is(value) {
			continue
		}
		fields := s.fieldsFor(i)
		p.become(unknown)
		for _, f := range fields {
			if f == subjects && p.subject.about != nil && s.admitsSubject(i) {
				s.readSubject(i, g)
				break
			}
			// A product's name may be just one company's word for what others have as an industry or a tag.
			if f != subjects && p.readings[f] != nil && (f != products || !p.subject.firm && p.readings[hashtags] == nil) {
				p.require(f, f.oneOf(p.readings[f]...))
				break
			}
		}
	}
	for i, p := range s {
		switch {
		case p.isCue(mentioned):
			p.role = condition
		case p.isCue(topics) && !s.after(i, filler, unsayable).holds(topics, published), p.isCue(technologies) && !s.servesCondition(i), p.isCue(skills) && !s.servesCondition(i):
			p.keyword = keyword{role: turn, trailing: p.trailing}
		}
	}
}

func (s sentence) servesCondition(i int) bool {
	return s.after(i, filler, with).is(condition) && !s[i].trailing || s.before(i, filler).holds(s[i].field) || s.after(i, filler, with).holds(s[i].field)
}

// settleKeyword reads "technology", "space" or "sales" as a value where it has no other job, and "German" as a skill where one is due.
func (s sentence) settleKeyword(i int, p *phrase) {
	before, after := s.at(i-1), s.after(i, filler)
	asNoun := s.at(i+1).is(head, and, or, unsayable) || s.at(i+1).isCue(subjects) || s.at(i+1).holds(jobs) || before.says("in") && after.is(stop, with, condition)
	switch {
	case p.is(measure) && (p.readings[skills] != nil && (before.isCue(skills) || after.isCue(skills)) || p.subject.about != nil && (asNoun || s.at(i+1).is(value))),
		p.is(cue) && p.subject.firm && !p.isCue(mentioned) && (asNoun && (!before.is(value) || !p.trailing) || p.trailing && !before.is(value) && s.at(i+1).is(value)),
		p.isCue(mentioned) && p.subject.about != nil && s.at(i+1).is(head),
		p.holds(places) && p.readings[skills] != nil && (before.isCue(skills) || after.says("speakers", "speaking")):
		p.become(value)
	case p.says("search") && i == 0 && asNoun && p.subject.about != nil: // a verb, or the industry
		p.become(unsayable)
	case p.says("search", "display", "email", "domain", "website", "contact", "work") && asNoun && i > 0 && s.index(domains, employeeEmail) < 0 && !before.says("who", "that"):
		p.become(value)
	case p.says("employee") && after.holds(employeeEmail), p.says("owns", "own") && after.holds(domains):
		p.become(filler)
	case p.says("email", "emails", "address", "domain", "domains", "website", "websites", "site", "url") && s.index(domains, employeeEmail) < 0,
		p.says("product", "products") && p.is(cue) && !before.is(value) && !after.is(value):
		p.become(unsayable)
	case p.says("more", "other", "others") && s.index(similarTo) > i && !s.at(i+1).is(unknown, unsayable): // "more companies like Stripe"
		p.become(filler)
	case p.is(former) && p.says("ex") && after.holds(places):
		p.become(negator)
	case p.is(relation, former):
		p.become(turn)
	case p.is(measure, comparator, naming, name):
		p.become(unknown)
	}
}

// fieldsFor lists the fields that the value at i may go into, best first.
func (s sentence) fieldsFor(i int) []field {
	listEnd := i
	for s.at(listEnd+1).is(comma, and, or) && s.after(listEnd, comma, and, or).is(value) {
		listEnd = s.skip(listEnd+1, 1, comma, and, or)
	}
	cueAt := s.skip(i-1, -1, filler, with)
	before, after, previous := s.at(cueAt), s.at(listEnd+1), s.before(i, comma, and, or)
	// A cue that has served the value before it, as in "Python developers in retail", does not serve this one too.
	spent := before.trailing && s.at(cueAt-1).is(condition) || before.isCue(mentioned) && s[i].readings[topics] == nil && s.at(i-1).says("in")
	switch {
	case after.is(cue) && after.trailing && (listEnd == i || s[i].readings[after.field] != nil):
		if after.isCue(mentioned) && s[i].readings[topics] == nil {
			return cuedFields[subjects]
		}
		return cuedFields[after.field]
	case before.isCue(technologies) && s[i].readings[technologies] == nil && manners[phraseKey(textOf(s[i].tokens))]: // "using AI"
		return cuedFields[subjects]
	case before.is(cue) && cuedFields[before.field] != nil && !spent && !s.at(i+1).is(head):
		return cuedFields[before.field]
	case previous.is(condition) && previous != s.at(i-1) && cuedFields[previous.field] != nil:
		return append([]field{previous.field}, cuedFields[noField]...)
	case s[i].says("go") && !s[i].tokens[0].isCapitalised():
		return nil
	case s[i].readings[topics] != nil && !s[i].subject.firm && !s.at(i+1).is(head):
		return cuedFields[topics]
	case s[i].readings[technologies] != nil && !s[i].subject.firm && s[i].readings[hashtags] == nil:
		return cuedFields[technologies]
	default:
		return cuedFields[noField]
	}
}

// admitsSubject keeps somebody's tag from being read where a verb or an object is due: "startups planning", "banks with funding".
func (s sentence) admitsSubject(i int) bool {
	before := s.at(i - 1)
	isVerb := strings.HasSuffix(s[i].lastWord(), "ing") && (before.is(head) || before.says("are", "is") || before.isPluralSubject())
	if s[i].subject.firm {
		return !isVerb || s.after(i).is(stop, head) && !before.is(head)
	}
	return !isVerb && !before.is(head) && !before.isPluralSubject() && !before.says("that", "who", "which", "to") &&
		!s.before(i, filler).is(with) && !s.before(i, filler).says("has", "have")
}

func (p *phrase) isPluralSubject() bool {
	word := p.lastWord()
	return p.is(condition) && p.field == subjects && p.subject.firm && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ics") &&
		!slices.Contains([]string{"saas", "gas", "payments", "sports", "sales", "operations", "services", "tools", "resources", "wellness", "fitness", "games", "devices"}, word)
}

// readSubject takes a subject as it is, unless it only says what the subject before it comes as. Few companies are tagged with that too.
func (s sentence) readSubject(i int, g *graph) {
	p, before := s[i], s.at(i-1)
	follows := before.holds(subjects) || before.says("-") && s.at(i-2).holds(subjects)
	switch {
	case follows && p.says("tech", "technology", "manufacturer", "manufacturers", "tools", "services", "service", "app", "platform", "agency"):
		p.become(unsayable)
	case follows && p.says("software"):
		p.require(subjects, subjects.oneOf(g.finding([]string{"software", "saas"})...))
	case before.says("for") && s.before(i, filler, head, unsayable).holds(subjects) && !s.before(i, filler, head).isManner(): // "software for banks"
		before.become(turn)
		p.require(subjects, p.subject.filter())
	default:
		p.require(subjects, p.subject.filter())
	}
}

func (p *phrase) isManner() bool { return p.field == subjects && manners[phraseKey(textOf(p.tokens))] }
