package edit

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
)

// Mentions makes the stories' links and doubts those that the linker found. What a sync or an editor said stays.
func (p *Plan) Mentions(ctx context.Context, stories []string, found map[string]mentions.Result) error {
	// What the linker finds is no dataset's word.
	if err := p.hear(ctx); err != nil {
		return err
	}
	ids := domain.IDs(domain.KindStory, stories)
	if err := p.graph.OpenLinks(ctx, kinds.StoryLinks, kinds.From, ids); err != nil {
		return err
	}
	for _, story := range ids {
		result := found[story.Key]
		for _, link := range p.storyLinks(story.Key) {
			p.putMention(story.Key, mentions.Mention{Entity: link.Entity})
		}
		for _, mention := range result.Mentions {
			p.putMention(story.Key, mention)
		}
		p.putDoubts(kinds.StoryDoubts{Story: story.Key, Ambiguities: result.Ambiguities, Suggestions: result.Suggestions, UnknownNames: result.Unknown})
		if len(result.Unknown) > 0 {
			p.withUnknownNames = append(p.withUnknownNames, story.Key)
		}
	}
	return nil
}

func (p *Plan) putMention(story string, mention mentions.Mention) {
	p.editStoryLink(story, mention.Entity, func(link *kinds.StoryLink) {
		link.Spans, link.Confidence, link.Credited, link.Settled = mention.Spans, mention.Confidence, mention.Cited, mention.Settled
	})
}

// putDoubts is for a story whose links are open.
func (p *Plan) putDoubts(doubts kinds.StoryDoubts) {
	ambiguities, suggestions := doubts.Open(p.storyLinks(doubts.Story))
	doubts.ToReview = len(ambiguities)+len(suggestions) > 0
	doubts.Ambiguities, doubts.Suggestions, doubts.UnknownNames = orNil(doubts.Ambiguities), orNil(doubts.Suggestions), orNil(doubts.UnknownNames)
	p.graph.Put(&doubts)
}

func orNil[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

func (p *Plan) storyLinks(story string) []*kinds.StoryLink {
	return kinds.As[*kinds.StoryLink](p.graph.At(kinds.StoryLinks, kinds.From, storyID(story)))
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
