package mentions

import (
	"maps"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/internal/markup"
)

// Judgements is what editors have said of one story.
type Judgements struct {
	// Pinned entities take the names that they bear from all other bearers.
	Pinned []domain.ID
	// Settled maps a NameKey to the entity that the name means, or to the zero ID for none of its bearers.
	Settled map[string]domain.ID
}

// NameKey is the same for all the ways in which a story may write one name, and "" for a text without words.
// It is part of both stores' formats.
func NameKey(written string) string { return keyOf(split(nil, markup.Read(written).Plain)) }

func keyOf(words []word) string {
	return strings.Join(domain.Map(words, func(w word) string { return w.key }), " ")
}

// Has reports whether the story writes the name with this NameKey.
func (t *Text) Has(key string) bool { return len(t.settledPlaces(map[string]domain.ID{key: {}})) > 0 }

func (t *Text) settledPlaces(settled map[string]domain.ID) (places []place) {
	for _, key := range slices.Sorted(maps.Keys(settled)) {
		length := strings.Count(key, " ") + 1
		for i := 0; i+length <= len(t.words); i++ {
			if keyOf(t.words[i:i+length]) == key {
				p := t.placeOf(match{from: i, to: i + length}, nil)
				if id := settled[key]; id != (domain.ID{}) {
					p.bearers = []bearer{{Candidate: &Candidate{ID: id}}}
				}
				places = append(places, p)
			}
		}
	}
	return places
}
