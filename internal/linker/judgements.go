package linker

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/mentions"
	"interlock/store"
)

var pins = store.Hop{Link: kinds.StoryLinks, Where: store.OneOf{Field: kinds.StoryLinks.Field("verdict"), Values: []string{string(domain.VerdictPinned)}}}

// readJudgements takes two statements, which find nothing for most stories.
func readJudgements(ctx context.Context, r store.Reader, stories []string) ([]mentions.Judgements, error) {
	ids := domain.IDs(domain.KindStory, stories)
	links, err := store.Follow[*kinds.StoryLink](ctx, r, pins, ids)
	if err != nil {
		return nil, err
	}
	settlements, err := store.Follow[*kinds.Settlement](ctx, r, store.Hop{Link: kinds.Settlements}, ids)
	if err != nil {
		return nil, err
	}
	judged := make([]mentions.Judgements, len(stories))
	for i := range judged {
		for _, link := range links[i] {
			// An overlay adds its own links, whatever the hop asks.
			if link.Verdict == domain.VerdictPinned {
				judged[i].Pinned = append(judged[i].Pinned, link.Entity)
			}
		}
		for _, settlement := range settlements[i] {
			judged[i].Settled = append(judged[i].Settled, mentions.Settled{Name: settlement.Name, Entity: settlement.Entity})
		}
	}
	return judged, nil
}
