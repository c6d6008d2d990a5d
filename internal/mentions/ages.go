package mentions

import (
	"strconv"
	"strings"
)

// ageAt is the number at word i if it could be an age, or else 0.
func (t *Text) ageAt(i int) int {
	const oldest = 99
	if age, err := strconv.Atoi(t.at(i).key); err == nil && age <= oldest && t.at(i+1).shape != number {
		return age
	}
	return 0
}

var years = set(`years ans anos anni jahre jaar`)

// ageAround reads "Jane Doe, 34,", "Jane Doe (34)", "Jane Doe, aged 34" and "34-year-old Jane Doe".
func (t *Text) ageAround(from, to int) int {
	if key := t.at(to).key; key == "aged" || key == "age" {
		return t.ageAt(to + 1)
	}
	if next := t.onward(to + 1); t.ageAt(to) > 0 && t.at(to).gap != gapStop && !strings.Contains(t.between(to+1), "%") && (next.key == "" || functionWords[next.key] || years[next.key]) {
		return t.ageAt(to)
	}
	// "The 21-year-old son of Jane Doe" is somebody else.
	for i := from - 1; i >= from-2; i-- {
		if t.at(i).key == "old" && t.at(i-1).key == "year" {
			return t.ageAt(i - 2)
		}
	}
	return 0
}

var (
	accusations = set(`arrested charged charges convicted sentenced jailed accused indicted detained pleaded remanded imprisoned murdered murder
		murdering stabbed stabbing shot raped raping robbed robbing assaulted assaulting abused abusing executed guilty
		condamne condenado condannato verurteilt arrete detenido arrestato festgenommen`)
	// duties are what one is charged with by an employer.
	duties = set(`leading running cutting overseeing managing building turning improving growing finding`)
)

// isAccused looks for such a word near the name, in its sentence.
func (t *Text) isAccused(from, to int) bool {
	const reach = 8
	for i := to; i < to+reach && t.at(i).gap != gapStop; i++ {
		if accusations[t.at(i).key] && !duties[t.at(i+2).key] {
			return true
		}
	}
	return accusations[t.before(from).key]
}
