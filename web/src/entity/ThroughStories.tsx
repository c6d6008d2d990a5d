import { usePages } from "../api/hooks";
import type { Named } from "../api/nodes";
import { ThroughStoriesDocument, ThroughStoriesEndDocument, type CoMentionFragment } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { chainLinks } from "../graph/links";
import { ListPanel } from "../ui/ListPanel";
import { nodeColumns, nodesColumn, type Column } from "../ui/Table";
import { useDepth } from "./useDepth";
import { useNearer } from "./useNearer";

const mostDrawn = 20;

const columns: Column<CoMentionFragment>[] = [
  ...nodeColumns("Name", (row: CoMentionFragment) => row.node),
  nodesColumn("Evidence", (row: CoMentionFragment) => (row.depth === 1 ? row.stories : row.via)),
  { name: "Stories", value: (row) => row.storyCount, numeric: true },
  { name: "Depth", value: (row) => row.depth, numeric: true },
];

export function ThroughStories({ entity }: { entity: Named }) {
  const [depth, depthControl] = useDepth(3);
  const variables = { id: entity.id, depth };
  const nearer = useNearer(ThroughStoriesEndDocument, variables, ({ node }) =>
    node && "connectionsThroughStories" in node ? node.connectionsThroughStories : null,
  );
  const list = usePages(
    ThroughStoriesDocument,
    { ...variables, first: 10, after: nearer.after },
    ({ node }) => (node && "connectionsThroughStories" in node ? node.connectionsThroughStories : null),
    nearer.enabled,
  );
  const links = (row: CoMentionFragment) =>
    chainLinks([entity, ...(row.depth === 1 ? row.stories.slice(0, 1) : row.via), row.node]);
  return (
    <ListPanel
      title="Connections through stories"
      list={nearer.leftOut(list)}
      columns={columns}
      controls={
        <>
          {depthControl}
          <small>{nearer.note}</small>
        </>
      }
      empty="No story leads to anyone at this depth."
      figure={(rows) => <Graph focus={[entity]} links={rows.slice(-mostDrawn).flatMap(links)} />}
    />
  );
}
