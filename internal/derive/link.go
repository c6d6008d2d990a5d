package derive

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"interlock/domain"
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
		changes := &store.Changes{}
		return changes, addDifferences(ctx, r, changes, current, results)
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
func readTexts(ctx context.Context, r store.NodeReader, stories []string) (keys []string, texts []*mentions.Text, err error) {
	articles, err := r.Articles(ctx, stories)
	if err != nil {
		return nil, nil, err
	}
	articles = slices.DeleteFunc(articles, func(article *domain.Article) bool { return article == nil })
	texts, err = onAllCores(ctx, len(articles), func(i int) *mentions.Text { return mentions.Read(articles[i]) })
	return domain.Map(articles, func(article *domain.Article) string { return article.Key }), texts, err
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
		entities, err := store.ReadRun[domain.Entity](ctx, h.store, run)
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
		pages, err := r.Employments(ctx, domain.KindPerson, some, nil, domain.Everything)
		if err != nil {
			return nil, err
		}
		for i, page := range pages {
			employers[some[i]] = domain.Map(page.Items, func(job *domain.Employment) string { return job.Company })
		}
	}
	return employers, nil
}

// addDifferences adds what it takes to make the stored links and ambiguities of the stories match their results.
func addDifferences(ctx context.Context, r store.LinkReader, changes *store.Changes, stories []string, results map[string]mentions.Result) error {
	links, err := r.StoryLinks(ctx, stories)
	if err != nil {
		return err
	}
	ambiguities, err := r.Ambiguities(ctx, stories)
	if err != nil {
		return err
	}
	for i, story := range stories {
		result := results[story]
		changes.StoryLinks = append(changes.StoryLinks, changedLinks(story, links[i], result.Mentions)...)
		if !slices.EqualFunc(ambiguities[i], result.Ambiguities, sameAmbiguity) {
			changes.Ambiguities = append(changes.Ambiguities, store.StoryAmbiguities{Story: story, Ambiguities: result.Ambiguities})
		}
	}
	return nil
}

// changedLinks returns the links whose spans differ. What a sync or an editor said stays.
func changedLinks(story string, stored []domain.StoryLink, found []mentions.Mention) []domain.StoryLink {
	spans := make(map[domain.ID][]domain.TextSpan, len(found))
	for _, mention := range found {
		spans[mention.Entity] = mention.Spans
	}
	var changed []domain.StoryLink
	for _, link := range stored {
		if !slices.Equal(link.Spans, spans[link.Entity]) {
			link.Spans = spans[link.Entity]
			changed = append(changed, link)
		}
		delete(spans, link.Entity)
	}
	for _, mention := range found {
		if _, isNew := spans[mention.Entity]; isNew {
			changed = append(changed, domain.StoryLink{Story: story, Entity: mention.Entity, Spans: mention.Spans})
		}
	}
	return changed
}

func sameAmbiguity(a, b domain.Ambiguity) bool {
	return a.Span == b.Span && a.Crowded == b.Crowded && slices.Equal(a.Candidates, b.Candidates)
}
