package roles

import (
	"slices"

	"interlock/domain"
)

// set holds seniorities or functions, a bit for each, in their enum's order.
type set uint16

// Read gives the seniorities and functions that a title states, in their enums' order. STAFF comes only alone.
// What the title says of somebody else ("Assistant to the CEO") or of the past ("Former CEO") does not count.
func Read(title string) ([]domain.Seniority, []domain.JobFunction) {
	var buffer [usualLength]token
	var ranks, fields set
	var opensWithSubject, anothers bool
	rest := part(appendTokens(buffer[:0], title))
	for first := true; len(rest) > 0; first = false {
		var this part
		this, rest = rest.cut()
		// "Assistant to the Chairman and CEO" goes on about the other person.
		if anothers = anothers && this[0].gap == joint; anothers || this.isPast() {
			continue
		}
		this, anothers = this.own()
		next, _ := rest.cut()
		rank := this.seniorities(next, opensWithSubject)
		opensWithSubject = (first || opensWithSubject) && rank == 0 && !this.onlyHas(boardWords)
		ranks |= rank
		fields |= this.functions()
	}
	return members(settled(ranks), seniorities[:]), members(fields, functions[:])
}

func members[T any](s set, all []T) []T {
	var found []T
	for i, member := range all {
		if s&(1<<i) != 0 {
			found = append(found, member)
		}
	}
	return found
}

// part is the words between two commas, "and"s or the like. It names a role, or the subject of the one before.
type part []token

func (p part) cut() (first, rest part) {
	for i := 1; i < len(p); i++ {
		if p[i].gap != space {
			return p[:i], p[i:]
		}
	}
	return p, nil
}

// at is blank outside the part.
func (p part) at(i int) string {
	if i < 0 || i >= len(p) {
		return ""
	}
	return p[i].word
}

func (p part) has(word string) bool {
	return slices.ContainsFunc(p, func(t token) bool { return t.word == word })
}

func (p part) onlyHas(words map[string]bool) bool {
	return !slices.ContainsFunc(p, func(t token) bool { return !words[t.word] && !isFiller(t.word) })
}

// isPast is also true of a role that is yet to come.
func (p part) isPast() bool {
	switch p.at(0) {
	case "former", "formerly", "ex", "past", "previous", "previously", "retired", "honorary", "aspiring", "future":
		return true
	}
	return p.has("emeritus") || p.has("emerita") || p.at(len(p)-1) == "nominee"
}

// own drops the words about somebody else, and says whether the part ends in them.
func (p part) own() (_ part, endsInAnother bool) {
	for i := range p {
		switch word, next := p[i].word, p.at(i+1); {
		case word == "to" && i > 0 && p.at(i-1) != "go" && next != "market" && next != "consumer" && next != "business",
			word == "office" && next == "of":
			return p[:i], true
		case servesAnother[next] && (word == "officer" || word == "founder" || word == "president" || word == "chair" || word == "director"):
			return p[i+1:], false
		}
	}
	return p, false
}

// servesAnother are the words that make the role before them somebody else's: "CEO Office", "Founder's Associate".
var servesAnother = wordSet("s assistant associate office coach")

func wordSet(words string) map[string]bool {
	members := map[string]bool{}
	for _, word := range wordsOf(words) {
		members[word] = true
	}
	return members
}
