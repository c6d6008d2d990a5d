import type { ReactNode } from "react";
import { Link } from "react-router";
import { rowsParam, usePages } from "../api/hooks";
import { address, kindOf, typeOf, type Named } from "../api/nodes";
import { graphiqlAddress } from "../api/request";
import { EntityStoriesDocument, JobsDocument, NeighboursDocument, PostsDocument } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { neighboursAt } from "../graph/useGrowth";
import { MergedKeys } from "../review/MergedKeys";
import { History } from "../sources/History";
import { Sources } from "../sources/Sources";
import { Headlines } from "../story/Headlines";
import { Heading } from "../ui/Heading";
import { Mark } from "../ui/NodeLink";
import { Panel } from "../ui/Panel";
import { Tabs } from "../ui/Tabs";
import { ThroughStories } from "./ThroughStories";

interface Props {
  entity: Named & { name: string };
  lede?: string | null;
  actions: ReactNode;
  facts: ReactNode;
  /** Tabs beside those that every entity has. */
  views?: Record<string, ReactNode>;
  children?: ReactNode;
}

const pageParams = ["key", rowsParam(EntityStoriesDocument), rowsParam(JobsDocument), rowsParam(PostsDocument)];

/** The page that companies, people and ministers share. */
export function Profile({ entity, lede, actions, facts, views, children }: Props) {
  const { id } = entity;
  const stories = usePages(EntityStoriesDocument, { id, first: 6 }, ({ node }) =>
    node && "stories" in node ? node.stories : null,
  );
  const tabs: Record<string, ReactNode> = {
    Network: (
      <Panel
        title="Direct links"
        caption={`Network of ${entity.name}`}
        graphiql={graphiqlAddress(NeighboursDocument, neighboursAt(id, 1))}
      >
        <Graph focus={[entity]} />
      </Panel>
    ),
    ...views,
    "Through stories": <ThroughStories entity={entity} />,
    Sources: <Sources of={entity} />,
    History: <History of={entity} />,
  };
  return (
    <>
      <Heading
        kicker={
          <>
            <Mark kind={kindOf(id)} />
            {typeOf(id)}
          </>
        }
        title={entity.name}
        lede={lede}
      >
        <Link className="button" to={address("/path", { from: id })}>
          Connect to…
        </Link>
        {actions}
      </Heading>
      <div className="columns">
        <div>
          <Tabs tabs={tabs} pageParams={pageParams} />
          {children}
        </div>
        <aside>
          {facts}
          <MergedKeys entity={entity} />
          <Headlines title="Stories" list={stories} empty="No story is linked to this record." />
        </aside>
      </div>
    </>
  );
}
