package ask

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/words"
)

// readings are the stored keys that a phrase can stand for, in each field.
type readings map[field][]string

// mergedKeys maps, in each field, the key of a merged trait to its survivor's.
type mergedKeys map[field]map[string]string

// vocabulary finds the graph's own values in a text.
type vocabulary struct {
	keys   readings
	merged mergedKeys
	// values holds each under the phraseKey of its name; a topic also under its parts and synonyms.
	values map[string]readings
	// sectors are the parts of industries' names that can stand alone.
	sectors map[string]bool
	// survivors are the traits that others were merged into, under the names of those.
	survivors map[string][]string
	// traits holds the words.Line of each trait under each of its words.
	traits map[string][]string
}

const maxValueTokens = 12

var storedFields = []field{industries, technologies, products, topics, hashtags, skills}

func newVocabulary(keys readings, merged mergedKeys) *vocabulary {
	v := &vocabulary{
		keys: keys, merged: merged,
		values: map[string]readings{}, sectors: map[string]bool{}, survivors: map[string][]string{}, traits: map[string][]string{},
	}
	for _, f := range storedFields {
		for _, key := range keys[f] {
			v.add(f, key)
		}
		for _, name := range slices.Sorted(maps.Keys(merged[f])) {
			v.index(phraseKey(name), f, merged[f][name])
			v.survivors[phraseKey(name)] = append(v.survivors[phraseKey(name)], merged[f][name])
		}
	}
	return v
}

func (v *vocabulary) add(f field, key string) {
	v.index(phraseKey(key), f, key)
	switch f {
	case skills:
		return
	case topics:
		for _, phrase := range slices.Concat(partsOf(key), topicSynonyms[phraseKey(key)]) {
			v.index(phrase, f, key)
			for _, synonym := range topicSynonyms[phrase] {
				v.index(synonym, f, key)
			}
		}
		return
	case industries:
		for _, phrase := range partsOf(key) {
			v.sectors[phrase] = true
		}
	}
	own := words.OfTrait(key)
	line := words.Line(own)
	for _, word := range own {
		v.traits[word] = append(v.traits[word], line)
	}
}

func (v *vocabulary) index(phrase string, f field, key string) {
	if phrase == "" || slices.Contains(v.values[phrase][f], key) {
		return
	}
	if v.values[phrase] == nil {
		v.values[phrase] = readings{}
	}
	v.values[phrase][f] = append(v.values[phrase][f], key)
}

// finds reports whether "about" would find any trait for a subject.
func (v *vocabulary) finds(subject string) bool {
	return slices.ContainsFunc(words.Subject(subject), func(all []string) bool {
		return slices.ContainsFunc(v.traits[all[0]], func(line string) bool { return words.Has(line, [][]string{all}) })
	})
}

// phraseKey is the same for spellings that differ in case, hyphens, spaces, "and" or plurals.
func phraseKey(text string) string {
	if spellings := words.Subject(text); len(spellings) > 0 {
		return strings.Join(spellings[0], "")
	}
	return ""
}

var partBorder = regexp.MustCompile(` and |[&,:/()]`)

// vagueParts say too little to stand for the name that they end.
var vagueParts = keySet(`other, service, product, change, good, equipment, management, production, specialty, system, central, stock, mutual, life,
	home, personal, part, component, supply, material, tool, facility, help, care, line, operator, holding, company, industry, device, store, chain, technical`)

// partsOf lets "banks" stand for "Major Banks", and "oil and gas" for "Oil & Gas Production".
func partsOf(name string) (phrases []string) {
	whole := words.Of(name)
	for i := range whole {
		for end := i + 2; end <= min(len(whole), i+maxPhraseWords); end++ {
			if whole[i] != "and" && whole[end-1] != "and" {
				phrases = append(phrases, phraseKey(strings.Join(whole[i:end], " ")))
			}
		}
	}
	for _, part := range partBorder.Split(name, -1) {
		if all := strings.Fields(part); len(all) > 0 {
			if last := phraseKey(all[len(all)-1]); len(last) > 1 && !vagueParts[last] {
				phrases = append(phrases, last)
			}
		}
	}
	return phrases
}

var topicSynonyms = synonymsOf(
	"c-suite changes, c-suite, c-suite moves, leadership changes, executive changes, management changes, executive moves, new ceo, ceo changes",
	"layoffs, laid off, job cuts, redundancies",
	"funding, fundraising, funding rounds, raised money, raised capital",
	"mergers and acquisitions, m&a, takeovers",
	"politics, political",
	"economy, economic, economics",
)

func synonymsOf(groups ...string) map[string][]string {
	synonyms := map[string][]string{}
	for _, group := range groups {
		keys := domain.Map(listed(group), phraseKey)
		for _, key := range keys {
			synonyms[key] = keys
		}
	}
	return synonyms
}

// listed splits a list of phrases at its commas.
func listed(list string) []string { return domain.Map(strings.Split(list, ","), strings.TrimSpace) }

func keySet(list string) map[string]bool { return domain.SetOf(domain.Map(listed(list), phraseKey)) }
