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
import { EmptyAtDepth } from "./EmptyAtDepth";
import { SharedStories } from "./SharedStories";
import { useDepth } from "./useDepth";
import { useNearer } from "./useNearer";
import { useStoryFilters } from "./useStoryFilters";

/** A spreadsheet's cell takes about this many dated titles. A connection's own file has them all. */
const mostStoriesInCell = 100;

const connectionsIn = <Page,>({ node }: { node?: { id: string; connectionsThroughStories?: Page } | null }) =>
  node?.connectionsThroughStories;

export function ThroughStories({ entity }: { entity: Named }) {
  const [param, change] = useAddress();
  const [depth, depthControl] = useDepth(3);
  const { filter, types, period, summary, isBackwards, clear, controls } = useStoryFilters();
  const unfiltered = { id: entity.id, depth, first: 10 };
  const variables = { ...unfiltered, types, filter };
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
        <SharedStories key={next.id} pair={[entities[i] ?? entity, next]} filter={filter} period={period} />
      ));
  }
  return (
    <ListPanel
      title="Connections through stories"
      caption={joined(
        [`Connections of ${nameOf(entity)} through stories`, depth > 1 && `depth ${depth}`, summary],
        ", ",
      )}
      list={{ ...nearer.leftOut(list), all }}
      columns={coMentionColumns(opener, list.data ?? [])}
      detail={(row) => isOpen(row) && storiesOfEachStep(row)}
      controls={
        <>
          {depthControl}
          {controls}
          {nearer.note && <small>{nearer.note}</small>}
          {period && <small>Undated stories are left out.</small>}
        </>
      }
      empty={
        <EmptyAtDepth
          operation={ThroughStoriesEndDocument}
          unfiltered={unfiltered}
          pick={connectionsIn}
          none="No story leads to anyone at this depth."
          filtered={
            isBackwards
              ? "The period ends before it begins."
              : summary && `The filters leave no one at this depth: ${summary}.`
          }
          onClear={clear}
        />
      }
      mostDrawn={30}
      figure={(rows) => <Graph focus={[entity]} links={rows.flatMap((row) => chainLinks(chain(row)))} />}
    />
  );
}
