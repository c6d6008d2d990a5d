// Package linker reads from a store what the package mentions needs to link stories.
package linker

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
	"interlock/internal/parallel"
	"interlock/internal/queue"
	"interlock/store"
)

// These bound what is in memory together.
const (
	// NamesAtOnce is in the units of a Dictionary's Weight. A name counts once for each story that it is tried on.
	NamesAtOnce      = 200_000
	entitiesAtOnce   = 20_000
	briefTermsAtOnce = 100
)

var errTooManyNames = fmt.Errorf("%w: the story's words begin more than %d stored names", queue.ErrTooLarge, NamesAtOnce)

// Stories links those of the stories that exist. It fails with queue.ErrTooLarge if they have too many names to try.
func Stories(ctx context.Context, r store.Reader, stories []string) (map[string]mentions.Result, error) {
	keys, texts, err := ReadTexts(ctx, r, stories)
	if err != nil {
		return nil, err
	}
	dictionary, err := dictionaryFor(ctx, r, texts)
	if err != nil {
		return nil, err
	}
	results, _, err := New(dictionary).Link(ctx, r, keys, texts)
	return results, err
}

// ReadTexts reads the stories that exist.
func ReadTexts(ctx context.Context, r store.RecordReader, stories []string) (keys []string, texts []*mentions.Text, err error) {
	articles, err := store.Read[*kinds.Story](ctx, r, kinds.Stories, stories)
	if err != nil {
		return nil, nil, err
	}
	articles = slices.DeleteFunc(articles, func(article *kinds.Story) bool { return article == nil })
	texts, err = parallel.Map(ctx, len(articles), func(i int) *mentions.Text { return mentions.Read(articles[i]) })
	return domain.Map(articles, func(article *kinds.Story) string { return article.Key }), texts, err
}

// dictionaryFor reads the entities that the texts could name, each once.
func dictionaryFor(ctx context.Context, r store.Reader, texts []*mentions.Text) (*mentions.Dictionary, error) {
	full, brief := mentions.ProbesOf(texts)
	found, err := r.MatchSizes(ctx, full, NamesAtOnce+1)
	if err != nil {
		return nil, err
	} else if len(found) > NamesAtOnce {
		return nil, errTooManyNames
	}
	dictionary, added := &mentions.Dictionary{}, map[domain.ID]bool{}
	add := func(entities []kinds.Entity, err error) error {
		for _, entity := range entities {
			if !added[entity.ID()] {
				added[entity.ID()] = true
				dictionary.Add(entity)
			}
		}
		if err == nil && dictionary.Weight() > NamesAtOnce {
			return errTooManyNames
		}
		return err
	}
	for run := range store.Runs(found, entitiesAtOnce) {
		if err := add(store.ReadRun[kinds.Entity](ctx, r, run)); err != nil {
			return nil, err
		}
	}
	for terms := range slices.Chunk(brief, briefTermsAtOnce) {
		bearers, err := r.MatchEntities(ctx, domain.Map(terms, func(term string) store.TermQuery {
			return store.TermQuery{Groups: [][]string{{term}}, Limit: mentions.MostBriefBearers + 1}
		}))
		if err := add(slices.Concat(bearers...), err); err != nil {
			return nil, err
		}
	}
	return dictionary, nil
}

// Linker keeps the facts that it reads, so it is as stale as its dictionary.
type Linker struct {
	dictionary *mentions.Dictionary
	facts      mentions.Facts
}

// New makes a Linker that tries the dictionary's entities.
func New(dictionary *mentions.Dictionary) *Linker { return &Linker{dictionary, mentions.NoFacts()} }

// Link returns the results by story, and the weight of the names that it tried. It
// tries all of a story's candidates or fails: without one, a name could go to its rival.
func (l *Linker) Link(ctx context.Context, r store.Reader, stories []string, texts []*mentions.Text) (map[string]mentions.Result, int, error) {
	var names atomic.Int64
	shortlists, err := parallel.Map(ctx, len(texts), func(i int) (shortlist mentions.Shortlist) {
		if names.Load() <= NamesAtOnce {
			shortlist = l.dictionary.Shortlist(texts[i])
			names.Add(int64(shortlist.Weight()))
		}
		return shortlist
	})
	if err != nil {
		return nil, 0, err
	} else if names.Load() > NamesAtOnce {
		return nil, 0, errTooManyNames
	}
	judged, err := readJudgements(ctx, r, stories)
	if err != nil {
		return nil, 0, err
	}
	drafts, err := parallel.Map(ctx, len(texts), func(i int) *mentions.Draft { return texts[i].Match(shortlists[i].Candidates(), judged[i]) })
	if err != nil {
		return nil, 0, err
	}
	linked, err := decide(ctx, r, l.facts, drafts)
	results := make(map[string]mentions.Result, len(stories))
	for i, result := range linked {
		results[stories[i]] = result
	}
	return results, int(names.Load()), err
}
