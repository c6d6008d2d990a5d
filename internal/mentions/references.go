package mentions

import (
	"unicode/utf8"

	"interlock/domain"
)

// shortForm is a word that stands for an entity.
type shortForm struct {
	bearers          []bearer
	person, initials bool
	// shared is set once the story has given the surname to someone else too.
	shared bool
}

// references finds the short forms by which a story refers to entities that it names in
// full: a person's surname, and a company's first word or initials. They link nothing new.
func (t *Text) references(places []place, matches []match) []place {
	owners := t.shortForms(places)
	if len(owners) == 0 {
		return nil
	}
	taken := make([]bool, len(t.words))
	for _, m := range matches {
		for i := m.from; i < m.to; i++ {
			taken[i] = true
		}
	}
	var found []place
	for _, i := range t.starts {
		w := &t.words[i]
		owner := owners[w.key]
		if owner == nil || taken[i] || !w.capitalised() {
			continue
		}
		owner.shared = owner.shared || owner.person && t.isSurname(i) && !isTitle(t.before(i).key)
		if t.refersTo(i, owner) {
			found = append(found, place{from: i, to: i + 1, start: int(w.start), end: int(w.end), bearers: owner.bearers})
		}
	}
	return found
}

// shortForms maps each word to the entity that it stands for, or to nil if there are several.
func (t *Text) shortForms(places []place) map[string]*shortForm {
	owners := map[string]*shortForm{}
	offer := func(key string, short shortForm) {
		other, known := owners[key]
		if len(short.bearers) > 1 || known && (other == nil || other.bearers[0].Candidate != short.bearers[0].Candidate) {
			owners[key] = nil
		} else if !known {
			owners[key] = &short
		}
	}
	for _, p := range places {
		var words []*word
		for i := p.from; i < p.to; i++ {
			if w := &t.words[i]; significant(w) && !generations[w.key] {
				words = append(words, w)
			}
		}
		switch {
		case len(words) < 2:
		case p.bearers[0].ID.Kind != domain.KindCompany:
			offer(words[len(words)-1].key, shortForm{bearers: p.bearers, person: true})
		default:
			if first := words[0].key; !nameOpeners[first] && !institutions[first] && !isNameOfAnother(first) && words[1].gap != gapHyphen {
				offer(first, shortForm{bearers: p.bearers})
			}
			offer(initialsOf(words), shortForm{bearers: p.bearers, initials: true})
		}
	}
	return owners
}

func initialsOf(words []*word) string {
	return string(domain.Map(words, func(w *word) rune {
		initial, _ := utf8.DecodeRuneInString(w.key)
		return initial
	}))
}

func (t *Text) refersTo(i int, owner *shortForm) bool {
	w, left := &t.words[i], t.before(i)
	switch {
	case owner.shared || t.extendsLeft(i, i+1, owner.person) || t.extendsRight(i+1, owner.person):
		return false
	case owner.initials:
		return w.shape == upper && (!w.headline || !isOrdinary(w.key))
	case isTitle(left.key):
		return owner.person
	case owner.person && t.joined(i) && left.capitalised() && !w.headline && !t.opensSentence(i-1):
		return false
	case isOrdinary(w.key):
		return t.usedAsName(match{from: i, to: i + 1}, false, false)
	default:
		// "In Ontario" is the place, even in a story about Ontario Hydro.
		return owner.person || !locatives[left.key] || t.at(i+1).possessive()
	}
}
