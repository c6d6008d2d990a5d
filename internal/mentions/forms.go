package mentions

import (
	"slices"
	"strings"

	"interlock/domain"
)

// fit is how closely a form follows the stored name.
type fit uint8

const (
	// fitInitials is a company's acronym.
	fitInitials fit = iota
	// fitLoose is a surname alone, or a company's name without words that tell it from others.
	fitLoose
	// fitElder lacks a "Jr.", so it could be the father's.
	fitElder
	// fitPartial lacks an initial or a middle name, so it could be someone else's whole name.
	fitPartial
	// fitShort lacks a legal form or a suffix.
	fitShort
	fitWhole
)

// form is one way in which a text may write a stored name.
type form struct {
	words  []word
	anchor term
	fit    fit
	// article says that the name has a leading "The", which words lacks.
	article bool
	// closing is the sign that ends the name, as in "Yahoo!" and "Acme Inc.".
	closing string
	// allLower and allUpper say that the stored name does not show how a text would capitalise it.
	allLower, allUpper bool
	// setting, unless empty, is what a story must be about for the form to mean this name.
	setting subjects
	*origin
}

// origin is what all the forms of one stored name share.
type origin struct {
	// core is the name without legal forms, titles and asides.
	core []word
	// qualifier is the words that stand in brackets after the name.
	qualifier []word
	// legalForm is a company's, and generation a person's.
	legalForm, generation string
}

// brief forms are so short that many entities may share one. Those that many do share are not looked for.
func (f *form) brief() bool { return f.fit <= fitLoose && len(f.words) == 1 && f.setting == 0 }

// longestName, in words, bounds the work at each place in a story.
const longestName = 32

// formsOf lists the forms of one name or alias.
func formsOf(kind domain.Kind, name string) []form {
	if len(name) > longestName*100 {
		return nil
	}
	vary := personForms
	if kind == domain.KindCompany {
		vary = companyForms
	}
	forms := vary(name)
	if strings.ContainsAny(name, "äöüÄÖÜ") {
		forms = append(forms, vary(umlauts.Replace(name))...)
	}
	anchored := forms[:0]
	for _, f := range forms {
		if f.setAnchor(); f.anchor != 0 {
			anchored = append(anchored, f)
		}
	}
	return anchored
}

// umlauts are spelled so by those who cannot type them.
var umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "Ä", "Ae", "Ö", "Oe", "Ü", "Ue")

func (f *form) setAnchor() {
	// Texts are not probed at the "la" of "la Repubblica".
	for len(f.words) > 1 && f.words[0].shape == lower && !opensName(&f.words[0]) && f.words[1].gap == gapSpace && connectives[f.words[0].key] {
		f.words = f.words[1:]
	}
	if f.brief() {
		f.anchor = briefTerm(f.words[0].key)
		return
	}
	for opening := range openings(f.words) {
		f.anchor = opening
	}
}

// formOf takes a name as it stands. It has no words if it is empty or too long.
func formOf(name string) form {
	f := form{words: split(make([]word, 0, 4), name), fit: fitWhole}
	if len(f.words) == 0 || len(f.words) > longestName {
		return form{}
	}
	f.closing = strings.TrimSpace(name[f.words[len(f.words)-1].end:])
	f.standardiseCase(name)
	if len(f.words) > 1 && f.words[0].key == "the" {
		f.words, f.article = f.words[1:], true
	}
	return f
}

// standardiseCase gives a name typed all in lower case the capitals that a text would give it.
func (f *form) standardiseCase(name string) {
	f.allLower, f.allUpper = name == strings.ToLower(name), name == strings.ToUpper(name)
	for i := range f.words {
		if w := &f.words[i]; f.allLower && w.shape == lower && w.gap != gapTight {
			w.shape, w.initials = capital, len(w.key) == 1
		}
	}
}

// varied returns the form with other words.
func (f form) varied(fit fit, words ...word) form {
	f.words, f.fit, f.closing = words, min(f.fit, fit), ""
	return f
}

// spaced joins parts of a name by spaces.
func spaced(parts ...[]word) (words []word) {
	for _, part := range parts {
		if words = append(words, part...); len(part) > 0 {
			words[len(words)-len(part)].gap = gapSpace
		}
	}
	return slices.Clip(words)
}
