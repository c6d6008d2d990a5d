import { usePages } from "../api/hooks";
import type { Named } from "../api/nodes";
import { ThroughStoriesDocument, type CoMentionFragment } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { chainLinks } from "../graph/links";
import { ListPanel } from "../ui/ListPanel";
import { nodeColumns, nodesColumn, type Column } from "../ui/Table";
import { useDepth } from "./useDepth";

const mostDrawn = 20;

const columns: Column<CoMentionFragment>[] = [
  ...nodeColumns("Name", (row: CoMentionFragment) => row.node),
  nodesColumn("Evidence", (row: CoMentionFragment) => (row.depth === 1 ? row.stories : row.via)),
  { name: "Stories", value: (row) => row.storyCount, numeric: true },
  { name: "Depth", value: (row) => row.depth, numeric: true },
];

export function ThroughStories({ entity }: { entity: Named }) {
  const [depth, depthControl] = useDepth(3);
  const list = usePages(ThroughStoriesDocument, { id: entity.id, depth, first: 10 }, ({ node }) =>
    node && "connectionsThroughStories" in node ? node.connectionsThroughStories : null,
  );
  const links = (row: CoMentionFragment) =>
    chainLinks([entity, ...(row.depth === 1 ? row.stories.slice(0, 1) : row.via), row.node]);
  return (
    <ListPanel
      title="Connections through stories"
      list={list}
      columns={columns}
      controls={depthControl}
      empty="No story names them together with anyone else."
      figure={(rows) => <Graph focus={[entity]} links={rows.slice(-mostDrawn).flatMap(links)} />}
    />
  );
}
