package mentions

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/names"
)

// fit is how closely a form follows the stored name.
type fit uint8

const (
	// fitPartial lacks an initial or a middle name, so it could be someone else's whole name.
	fitPartial fit = iota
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
	// qualifier is the words that stand in brackets after the name.
	qualifier []word
	// allLower and allUpper say that the stored name does not show how a text would capitalise it.
	allLower, allUpper bool
}

// longestName, in words, bounds the work at each place in a story.
const longestName = 32

// formsOf lists the forms of one name or alias.
func formsOf(kind domain.Kind, name string) []form {
	name, qualifier := cutQualifier(name)
	whole := form{words: split(make([]word, 0, 4), name), fit: fitWhole, qualifier: split(nil, qualifier)}
	if len(whole.words) == 0 || len(whole.words) > longestName {
		return nil
	}
	whole.closing = strings.TrimSpace(name[whole.words[len(whole.words)-1].end:])
	whole.standardiseCase(name)
	if len(whole.words) > 1 && whole.words[0].key == "the" {
		whole.words, whole.article = whole.words[1:], true
	}
	var forms []form
	if kind == domain.KindCompany {
		forms = companyForms(whole)
	} else {
		forms = personForms(whole)
	}
	anchored := forms[:0]
	for _, f := range forms {
		// Texts are not probed at the "la" of "la Repubblica".
		for len(f.words) > 1 && f.words[0].shape == lower && !opensName(&f.words[0]) {
			f.words = f.words[1:]
		}
		for opening := range openings(f.words) {
			f.anchor = opening
		}
		if f.anchor != 0 {
			anchored = append(anchored, f)
		}
	}
	return anchored
}

// cutQualifier takes out what stands in brackets or double quotes, unless it opens the name.
func cutQualifier(name string) (rest, qualifier string) {
	open := strings.IndexAny(name, `("“`)
	if open <= 0 {
		return name, ""
	}
	inner := strings.TrimLeft(name[open:], `("“`)
	end := strings.LastIndexAny(inner, `)"”`)
	if end < 0 {
		return name, ""
	}
	return name[:open] + strings.TrimLeft(inner[end:], `)"”`), inner[:end]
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

// shortened returns the form with fewer words.
func (f form) shortened(words []word, fit fit) form {
	f.words, f.fit, f.closing = words, min(f.fit, fit), ""
	return f
}

func companyForms(whole form) []form {
	forms := []form{whole}
	words := whole.words
	for n := len(words); n > 1 && (names.IsLegalForm(words[n-1].key) || words[n-1].key == "and"); n-- {
		if words = words[:n-1]; words[n-2].key != "and" {
			short := whole.shortened(words, fitShort)
			short.article = false // "The Boeing Company" is "Boeing", not "the Boeing"
			forms = append(forms, short)
		}
	}
	federal := len(words) > 2 && words[0].key == "united" && words[1].key == "states" && significant(&words[2])
	if federal {
		words = words[2:]
		forms = append(forms, whole.shortened(append([]word{{key: "us", shape: upper}}, words...), fitShort))
	}
	// "Department of State" is also "State Department".
	if len(words) > 2 && (words[0].key == "department" || words[0].key == "ministry") && words[1].key == "of" && significant(&words[2]) {
		forms = append(forms, whole.shortened(rotated(words, 2, 1), fitShort))
	}
	return forms
}

// rotated returns the words from one place on, followed by the first few.
func rotated(words []word, from, first int) []word {
	turned := slices.Concat(words[from:], words[:first])
	turned[len(words)-from].gap = gapSpace
	return turned
}

func personForms(whole form) []form {
	if bare := withoutHonours(whole.words); len(bare) < len(whole.words) {
		whole = whole.shortened(bare, fitWhole)
	}
	// Registers write "Doe, Jane".
	if len(whole.words) > 1 && whole.words[1].gap == gapPause {
		whole = whole.shortened(rotated(whole.words, 1, 1), fitWhole)
	}
	forms := []form{whole}
	words := whole.words
	if last := len(words) - 1; last > 1 && generations[words[last].key] {
		words = words[:last]
		if len(words) > 2 {
			forms = append(forms, whole.shortened(words, fitShort))
		} else {
			forms = append(forms, whole.shortened(words, fitPartial)) // could be the father
		}
	}
	if len(words) < 3 {
		return forms
	}
	last := len(words) - 1
	spelled := append(slices.DeleteFunc(slices.Clone(words[:last]), func(w word) bool { return w.initials }), words[last])
	if len(spelled) > 1 && len(spelled) < len(words) {
		forms = append(forms, whole.shortened(spelled, fitPartial))
	}
	if len(spelled) == 3 && hasMiddleName(spelled) {
		forms = append(forms, whole.shortened([]word{spelled[0], spelled[2]}, fitPartial))
	}
	return forms
}

func hasMiddleName(three []word) bool {
	middle, last := &three[1], &three[2]
	return middle.capitalised() && significant(middle) && middle.gap == gapSpace && last.gap == gapSpace
}

// withoutHonours drops the "Dr." before a name and the "M.D." after it, if two words remain.
func withoutHonours(words []word) []word {
	for len(words) > 2 && honorifics[words[0].key] {
		words = words[1:]
	}
	for i := 2; i < len(words); i++ {
		if degrees[words[i].key] && (words[i].gap != gapSpace || words[i].shape == upper) {
			return words[:i]
		}
	}
	return words
}
