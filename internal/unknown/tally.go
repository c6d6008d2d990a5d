package unknown

import (
	"cmp"
	"math"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
)

// tally counts the stories of each name.
type tally struct {
	stories map[string]story
	// names go by their keys, and know whether they are erased. spellings know the numbers of their names.
	names     counter[bool]
	spellings counter[int32]
	erased    erasedNames
}

type story struct {
	// published is in microseconds, and least for an undated story.
	published int64
	spellings []int32
}

func newTally(erased erasedNames) *tally {
	return &tally{map[string]story{}, counter[bool]{numbers: map[string]int32{}}, counter[int32]{numbers: map[string]int32{}}, erased}
}

func (t *tally) setErased(erased erasedNames) {
	t.erased = erased
	for i, name := range t.names.entries {
		t.names.entries[i].data = erased.has(name.text)
	}
}

// put replaces what is known of a story. The linker gives each name once.
func (t *tally) put(record *kinds.Story, names []string) {
	if t.remove(record.Key); len(names) == 0 {
		return
	}
	added := story{math.MinInt64, domain.Map(names, t.add)}
	if record.Published != nil {
		added.published = record.Published.UnixMicro()
	}
	t.stories[record.Key] = added
}

func (t *tally) add(text string) (spelling int32) {
	spelling = t.spellings.add(text, func(text string) int32 { return t.names.add(mentions.NameKey(text), t.erased.has) })
	if known := t.spellings.entries[spelling]; known.stories > 1 {
		t.names.entries[known.data].stories++
	}
	return spelling
}

func (t *tally) remove(key string) {
	for _, spelling := range t.stories[key].spellings {
		t.names.remove(t.spellings.entries[spelling].data)
		t.spellings.remove(spelling)
	}
	delete(t.stories, key)
}

func mostStoriesFirst(a, b Name) int {
	if a.StoryCount != b.StoryCount {
		return cmp.Compare(b.StoryCount, a.StoryCount)
	}
	return strings.Compare(a.Key, b.Key)
}

func (t *tally) page(minStories int, window domain.Window) domain.Page[Name] {
	first, total := domain.Least[Name]{Keep: window.First + 1, Compare: mostStoriesFirst}, 0
	for _, e := range t.names.entries {
		if int(e.stories) < max(minStories, 1) || e.data {
			continue
		}
		name := Name{Key: e.text, StoryCount: int(e.stories)}
		if total++; window.After == nil || mostStoriesFirst(name, Name{Key: window.After.Key, StoryCount: window.After.Count}) > 0 {
			first.Offer(name)
		}
	}
	page := domain.Cut(first.Sorted(), window, total)
	commonest := make([]int32, len(page.Items))
	for spelling, place := range t.spellingsOf(domain.Map(page.Items, func(name Name) string { return name.Key })) {
		e, name := t.spellings.entries[spelling], &page.Items[place]
		if e.stories > commonest[place] || e.stories == commonest[place] && e.text < name.Text {
			commonest[place], name.Text = e.stories, e.text
		}
	}
	return page
}

// spellingsOf maps the numbers of some names' spellings to the places of those names.
func (t *tally) spellingsOf(nameKeys []string) map[int32]int {
	names, spellings := map[int32]int{}, map[int32]int{}
	for place, key := range nameKeys {
		if number, known := t.names.numbers[key]; known && !t.names.entries[number].data {
			names[number] = place
		}
	}
	wanted := flags(names, len(t.names.entries))
	for number, e := range t.spellings.entries {
		if e.stories > 0 && wanted[e.data] {
			spellings[int32(number)] = names[e.data]
		}
	}
	return spellings
}

// flags is for scans, in which a map would be most of the work.
func flags(numbers map[int32]int, size int) []bool {
	set := make([]bool, size)
	for number := range numbers {
		set[number] = true
	}
	return set
}

type dated struct {
	key       string
	published int64
}

func newestFirst(a, b dated) int {
	if a.published != b.published {
		return cmp.Compare(b.published, a.published)
	}
	return strings.Compare(a.key, b.key)
}

// newest passes over all stories once, which spares the memory of a list for each name.
func (t *tally) newest(nameKeys []string, first int) [][]string {
	found := domain.Map(nameKeys, func(string) *domain.Least[dated] { return &domain.Least[dated]{Keep: first, Compare: newestFirst} })
	places := t.spellingsOf(nameKeys)
	wanted := flags(places, len(t.spellings.entries))
	for key, story := range t.stories {
		for _, spelling := range story.spellings {
			if wanted[spelling] {
				found[places[spelling]].Offer(dated{key, story.published})
			}
		}
	}
	return domain.Map(found, func(newest *domain.Least[dated]) []string {
		return domain.Map(newest.Sorted(), func(story dated) string { return story.key })
	})
}
