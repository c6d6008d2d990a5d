package unknown

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
)

// tally counts the stories of each name.
type tally struct {
	stories   map[string]story
	spellings map[string]*spelling
	names     map[string]*name
	erased    erasedNames
}

type story struct {
	// published is in microseconds, and least for an undated story.
	published int64
	spellings []*spelling
}

type spelling struct {
	text    string
	name    *name
	stories int32
	// wanted, during a search for the newest stories, is one more than its name's place among those asked for.
	wanted int32
}

type name struct {
	key       string
	spellings []*spelling
	stories   int32
	erased    bool
}

func newTally(erased erasedNames) *tally {
	return &tally{map[string]story{}, map[string]*spelling{}, map[string]*name{}, erased}
}

func (t *tally) setErased(erased erasedNames) {
	t.erased = erased
	for _, n := range t.names {
		n.erased = erased.has(n.key)
	}
}

// put replaces what is known of a story. The linker gives each name once.
func (t *tally) put(record *kinds.Story, names []string) {
	if t.remove(record.Key); len(names) == 0 {
		return
	}
	added := story{math.MinInt64, domain.Map(names, t.spelled)}
	if record.Published != nil {
		added.published = record.Published.UnixMicro()
	}
	for _, s := range added.spellings {
		s.stories++
		s.name.stories++
	}
	t.stories[record.Key] = added
}

func (t *tally) spelled(text string) *spelling {
	if known := t.spellings[text]; known != nil {
		return known
	}
	key := mentions.NameKey(text)
	if t.names[key] == nil {
		t.names[key] = &name{key: key, erased: t.erased.has(key)}
	}
	// The text may be part of a longer one.
	s := &spelling{text: strings.Clone(text), name: t.names[key]}
	t.spellings[s.text], s.name.spellings = s, append(s.name.spellings, s)
	return s
}

func (t *tally) remove(key string) {
	for _, s := range t.stories[key].spellings {
		if s.stories--; s.stories == 0 {
			delete(t.spellings, s.text)
			s.name.spellings = slices.DeleteFunc(s.name.spellings, func(other *spelling) bool { return other == s })
		}
		if s.name.stories--; s.name.stories == 0 {
			delete(t.names, s.name.key)
		}
	}
	delete(t.stories, key)
}

func mostStoriesFirst(a, b *name) int {
	if a.stories != b.stories {
		return cmp.Compare(b.stories, a.stories)
	}
	return strings.Compare(a.key, b.key)
}

func (t *tally) page(minStories int, window domain.Window) domain.Page[Name] {
	var after *name
	if window.After != nil {
		after = &name{key: window.After.Key, stories: int32(min(window.After.Count, math.MaxInt32))}
	}
	first, total := domain.Least[*name]{Keep: window.First + 1, Compare: mostStoriesFirst}, 0
	for _, n := range t.names {
		if int(n.stories) < minStories || n.erased {
			continue
		}
		if total++; after == nil || mostStoriesFirst(n, after) > 0 {
			first.Offer(n)
		}
	}
	return domain.MapPage(domain.Cut(first.Sorted(), window, total), func(n *name) Name {
		commonest := slices.MinFunc(n.spellings, func(a, b *spelling) int {
			return cmp.Or(cmp.Compare(b.stories, a.stories), strings.Compare(a.text, b.text))
		})
		return Name{n.key, commonest.text, int(n.stories)}
	})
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
	mark := func(key string, wanted int) {
		if n := t.names[key]; n != nil && !n.erased {
			for _, s := range n.spellings {
				s.wanted = int32(wanted)
			}
		}
	}
	found := make([]domain.Least[dated], len(nameKeys))
	for i, key := range nameKeys {
		found[i] = domain.Least[dated]{Keep: first, Compare: newestFirst}
		mark(key, i+1)
	}
	for key, story := range t.stories {
		for _, s := range story.spellings {
			if s.wanted > 0 {
				found[s.wanted-1].Offer(dated{key, story.published})
			}
		}
	}
	stories := make([][]string, len(nameKeys))
	for i, key := range nameKeys {
		stories[i] = domain.Map(found[i].Sorted(), func(story dated) string { return story.key })
		mark(key, 0)
	}
	return stories
}
