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
	NamesAtOnce    = 200_000
	entitiesAtOnce = 20_000
	peopleAtOnce   = 5_000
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
	results, _, err := Link(ctx, r, dictionary, keys, texts)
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
	found, err := r.MatchSizes(ctx, mentions.ProbesOf(texts), NamesAtOnce+1)
	if err != nil {
		return nil, err
	} else if len(found) > NamesAtOnce {
		return nil, errTooManyNames
	}
	dictionary := &mentions.Dictionary{}
	for run := range store.Runs(found, entitiesAtOnce) {
		entities, err := store.ReadRun[kinds.Entity](ctx, r, run)
		if err != nil {
			return nil, err
		}
		for _, entity := range entities {
			dictionary.Add(entity)
		}
		if dictionary.Weight() > NamesAtOnce {
			return nil, errTooManyNames
		}
	}
	return dictionary, nil
}

// Link returns the results by story, and the weight of the names that it tried. It
// tries all of a story's candidates or fails: without one, a name could go to its rival.
func Link(ctx context.Context, r store.Reader, dictionary *mentions.Dictionary, stories []string, texts []*mentions.Text) (map[string]mentions.Result, int, error) {
	var names atomic.Int64
	shortlists, err := parallel.Map(ctx, len(texts), func(i int) (shortlist mentions.Shortlist) {
		if names.Load() <= NamesAtOnce {
			shortlist = dictionary.Shortlist(texts[i])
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
	employers, err := readEmployers(ctx, r, domain.Distinct(slices.Concat(domain.Map(drafts, (*mentions.Draft).People)...)))
	if err != nil {
		return nil, 0, err
	}
	linked, err := parallel.Map(ctx, len(drafts), func(i int) mentions.Result { return drafts[i].Link(employers) })
	results := make(map[string]mentions.Result, len(stories))
	for i, result := range linked {
		results[stories[i]] = result
	}
	return results, int(names.Load()), err
}

func readEmployers(ctx context.Context, r store.LinkReader, people []string) (map[string][]string, error) {
	employers := make(map[string][]string, len(people))
	for some := range slices.Chunk(people, peopleAtOnce) {
		careers, err := store.Follow[*kinds.Employment](ctx, r, store.Hop{Link: kinds.Employments}, domain.IDs(domain.KindPerson, some))
		if err != nil {
			return nil, err
		}
		for i, jobs := range careers {
			employers[some[i]] = domain.Map(jobs, func(job *kinds.Employment) string { return job.Company })
		}
	}
	return employers, nil
}
