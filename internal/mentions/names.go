package mentions

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/names"
)

// Candidate is an entity that a story may mention.
type Candidate struct {
	ID    domain.ID
	Names []string
}

// CandidateOf keeps of an entity what the linker needs.
func CandidateOf(entity kinds.Entity) Candidate { return Candidate{entity.ID(), entity.Names().All()} }

// bearer is a candidate under one form of its names.
type bearer struct {
	*Candidate
	form form
}

// name is a sequence of words, with everyone whom it may stand for.
type name struct {
	// spellings holds the distinct ways in which they capitalise and punctuate it.
	spellings []*spelling
	next      map[string]*name
}

// spelling groups namesakes, so that a story's repeated name is checked once for all of them.
type spelling struct {
	form    form
	person  bool
	bearers []bearer
}

// nameTree arranges the candidates' forms by their words.
func nameTree(candidates []Candidate) *name {
	root := &name{}
	for i := range candidates {
		candidate := &candidates[i]
		for _, stored := range candidate.Names {
			for _, f := range formsOf(candidate.ID.Kind, stored) {
				root.add(bearer{candidate, f})
			}
		}
	}
	return root
}

func (n *name) add(b bearer) {
	for i := range b.form.words {
		key := b.form.words[i].key
		if n.next[key] == nil {
			if n.next == nil {
				n.next = map[string]*name{}
			}
			n.next[key] = &name{}
		}
		n = n.next[key]
	}
	person := b.ID.Kind != domain.KindCompany
	i := slices.IndexFunc(n.spellings, func(s *spelling) bool { return s.person == person && spelledAlike(&s.form, &b.form) })
	if i < 0 {
		i = len(n.spellings)
		n.spellings = append(n.spellings, &spelling{form: b.form, person: person})
	}
	n.spellings[i].bearers = append(n.spellings[i].bearers, b)
}

func spelledAlike(a, b *form) bool {
	return a.anchor == b.anchor && a.fit == b.fit && a.article == b.article && a.closing == b.closing &&
		a.allLower == b.allLower && a.allUpper == b.allUpper &&
		slices.EqualFunc(a.words, b.words, func(a, b word) bool { return a.shape == b.shape && a.gap == b.gap })
}

// match is a run of a story's words, from up to to, that spells a name.
type match struct {
	from, to  int
	name      *name
	spellings []*spelling
	// extraInitial says that the text has a middle initial which the stored names lack.
	extraInitial bool
}

// matches finds the longest name at each place, from left to right and without overlaps.
func (t *Text) matches(root *name) []match {
	var found []match
	free := 0
	for _, start := range t.starts {
		if start < free || root.next[t.words[start].key] == nil {
			continue
		}
		m := t.longest(root, start, false)
		if t.at(start+1).initials && m.to <= start+2 {
			if other := t.longest(root, start, true); other.to > start+2 {
				m = other
			}
		}
		if m.name != nil {
			found, free = append(found, m), m.to
		}
	}
	return found
}

func (t *Text) longest(root *name, start int, skipInitial bool) match {
	var best match
	end := len(t.words)
	if start < t.body {
		end = t.body
	}
	written := make([]word, 0, longestName)
	for n, i := root, start; i < end; i++ {
		if skipInitial && i == start+1 {
			continue
		}
		if n = n.next[t.words[i].key]; n == nil {
			break
		}
		written = append(written, t.words[i])
		var fitting []*spelling
		for _, s := range n.spellings {
			if (!skipInitial || s.person && s.form.fit != fitPartial) && spells(written, &s.form) && t.probed(start, s.form.anchor) {
				fitting = append(fitting, s)
			}
		}
		if fitting != nil {
			best = match{start, i + 1, n, fitting, skipInitial}
		}
	}
	return best
}

// probed keeps the package's promise: a name counts only where the story is probed with its anchor.
func (t *Text) probed(start int, anchor term) bool {
	for opening := range openings(t.words[start:]) {
		if opening == anchor {
			return true
		}
	}
	return false
}

// spells reports whether words with a form's keys also have its capitals and punctuation.
func spells(written []word, f *form) bool {
	for i := range written {
		got, want := &written[i], &f.words[i]
		if i > 0 && !got.gap.joins() && got.gap > want.gap {
			return false
		}
		if got.shape <= number && want.shape > number && !mayBeLower(got, i, f) {
			return false
		}
	}
	return written[0].shape == upper || !isAcronym(f)
}

// isAcronym tells "WHO" and "SLM Corp", which a text writes in capitals, from "GAP INC" and "NOVAVAX".
func isAcronym(f *form) bool {
	const longest = 3
	if len(f.words) != 1 || f.words[0].shape != upper {
		return false
	}
	key := f.words[0].key
	if isOrdinary(key) {
		return !f.allUpper || functionWords[key]
	}
	return len(key) <= longest
}

func mayBeLower(w *word, position int, f *form) bool {
	if position == 0 {
		return f.allLower
	}
	return connectives[w.key] || w.gap == gapTight || w.gap == gapHyphen || names.IsLegalForm(w.key) && !isOrdinary(w.key)
}
