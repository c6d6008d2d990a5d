import { rowsParam, usePages } from "../api/hooks";
import { kindOf, nameOf, type Named } from "../api/nodes";
import {
  SharedStoriesDocument,
  ThroughStoriesDocument,
  ThroughStoriesEndDocument,
  type CoMentionFragment,
} from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { chainLinks } from "../graph/links";
import { joined, plural } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { useAddress } from "../ui/useAddress";
import { between, coMentionColumns } from "./coMentionColumns";
import { NoConnection } from "./NobodyAtDepth";
import { SharedStories } from "./SharedStories";
import { StoryFilters, storyFiltersIn } from "./StoryFilters";
import { useDepth } from "./useDepth";
import { useNearer } from "./useNearer";

/** A spreadsheet's cell takes about this many dated titles. A connection's own file has them all. */
const mostStoriesInCell = 100;

const connectionsIn = <Page,>({ node }: { node?: { id: string; connectionsThroughStories?: Page } | null }) =>
  node?.connectionsThroughStories;

export function ThroughStories({ entity }: { entity: Named }) {
  const [param, change] = useAddress();
  const [depth, depthControl] = useDepth(3);
  const { limits, only, period } = storyFiltersIn(param);
  const variables = { id: entity.id, depth, ...limits, first: 10 };
  const nearer = useNearer(ThroughStoriesEndDocument, variables, connectionsIn);
  const paged = { ...variables, after: nearer.after };
  const list = usePages(ThroughStoriesDocument, { ...paged, stories: 1 }, connectionsIn, nearer.enabled);
  const { all } = usePages(ThroughStoriesDocument, { ...paged, stories: mostStoriesInCell }, connectionsIn, false);

  const chain = (row: CoMentionFragment) => [entity, ...between(row), row.node];
  const isOpen = (row: CoMentionFragment) => row.node.id === param("with");
  const opener = (row: CoMentionFragment) => (
    <button
      className="opener"
      aria-expanded={isOpen(row)}
      onClick={() =>
        change({ with: isOpen(row) ? "" : row.node.id, [rowsParam(SharedStoriesDocument)]: "" }, { replace: true })
      }
    >
      {row.depth === 1 ? plural(row.storyCount, "story", "stories") : "Read"}
    </button>
  );
  function storiesOfEachStep(row: CoMentionFragment) {
    const entities = chain(row).filter(({ id }) => kindOf(id) !== "story");
    return entities
      .slice(1)
      .map((next, i) => (
        <SharedStories key={next.id} pair={[entities[i] ?? entity, next]} filter={limits.filter} period={period} />
      ));
  }
  return (
    <ListPanel
      title="Connections through stories"
      caption={joined(
        [`Connections of ${nameOf(entity)} through stories`, depth > 1 && `depth ${depth}`, only, period],
        ", ",
      )}
      list={{ ...nearer.leftOut(list), all }}
      columns={coMentionColumns(opener, list.data ?? [])}
      detail={(row) => isOpen(row) && storiesOfEachStep(row)}
      controls={
        <>
          {depthControl}
          <StoryFilters />
          {nearer.note && <small>{nearer.note}</small>}
        </>
      }
      empty={<NoConnection of={entity} depth={depth} />}
      mostDrawn={30}
      figure={(rows) => <Graph focus={[entity]} links={rows.flatMap((row) => chainLinks(chain(row)))} />}
    />
  );
}
