package kinds

import (
	"slices"

	"interlock/domain"
)

// StoryDoubts is all that the linker found in a story and did not link. Its entities may have been deleted since.
type StoryDoubts struct {
	Story       string              `end:"from" of:"Story"`
	Ambiguities []domain.Ambiguity  `is:"json"`
	Suggestions []domain.Suggestion `is:"json" since:"5"`
	// UnknownNames are as the story writes them. Neo4j reads one text several times sooner than a list.
	UnknownNames []string `is:"json" since:"5"`
	// ToReview says that an ambiguity or a suggestion is Open. Every plan keeps it so, for the stores to index.
	ToReview bool `is:"boolean" since:"5"`
}

// Doubts declares StoryDoubts.
var Doubts = declare[StoryDoubts](Kind{Name: "Doubts"})

func (*StoryDoubts) kind() *Kind { return Doubts }

// Empty reports whether nothing is left to store.
func (d *StoryDoubts) Empty() bool {
	return len(d.Ambiguities) == 0 && len(d.Suggestions) == 0 && len(d.UnknownNames) == 0
}

// Open returns what still wants an editor, given the story's links. A pinned candidate settles an ambiguity, and
// a blocked one drops out of it. Any verdict or a sync answers a suggestion.
func (d *StoryDoubts) Open(links []*StoryLink) (ambiguities []domain.Ambiguity, suggestions []domain.Suggestion) {
	if d == nil || len(d.Ambiguities) == 0 && len(d.Suggestions) == 0 {
		return nil, nil
	}
	judged := map[domain.ID]*StoryLink{}
	for _, link := range links {
		if link.Judged() {
			judged[link.Entity] = link
		}
	}
	has := func(verdict domain.Verdict) func(domain.ID) bool {
		return func(id domain.ID) bool { return judged[id] != nil && judged[id].Verdict == verdict }
	}
	for _, one := range d.Ambiguities {
		one.Candidates = slices.DeleteFunc(slices.Clone(one.Candidates), has(domain.VerdictBlocked))
		if one.Crowded || len(one.Candidates) > 0 && !slices.ContainsFunc(one.Candidates, has(domain.VerdictPinned)) {
			ambiguities = append(ambiguities, one)
		}
	}
	for _, one := range d.Suggestions {
		if judged[one.Entity] == nil {
			suggestions = append(suggestions, one)
		}
	}
	return ambiguities, suggestions
}
