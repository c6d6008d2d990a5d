package words

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/names"
)

const (
	// longestRun is how many neighbouring words may be written as one.
	longestRun = 3
	// initialsMark sets a name's initials apart from its words.
	initialsMark = "@"
)

// OfTrait gives the words under which a subject finds a trait's name: its own, its neighbours run together, and its initials.
func OfTrait(name string) []string {
	own := significant(name)
	var all []string
	for i := range own {
		for end := i + 1; end <= min(i+longestRun, len(own)); end++ {
			all = append(all, runTogether(own[i:end]))
		}
	}
	for _, word := range own {
		all = append(all, compounds[word]...)
	}
	if len(own) > 1 {
		all = append(all, runTogether(own), initials(own), initials(slices.DeleteFunc(own, func(word string) bool { return particles[word] })))
	}
	return domain.Distinct(all)
}

// Subject lists the ways in which OfTrait may hold a subject: it must have all the words of one of them.
func Subject(subject string) (anyOf [][]string) {
	own := significant(subject)
	if len(own) == 0 {
		return nil
	}
	spellings := [][]string{own}
	for _, pair := range abbreviations {
		for i := range pair {
			if other, has := replaced(own, pair[i], pair[1-i]); has {
				spellings = append(spellings, other)
			}
		}
	}
	for _, spelling := range spellings {
		if anyOf = append(anyOf, domain.Map(spelling, singular)); len(spelling) > 1 {
			anyOf = append(anyOf, []string{runTogether(spelling)})
		}
	}
	// AI is not auto insurance, and a car is no computer-aided robot.
	if letters := strings.Join(own, ""); len(spellings) == 1 && len(own) == 1 && (!names.IsOrdinary(letters) || subject == strings.ToUpper(subject)) {
		anyOf = append(anyOf, []string{initialsMark + letters})
	}
	return anyOf
}

// Spelled leaves the initials out of a Subject.
func Spelled(anyOf [][]string) [][]string {
	return slices.DeleteFunc(slices.Clone(anyOf), func(all []string) bool { return strings.HasPrefix(all[0], initialsMark) })
}

// significant drops "and", reads "A.I." as one word, and binds "non" to the word that it turns.
func significant(name string) (all []string) {
	spelled := false
	for word := range split(name) {
		last, letter := len(all)-1, len(word) == 1 && strings.Contains(name, ".")
		switch {
		case word == "and":
		case last >= 0 && (all[last] == "non" || spelled && letter):
			all[last] += word
		default:
			all = append(all, word)
		}
		spelled = letter
	}
	return all
}

func runTogether(words []string) string {
	last := len(words) - 1
	return domain.FirstRunes(strings.Join(words[:last], "")+singular(words[last]), longest)
}

func initials(words []string) string {
	letters := domain.Map(words, func(word string) string { return domain.FirstRunes(word, 1) })
	return domain.FirstRunes(initialsMark+strings.Join(letters, ""), longest)
}

func replaced(words, old, with []string) ([]string, bool) {
	for i := range len(words) - len(old) + 1 {
		if slices.EqualFunc(words[i:i+len(old)], old, func(a, b string) bool { return singular(a) == singular(b) }) {
			return slices.Concat(words[:i], with, words[i+len(old):]), true
		}
	}
	return nil, false
}

// compounds are as often written apart, so their parts find them either way.
var compounds = map[string][]string{
	"healthcare": {"health", "care"}, "healthtech": {"health", "tech"}, "childcare": {"child", "care"}, "skincare": {"skin", "care"},
	"cybersecurity": {"cyber", "security"}, "ecommerce": {"commerce"}, "elearning": {"learning"}, "realestate": {"real", "estate"},
	"climatetech": {"climate", "tech"}, "legaltech": {"legal", "tech"}, "foodtech": {"food", "tech"}, "videogames": {"video", "game"},
}

var particles = domain.SetOf(Of("a an as at by for in of on the to"))

// notPlurals mean something else without their ending.
var notPlurals = domain.SetOf(Of(`securities futures goods news arms customs windows rails sales economics electronics graphics
	physics logistics aids odds options canvas saas paas iaas`))

// singular gives a word and its plural the same form, which need not be a word.
func singular(word string) string {
	if len(word) <= 3 || notPlurals[word] || strings.HasSuffix(word, "ss") {
		return word
	}
	word = strings.TrimSuffix(word, "s")
	for _, ending := range []string{"che", "she", "sse", "xe"} {
		if strings.HasSuffix(word, ending) {
			return strings.TrimSuffix(word, "e")
		}
	}
	if root, is := strings.CutSuffix(word, "ie"); is {
		return root + "y"
	}
	return word
}

// abbreviations have one meaning in business. No store holds them, so the list can change freely.
var abbreviations = domain.Map([]string{
	"ai:artificial intelligence", "ml:machine learning", "nlp:natural language processing", "llm:large language model",
	"ar:augmented reality", "vr:virtual reality", "iot:internet of things", "it:information technology", "bi:business intelligence",
	"hr:human resources", "pr:public relations", "vc:venture capital", "pe:private equity", "ev:electric vehicle",
	"crm:customer relationship management", "erp:enterprise resource planning", "seo:search engine optimization",
	"saas:software as a service", "b2b:business to business", "b2c:business to consumer", "p2p:peer to peer",
	"reit:real estate investment trust", "tv:television", "ux:user experience", "ui:user interface", "qa:quality assurance",
}, func(line string) [2][]string {
	short, long, _ := strings.Cut(line, ":")
	return [2][]string{Of(short), Of(long)}
})
