import { rowsParam, useApi } from "../api/hooks";
import { nameOf } from "../api/nodes";
import { EditNode } from "../edit/buttons";
import { MentionsDocument, StoryDocument, type StoryField, type StoryQuery } from "../generated/graphql";
import { JudgedInPlace } from "../review/JudgedInPlace";
import { History } from "../sources/History";
import { Sources } from "../sources/Sources";
import { day, joined } from "../ui/format";
import { Heading, NotFound } from "../ui/Heading";
import { Mark } from "../ui/NodeLink";
import { Empty, Loaded } from "../ui/States";
import { Tabs } from "../ui/Tabs";
import { useAddress } from "../ui/useAddress";
import { WebLink } from "../ui/WebLink";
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
            {story.url && <WebLink url={story.url} linked="Read at" unlinked="Source:" />}
            <a href={graphiql}>Open in GraphiQL</a>
          </span>
        </Heading>
        <Tabs
          pageParams={["key", rowsParam(MentionsDocument)]}
          tabs={{
            Text: story.body ? (
              <div className="prose">{marked("BODY", story.body)}</div>
            ) : (
              <Empty>Only the headline is stored.</Empty>
            ),
            Sources: <Sources of={story} />,
            History: <History of={story} />,
          }}
        />
      </article>
      <aside>
        <JudgedInPlace>{(judge) => <StoryLinks story={story} mentions={mentions.list} judge={judge} />}</JudgedInPlace>
      </aside>
    </div>
  );
}
