package mentions

import (
	"slices"
	"unicode/utf8"

	"interlock/domain/names"
)

func personForms(name string) []form {
	parsed := names.ParsePerson(name)
	plain := formOf(parsed.Name)
	if plain.words == nil {
		return nil
	}
	plain.origin = &origin{core: plain.words, qualifier: split(nil, parsed.Qualifier), generation: keyOf(split(nil, parsed.Generation))}
	forms := append([]form{plain}, withoutMiddleNames(plain)...)
	surname := surnameOf(plain.words)
	if nickname := formOf(parsed.Nickname); nickname.words != nil && surname != nil {
		forms = append(forms, plain.varied(fitShort, spaced(nickname.words, surname)...))
	}
	if generation := split(nil, parsed.Generation); generation != nil {
		forms = withGeneration(forms, generation)
	}
	if n := len(surname); n > 0 && mayStandAlone(&surname[n-1]) {
		forms = append(forms, plain.varied(fitLoose, surname[n-1]))
	}
	return forms
}

func withoutMiddleNames(plain form) (forms []form) {
	words, last := plain.words, len(plain.words)-1
	if len(words) < 3 {
		return nil
	}
	spelled := append(slices.DeleteFunc(slices.Clone(words[:last]), func(w word) bool { return w.initials }), words[last])
	if len(spelled) > 1 && len(spelled) < len(words) {
		forms = append(forms, plain.varied(fitPartial, spelled...))
	}
	if len(spelled) == 3 && hasMiddleName(spelled) {
		forms = append(forms, plain.varied(fitPartial, spelled[0], spelled[2]))
	}
	return forms
}

func hasMiddleName(three []word) bool {
	middle, last := &three[1], &three[2]
	return middle.capitalised() && significant(middle) && middle.gap == gapSpace && last.gap == gapSpace
}

// withGeneration gives each form its "Jr.". Without one, only a middle name still tells the son from the father.
func withGeneration(bare []form, generation []word) (forms []form) {
	for _, f := range bare {
		full := f.varied(fitWhole, spaced(f.words, generation)...)
		if full.closing = "."; generation[0].shape == upper || generation[0].initials {
			full.closing = ""
		}
		if len(f.words) > 2 {
			forms = append(forms, full, f.varied(fitShort, f.words...))
		} else {
			forms = append(forms, full, f.varied(fitElder, f.words...))
		}
	}
	return forms
}

// surnameOf is the last word with the particles before it, or nil for a name of one word or a title such as "Duke of York".
func surnameOf(words []word) []word {
	from := len(words) - 1
	for from > 1 && (words[from].gap == gapHyphen || connectives[words[from-1].key]) {
		from--
	}
	if from < 1 || slices.ContainsFunc(words, func(w word) bool { return w.key == "of" }) {
		return nil
	}
	return words[from:]
}

// mayStandAlone reports whether a surname is rare enough to mean one person, and nothing else.
func mayStandAlone(w *word) bool {
	return w.capitalised() && len(w.key) > 3 && w.key[0] < utf8.RuneSelf && !nationalities[w.key] && !isCommonSurname(w.key) && names.GivenShare(w.key) < usualGivenName/2
}
