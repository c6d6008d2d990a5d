package ask

import (
	"slices"

	"interlock/domain"
)

// readNames gives each name the field that the words around it call for. One that has none stays unused.
func (s sentence) readNames(g *graph) {
	var served []*phrase
	fields := map[*phrase]field{}
	for i, p := range s {
		if p.is(name) && !p.names(domain.KindCompany) {
			s.readPerson(i, g)
		}
		if !p.names(domain.KindCompany) {
			continue
		}
		before, after := s.before(i, filler, name, comma, and, or, with), s.after(i, filler, name, comma, and, or)
		switch {
		case before.is(relation) && !s.isPassive(before, i):
			fields[p], served = before.field, append(served, before)
		case before.is(head) && s.before(slices.Index(s, before), filler).is(relation): // "similar companies to Stripe"
			before = s.before(slices.Index(s, before), filler)
			fields[p], served = before.field, append(served, before)
		case after.is(relation) && !s.after(slices.Index(s, after), filler).is(name):
			fields[p], served = after.field, append(served, after)
		case s.isEmployer(i), before.is(negator), s.onlyNames():
			fields[p] = companyKeys
		}
	}
	for p, f := range fields {
		p.require(f, f.oneOf(keysOf(p.entities)...))
	}
	for _, p := range served {
		p.role = cue
	}
}

// isPassive finds the names in "who invested in Stripe" and "who funded Stripe", which are not the backer's.
func (s sentence) isPassive(verb *phrase, i int) bool {
	gap := s[slices.Index(s, verb)+1 : i]
	return verb.field == backedBy && !gap.says("by", "of", "from") && verb.lastWord() != "by" && verb.lastWord() != "from"
}

func (s sentence) isEmployer(i int) bool {
	isJob := func(p *phrase) bool { return p.is(condition) && p.field == jobs || p.isCue(skills) }
	first := s.skip(i-1, -1, name, comma, and, or)
	return s.seeksPeople() && (isJob(s.before(i, filler, name, comma, and, or)) && !s.at(first).says("from", "to") ||
		isJob(s.after(i, name, comma, and, or)) || s.at(first).says("at"))
}

// onlyNames reports whether the question asks about the named companies themselves: "where is Stripe based".
func (s sentence) onlyNames() bool {
	return !slices.ContainsFunc(s, func(p *phrase) bool {
		return !p.is(name, filler, comma, and, or, stop, measure) || p.says("who", "works", "work", "behind", "to", "from")
	})
}

// readPerson turns "companies founded by Ann Lee" and "where does Ann Lee work" into the keys of her employers.
func (s sentence) readPerson(i int, g *graph) {
	at := s.index(jobs)
	asked := job{}
	switch {
	case !s[i].names(domain.KindPerson), s.has(negator, turn):
		return
	case at >= 0 && (s.at(s.skip(i-1, -1, filler)) == s[at] && s[at].lastWord() == "by" || s.after(i, filler) == s[at] || s[at].says("boards")):
		asked = s[at].job
	case at >= 0 || !s.says("work", "works", "worked", "employer", "employers"):
		return
	}
	if s.says("worked", "did", "has") {
		asked.tense = whenever
	}
	if keys := g.employersOf(s[i].entities, asked.filter()); len(keys) > 0 {
		s[i].require(companyKeys, companyKeys.oneOf(keys...))
		for _, p := range s {
			if p.holds(jobs) && slices.Equal(p.job.Seniorities, asked.Seniorities) {
				p.become(filler)
			}
		}
	}
}
