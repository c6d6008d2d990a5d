package edit

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
)

// Mentions makes the stories' spans and ambiguities those that the linker found. What a sync or an editor said stays.
func (p *Plan) Mentions(ctx context.Context, stories []string, found map[string]mentions.Result) error {
	ids := domain.IDs(domain.KindStory, stories)
	if err := p.graph.OpenLinks(ctx, kinds.StoryLinks, kinds.From, ids); err != nil {
		return err
	}
	for _, story := range ids {
		for _, link := range kinds.As[*kinds.StoryLink](p.graph.At(kinds.StoryLinks, kinds.From, story)) {
			p.editStoryLink(story.Key, link.Entity, func(link *kinds.StoryLink) { link.Spans = nil })
		}
		for _, mention := range found[story.Key].Mentions {
			p.editStoryLink(story.Key, mention.Entity, func(link *kinds.StoryLink) { link.Spans = mention.Spans })
		}
		p.graph.Put(&kinds.StoryAmbiguities{Story: story.Key, Ambiguities: found[story.Key].Ambiguities})
	}
	return nil
}

// editStoryLink changes a link of a story whose links are open, or makes it.
func (p *Plan) editStoryLink(story string, entity domain.ID, edit func(*kinds.StoryLink)) {
	link := &kinds.StoryLink{Story: story, Entity: entity}
	if stored, exists := p.graph.Get(kinds.StoryLinks, kinds.KeyOf(link)).(*kinds.StoryLink); exists {
		*link = *stored
	}
	edit(link)
	p.graph.Put(link)
}
