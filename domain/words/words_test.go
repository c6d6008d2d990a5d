package words_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain/words"
)

func TestASearchFindsWholeWordsAndPhrases(t *testing.T) {
	line := words.LineOf("Café chain's C++ row", "The Bank of Tarn sued AT&T in 東京都, o\u200bver e-commerce.")
	for query, found := range map[string]bool{
		"cafe": true, "CHAIN café": true, "caf": false, "chains": false, "over": true,
		"c++": true, "c": false, "c#": false,
		`"bank of tarn"`: true, `“of tarn” sued`: true, `"tarn of bank"`: false, `tarn of bank`: true, `"bank of`: true,
		`"row the"`: false, "at&t": true, "t&at": false, "E-Commerce": true, "東京": true, "京東": false,
	} {
		assert.Equal(t, found, words.Has(line, [][]string{words.Phrases(query)}), query)
	}
	assert.Empty(t, words.Phrases(`* "" !`))
	assert.Len(t, words.Of(strings.Repeat("é", 500))[0], 60)
}

func TestASubjectFindsTheTraitsThatItNames(t *testing.T) {
	for subject, traits := range map[string]struct{ finds, not string }{
		"aerospace":               {"Aerospace & Defense|aerospace", "Aero|space"},
		"Aerospace and defense":   {"Aerospace & Defense|Defense/Aerospace", "Aerospace"},
		"AI":                      {"artificial-intelligence|Generative AI|A.I.|ArtificialIntelligence", "Auto Insurance|Air"},
		"artificial intelligence": {"ai|AI Assistant", "Business Intelligence"},
		"generative ai":           {"Generative Artificial Intelligence", "AI"},
		"security":                {"Security Systems|cyber-security", "Securities|Investment Securities Brokers"},
		"securities":              {"Securities Brokers", "Security"},
		"ecommerce":               {"E-Commerce|e commerce platforms", "Commerce"},
		"health care":             {"Healthcare|Home Health Care", "Health"},
		"health":                  {"Healthcare|Health Care", "Wealth"},
		"medical device":          {"Medical Devices|medicaldevices", "Devices"},
		"utility":                 {"Electric Utilities", "Utilitarian"},
		"profit":                  {"Profit Sharing", "Non-Profit"},
		"nonprofits":              {"Non-Profit", "Profit"},
		"aws":                     {"Amazon Web Services|AWS", "Amazon"},
		"car":                     {"Cars", "Computer Aided Robotics"},
		"c++":                     {"C++", "C|C#"},
		"&":                       {"", "Oil & Gas"},
	} {
		for names, want := range map[string]bool{traits.finds: true, traits.not: false} {
			for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == '|' }) {
				assert.Equal(t, want, words.Has(words.Line(words.OfTrait(name)), words.Subject(subject)), "%s in %s", subject, name)
			}
		}
	}
}

func TestCitiesAreEqualHoweverTheyAreSpelled(t *testing.T) {
	for one, other := range map[string]string{"São Paulo, SP": "sao paulo", "St. Louis": "Saint Louis, MO", "New York City": "New York, NY", "Washington DC": "Washington, D.C.", "Winston-Salem": "WINSTON SALEM"} {
		assert.Equal(t, words.City(one), words.City(other))
	}
	assert.NotEqual(t, words.City("London"), words.City("New London"))
}
