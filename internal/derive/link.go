package derive

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/internal/jobs"
	"interlock/internal/mentions"
	"interlock/store"
)

// storiesAtOnce bounds the bodies that are in memory together.
const storiesAtOnce = 200

// linkStories works outside the writers' turn. That is safe because any write that
// could change its results queues the story again, directly or through a term.
func (h *handlers) linkStories(ctx context.Context, batch *jobs.Batch) (jobs.Finish, error) {
	keys, texts, err := readTexts(ctx, h.store, batch.Subjects())
	if err != nil {
		return nil, err
	}
	matched, err := h.store.MatchEntities(ctx, domain.Map(texts, func(text *mentions.Text) store.TermQuery {
		return store.TermQuery{Groups: [][]string{text.Probes()}}
	}))
	if err != nil {
		return nil, err
	}
	results, err := link(ctx, h.store, keys, func(i int) *mentions.Draft {
		return texts[i].Match(domain.Map(matched[i], mentions.CandidateOf))
	})
	return func(r store.Reader, current []string) (*store.Changes, error) {
		changes := &store.Changes{}
		return changes, addDifferences(ctx, r, changes, current, results)
	}, err
}

// readTexts reads the stories that exist.
func readTexts(ctx context.Context, r store.NodeReader, stories []string) (keys []string, texts []*mentions.Text, err error) {
	articles, err := r.Articles(ctx, stories)
	if err != nil {
		return nil, nil, err
	}
	articles = slices.DeleteFunc(articles, func(article *domain.Article) bool { return article == nil })
	keys = domain.Map(articles, func(article *domain.Article) string { return article.Key })
	return keys, onAllCores(len(articles), func(i int) *mentions.Text { return mentions.Read(articles[i]) }), nil
}

// link drafts each story, reads the jobs that the drafts ask for, and returns the results by story.
func link(ctx context.Context, r store.LinkReader, stories []string, draft func(i int) *mentions.Draft) (map[string]mentions.Result, error) {
	drafts := onAllCores(len(stories), draft)
	people := domain.Distinct(slices.Concat(domain.Map(drafts, (*mentions.Draft).People)...))
	pages, err := r.Employments(ctx, domain.KindPerson, people, nil, domain.Everything)
	if err != nil {
		return nil, err
	}
	employers := make(map[string][]string, len(people))
	for i, page := range pages {
		employers[people[i]] = domain.Map(page.Items, func(job *domain.Employment) string { return job.Company })
	}
	results := make(map[string]mentions.Result, len(stories))
	for i, result := range onAllCores(len(drafts), func(i int) mentions.Result { return drafts[i].Link(employers) }) {
		results[stories[i]] = result
	}
	return results, nil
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
	return a.Span == b.Span && slices.Equal(a.Candidates, b.Candidates)
}
