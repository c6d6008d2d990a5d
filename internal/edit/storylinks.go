package edit

import (
	"context"

	"interlock/domain"
)

// StoryLinks plans verdicts and synced links between stored stories and entities.
func (p *Plan) StoryLinks(ctx context.Context, inputs []domain.StoryLinkInput) error {
	var ends []domain.ID
	for _, input := range inputs {
		ends = append(ends, input.Entity, domain.ID{Kind: domain.KindStory, Key: input.Story})
	}
	absent := map[domain.Kind]map[string]error{}
	for _, kind := range append([]domain.Kind{domain.KindStory}, domain.EntityKinds...) {
		var err error
		if absent[kind], err = p.absent(ctx, kind, domain.KeysOf(kind, ends)); err != nil {
			return err
		}
	}
	var sound []domain.StoryLinkInput
	for i, input := range inputs {
		c := p.check()
		c.reference("story", input.Story, absent[domain.KindStory])
		if !input.Entity.Kind.IsEntity() {
			c.fail("entity", domain.Invalid("a story can mention only a Company, a Person or a Minister"))
		}
		c.reference("entity", input.Entity.Key, absent[input.Entity.Kind])
		if p.passes(i, c) {
			sound = append(sound, input)
		}
	}
	return p.mergeStoryLinks(ctx, sound)
}

// mergeStoryLinks plans inputs whose ends are known to exist.
func (p *Plan) mergeStoryLinks(ctx context.Context, inputs []domain.StoryLinkInput) error {
	stories := domain.Distinct(domain.Map(inputs, func(input domain.StoryLinkInput) string { return input.Story }))
	stored, err := p.reader.StoryLinks(ctx, stories)
	if err != nil {
		return err
	}
	// Keys hold no control characters, so the line break joins without clashes.
	pair := func(story string, entity domain.ID) string { return story + "\n" + entity.String() }
	links := newDrafts[domain.StoryLink](nil, nil)
	for _, list := range stored {
		for _, link := range list {
			links.stored[pair(link.Story, link.Entity)] = &link
		}
	}
	for _, input := range inputs {
		key := pair(input.Story, input.Entity)
		link, _ := links.base(key)
		link.Story, link.Entity = input.Story, input.Entity
		link.Verdict, link.Synced = input.Verdict.Or(link.Verdict), input.Synced.Or(link.Synced)
		links.put(key, &link)
	}
	links.tally(p)
	for _, r := range links.differences() {
		p.changes.StoryLinks = append(p.changes.StoryLinks, *r.after)
	}
	return nil
}
