import type { DescribedFragment, DoubtsFragment, HeadlineFragment, QuoteFragment } from "../generated/graphql";

interface InStory {
  id: string;
  story: HeadlineFragment & { key: string };
  quotes: QuoteFragment[];
}

/** A name that fits several entities. It has no candidates if they are too many to list. */
export type Ambiguity = InStory & { name: string; candidates: DescribedFragment[] };
export type Suggestion = InStory & { suggested: DescribedFragment };
export type Doubt = Ambiguity | Suggestion;

export function doubtsOf({ ambiguousMentions, suggestedMentions, ...story }: DoubtsFragment): Doubt[] {
  const ambiguities = new Map<string, Ambiguity>();
  for (const { span, candidates } of ambiguousMentions) {
    const quotes = [...(ambiguities.get(span.text)?.quotes ?? []), span];
    ambiguities.set(span.text, { id: `${story.id} ${span.text}`, story, quotes, name: span.text, candidates });
  }
  return [
    ...ambiguities.values(),
    ...suggestedMentions.map(({ node, spans }) => ({
      id: `${story.id} ${node.id}`,
      story,
      quotes: spans,
      suggested: node,
    })),
  ];
}

export const questionOf = (doubt: Doubt) =>
  "name" in doubt ? `Which ${doubt.name}?` : `Is this ${doubt.suggested.name}?`;
