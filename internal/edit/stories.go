package edit

import (
	"context"

	"interlock/domain"
)

// Stories plans upserts, and returns each input's story as it will be stored.
func (p *Plan) Stories(ctx context.Context, inputs []domain.StoryInput) ([]*domain.Article, error) {
	keys := domain.Map(inputs, func(input domain.StoryInput) string { return input.Key })
	sound := p.soundKeys(keys)
	stored, err := p.reader.Articles(ctx, sound)
	if err != nil {
		return nil, err
	}
	articles := newDrafts(sound, stored)
	for i, input := range inputs {
		c := p.check()
		if article := mergeStory(c, input, articles); p.passes(i, c) {
			articles.put(input.Key, article)
		}
	}
	articles.tally(p)
	for _, r := range articles.differences() {
		p.changes.Stories = append(p.changes.Stories, r.after)
		if r.created() || r.before.Title != r.after.Title || r.before.Body != r.after.Body {
			p.indexStory(r.after)
		}
	}
	return domain.Map(keys, articles.get), nil
}

func mergeStory(c *check, input domain.StoryInput, articles *drafts[domain.Article]) *domain.Article {
	c.key("key", input.Key)
	stored, _ := articles.base(input.Key)
	published := input.Published.Or(stored.Published)
	if published != nil {
		instant, err := domain.CleanTime(*published)
		c.fail("published", err)
		published = &instant
	}
	return &domain.Article{
		Story: domain.Story{
			Key:       input.Key,
			Title:     c.short("title", input.Title.Or(stored.Title)),
			URL:       c.short("url", input.URL.Or(stored.URL)),
			Published: published,
			Topics:    c.labels("topics", input.Topics.Or(stored.Topics)),
		},
		Body: c.long("body", input.Body.Or(stored.Body)),
	}
}
