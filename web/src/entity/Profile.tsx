import { Fragment, type ReactNode } from "react";
import { Link } from "react-router";
import { rowsParam, usePages } from "../api/hooks";
import { address, kindOf, typeOf, type Named } from "../api/nodes";
import { graphiqlAddress } from "../api/request";
import { EntityStoriesDocument, JobsDocument, NeighboursDocument, PostsDocument } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { neighboursAt } from "../graph/useGrowth";
import { MergedKeys } from "../review/MergedKeys";
import { Headlines } from "../story/Headlines";
import { Heading } from "../ui/Heading";
import { Mark } from "../ui/NodeLink";
import { Panel } from "../ui/Panel";
import { useAddress } from "../ui/useAddress";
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

/** The parameters of the page as a whole. Every other belongs to the open tab, and goes with it. */
const pageParams = ["key", rowsParam(EntityStoriesDocument), rowsParam(JobsDocument), rowsParam(PostsDocument)];

/** The page that companies, people and ministers share. */
export function Profile({ entity, lede, actions, facts, views, children }: Props) {
  const { id } = entity;
  const [param, change] = useAddress();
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
  };
  const view = Object.hasOwn(tabs, param("view")) ? param("view") : "Network";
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
          <nav className="tabs" aria-label="Views">
            {Object.keys(tabs).map((tab) => (
              <button
                key={tab}
                aria-pressed={tab === view}
                onClick={() => tab !== view && change({ view: tab }, { keepOnly: pageParams })}
              >
                {tab}
              </button>
            ))}
          </nav>
          <Fragment key={view}>{tabs[view]}</Fragment>
          {children}
        </div>
        <aside>
          {facts}
          <MergedKeys entity={entity} />
          <Headlines title="Stories" list={stories} empty="No story mentions this name." />
        </aside>
      </div>
    </>
  );
}
