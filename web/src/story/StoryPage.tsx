import { useApi } from "../api/hooks";
import { nameOf } from "../api/nodes";
import { EditNode } from "../edit/buttons";
import { StoryDocument, type StoryField, type StoryQuery } from "../generated/graphql";
import { JudgedInPlace } from "../review/JudgedInPlace";
import { day, joined } from "../ui/format";
import { Heading, NotFound } from "../ui/Heading";
import { Mark } from "../ui/NodeLink";
import { Empty, Loaded } from "../ui/States";
import { useAddress } from "../ui/useAddress";
import { useMentions } from "./allMentions";
import { doubtsOf } from "./doubts";
import { Highlighted, type Highlight } from "./Highlighted";
import { StoryLinks } from "./StoryLinks";

export type Story = NonNullable<StoryQuery["story"]>;

export function StoryPage() {
  const [param] = useAddress();
  const result = useApi(StoryDocument, { key: param("key") });
  return (
    <Loaded result={result}>
      {({ story }) =>
        story ? <Article key={story.id} story={story} graphiql={result.graphiql} /> : <NotFound what="story" />
      }
    </Loaded>
  );
}

function Article({ story, graphiql }: { story: Story; graphiql: string }) {
  const mentions = useMentions(story.key);
  const highlights: Highlight[] = [
    ...mentions.all.flatMap(({ node, spans }) => spans.map((span) => ({ ...span, node }))),
    ...doubtsOf(story).flatMap((doubt) => doubt.quotes),
  ];
  const marked = (field: StoryField, text: string) => (
    <Highlighted text={text} highlights={highlights.filter((span) => span.field === field)} />
  );
  return (
    <div className="columns story-page">
      <article>
        <Heading
          kicker={
            <>
              <Mark kind="story" />
              {joined([day(story.published), ...story.topics])}
            </>
          }
          title={nameOf(story)}
          shown={marked("TITLE", nameOf(story))}
        >
          <EditNode type="Story" node={story} />
          <span className="tools">
            {story.url && <Source url={story.url} />}
            <a href={graphiql}>Open in GraphiQL</a>
          </span>
        </Heading>
        {story.body ? (
          <div className="prose">{marked("BODY", story.body)}</div>
        ) : (
          <Empty>Only the headline is stored.</Empty>
        )}
      </article>
      <aside>
        <JudgedInPlace>{(judge) => <StoryLinks story={story} mentions={mentions.list} judge={judge} />}</JudgedInPlace>
      </aside>
    </div>
  );
}

/** Only a web address becomes a link; any other, such as `javascript:`, stays text. */
function Source({ url }: { url: string }) {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return <span>Source: {url}</span>;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      Read at {new URL(url).hostname}
    </a>
  );
}
