package resolvers

import (
	"cmp"
	"context"
	"sync"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/markup"
	"interlock/graph"
	"interlock/store"
)

func (a *arrival) span(story string, span domain.TextSpan) *graph.TextSpan {
	return &graph.TextSpan{TextSpan: span, Member: a.spans.Join(graph.StorySpan{Story: story, TextSpan: span})}
}

func (a *arrival) spansIn(story string, spans []domain.TextSpan) []*graph.TextSpan {
	return domain.Map(spans, func(span domain.TextSpan) *graph.TextSpan { return a.span(story, span) })
}

func (a *arrival) mention(link *kinds.StoryLink) graph.Mention {
	return graph.Mention{Origin: link.Origin(), Confidence: link.Certainty(), Cited: link.Cited(), Spans: a.spansIn(link.Story, link.Spans)}
}

type spanResolver struct{ *resolver }

func (r spanResolver) Sentence(ctx context.Context, span *graph.TextSpan) (string, error) {
	return load(ctx, span.Member, r.sentences)
}

// sentences reads each story once, and takes each of its fields apart at most once.
func (r spanResolver) sentences(ctx context.Context, spans []graph.StorySpan) ([]string, error) {
	keys, places := domain.Distinct(domain.Map(spans, func(span graph.StorySpan) string { return span.Story })), map[string][]int{}
	for i, span := range spans {
		places[span.Story] = append(places[span.Story], i)
	}
	stories, err := store.Read[*kinds.Story](ctx, r.Store, kinds.Stories, keys)
	if err != nil {
		return nil, err
	}
	sentences, meter := make([]string, len(spans)), domain.MeterOf(domain.Showing(ctx))
	for i, story := range domain.Map(stories, valueOf) {
		title, body := sentencesOf(story.Title), sentencesOf(story.Body)
		for _, place := range places[keys[i]] {
			span, in := spans[place], body
			if span.Field == domain.FieldTitle {
				in = title
			}
			// Until an edited story is linked again, a span may lie outside its text.
			sentences[place] = cmp.Or(in().Around(span.Start, span.End), domain.FirstRunes(span.Text, markup.MaxSentence))
			if err := cmp.Or(ctx.Err(), meter.Read(0, domain.Weight{Long: len(sentences[place])})); err != nil {
				return nil, err
			}
		}
	}
	return sentences, nil
}

func sentencesOf(text string) func() *markup.Sentences {
	return sync.OnceValue(func() *markup.Sentences { return markup.ReadSentences(text) })
}
