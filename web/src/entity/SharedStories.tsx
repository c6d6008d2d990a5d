import { Link } from "react-router";
import { usePages } from "../api/hooks";
import { addressOf, kindOf, nameOf, type Named } from "../api/nodes";
import { SharedStoriesDocument, type SharedStoryFragment as Story, type StoryFilter } from "../generated/graphql";
import { day, joined } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { Marked } from "../ui/Marked";
import { fileColumns, nodeColumns } from "../ui/Table";

type Pair = [Named, Named];

const mentionOf = (story: Story, entity: Named) => story.mentions.edges.find(({ node }) => node.id === entity.id);
const spansOf = (story: Story, entity: Named) => mentionOf(story, entity)?.spans ?? [];

/** A sentence that names both, or else one for each. The body goes before the title, which is shown anyway. */
function sentences(story: Story, pair: Pair) {
  const [first = [], second = []] = pair.map((entity) =>
    spansOf(story, entity)
      .toSorted((a, b) => Number(a.field === "TITLE") - Number(b.field === "TITLE"))
      .map((span) => span.sentence),
  );
  const shared = first.find((sentence) => second.includes(sentence));
  return shared ? [shared] : [...first.slice(0, 1), ...second.slice(0, 1)];
}

/** Why a story is weaker evidence than it looks. */
function caveat(story: Story, pair: Pair) {
  const caveats = pair.map((entity) => {
    const mention = mentionOf(story, entity);
    if (mention?.cited) return `Only credits ${nameOf(entity)} as a source, so it is not counted.`;
    return mention?.spans.length === 0 && `Linked to ${nameOf(entity)} by an editor or an import, not by its text.`;
  });
  return joined(caveats, " ");
}

/** The words by which a story calls the two. */
const namesIn = (story: Story, pair: Pair) =>
  new Map(pair.flatMap((entity) => spansOf(story, entity).map((span) => [span.text, kindOf(entity.id)])));

/** Every story that mentions both, newest first, with the words in which it does. */
export function SharedStories({ pair, filter, period }: { pair: Pair; filter: StoryFilter; period: string }) {
  const variables = { filter: { ...filter, mentions: pair.map(({ id }) => id) }, first: 10 };
  const list = usePages(SharedStoriesDocument, variables, (data) => data.stories);
  const title = `Stories of ${pair.map(nameOf).join(" and ")}`;
  const columns = [
    ...nodeColumns("Story", (story: Story) => story),
    ...fileColumns<Story>({
      Published: (story) => story.published,
      Sentence: (story) => sentences(story, pair).join(" … "),
      Note: (story) => caveat(story, pair),
      Address: (story) => story.url,
    }),
  ];
  return (
    <ListPanel
      title={title}
      caption={joined([title, period], ", ")}
      list={list}
      columns={columns}
      empty="No story mentions both any longer."
    >
      {(stories) => (
        <ol className="evidence">
          {stories.map((story) => (
            <li key={story.id}>
              <Link to={addressOf(story)}>{nameOf(story)}</Link> <small className="whole">{day(story.published)}</small>
              {sentences(story, pair).map((text) => (
                <blockquote key={text}>
                  <Marked text={text} names={namesIn(story, pair)} />
                </blockquote>
              ))}
              <small className="below">{caveat(story, pair)}</small>
            </li>
          ))}
        </ol>
      )}
    </ListPanel>
  );
}
