package derive

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/mentions"
	"interlock/internal/queue"
	"interlock/store"
)

// With store.RunBytes, these bound what is in memory together.
const (
	storiesAtOnce = 200
	// namesAtOnce is in the units of a Dictionary's Weight. A name counts once for each story that it is tried on.
	namesAtOnce  = 200_000
	peopleAtOnce = 5_000
)

var errTooManyNames = fmt.Errorf("%w: the story's words begin more than %d stored names", queue.ErrTooLarge, namesAtOnce)

// linkStories works outside the writers' turn. That is safe because any write that
// could change its results queues the story again, directly or through a term.
func (h *handlers) linkStories(ctx context.Context, batch *queue.Batch) (queue.Finish, error) {
	if err := h.checkSize(ctx, batch.Subjects()); err != nil {
		return nil, err
	}
	keys, texts, err := readTexts(ctx, h.store, batch.Subjects())
	if err != nil {
		return nil, err
	}
	dictionary, err := h.dictionaryFor(ctx, texts)
	if err != nil {
		return nil, err
	}
	results, _, err := link(ctx, h.store, dictionary, keys, texts)
	return func(r store.Reader, current []string) (*store.Changes, error) {
		plan := edit.NewPlan(r, edit.Options{})
		if err := plan.Mentions(ctx, current, results); err != nil {
			return nil, err
		}
		return plan.Changes(ctx)
	}, err
}

// checkSize refuses stories that are more than one run.
func (h *handlers) checkSize(ctx context.Context, stories []string) error {
	if len(stories) == 1 {
		return nil
	}
	sizes, err := h.store.Sizes(ctx, domain.KindStory, stories, domain.Everything)
	if len(store.FirstRun(sizes.Items, storiesAtOnce)) < len(sizes.Items) {
		return queue.ErrTooLarge
	}
	return err
}

// readTexts reads the stories that exist.
func readTexts(ctx context.Context, r store.RecordReader, stories []string) (keys []string, texts []*mentions.Text, err error) {
	articles, err := store.Read[*kinds.Story](ctx, r, kinds.Stories, stories)
	if err != nil {
		return nil, nil, err
	}
	articles = slices.DeleteFunc(articles, func(article *kinds.Story) bool { return article == nil })
	texts, err = onAllCores(ctx, len(articles), func(i int) *mentions.Text { return mentions.Read(articles[i]) })
	return domain.Map(articles, func(article *kinds.Story) string { return article.Key }), texts, err
}

// dictionaryFor reads the entities that the texts could name, each once.
func (h *handlers) dictionaryFor(ctx context.Context, texts []*mentions.Text) (*mentions.Dictionary, error) {
	found, err := h.store.MatchSizes(ctx, mentions.ProbesOf(texts), namesAtOnce+1)
	if err != nil {
		return nil, err
	} else if len(found) > namesAtOnce {
		return nil, errTooManyNames
	}
	dictionary := &mentions.Dictionary{}
	for run := range store.Runs(found, entitiesAtOnce) {
		entities, err := store.ReadRun[kinds.Entity](ctx, h.store, run)
		if err != nil {
			return nil, err
		}
		for _, entity := range entities {
			dictionary.Add(entity)
		}
		if dictionary.Weight() > namesAtOnce {
			return nil, errTooManyNames
		}
	}
	return dictionary, nil
}

// link returns the results by story, and the weight of the names that it tried. It
// tries all of a story's candidates or fails: without one, a name could go to its rival.
func link(ctx context.Context, r store.LinkReader, dictionary *mentions.Dictionary, stories []string, texts []*mentions.Text) (map[string]mentions.Result, int, error) {
	var names atomic.Int64
	shortlists, err := onAllCores(ctx, len(texts), func(i int) (shortlist mentions.Shortlist) {
		if names.Load() <= namesAtOnce {
			shortlist = dictionary.Shortlist(texts[i])
			names.Add(int64(shortlist.Weight()))
		}
		return shortlist
	})
	if err != nil {
		return nil, 0, err
	} else if names.Load() > namesAtOnce {
		return nil, 0, errTooManyNames
	}
	drafts, err := onAllCores(ctx, len(texts), func(i int) *mentions.Draft { return texts[i].Match(shortlists[i].Candidates()) })
	if err != nil {
		return nil, 0, err
	}
	employers, err := readEmployers(ctx, r, domain.Distinct(slices.Concat(domain.Map(drafts, (*mentions.Draft).People)...)))
	if err != nil {
		return nil, 0, err
	}
	linked, err := onAllCores(ctx, len(drafts), func(i int) mentions.Result { return drafts[i].Link(employers) })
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
