import { usePages } from "../api/hooks";
import { keyOf, type Named } from "../api/nodes";
import { ColleaguesDocument, type ColleagueFragment } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { jobLink } from "../graph/links";
import { ListPanel } from "../ui/ListPanel";
import { nodeColumns, nodesColumn, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";
import { useDepth } from "./useDepth";

const mostDrawn = 30;

/** The employers and people between the two ends. Each step of `via` is two jobs at one employer. */
const between = ({ via }: ColleagueFragment) =>
  via.map((job, i) => (i % 2 === 0 ? job.company : job.person)).slice(0, -1);

const columns: Column<ColleagueFragment>[] = [
  ...nodeColumns("Colleague", (row: ColleagueFragment) => row.node),
  { name: "Role there", value: (row) => row.via.at(-1)?.title },
  nodesColumn("Through", between),
  { name: "Depth", value: (row) => row.depth, numeric: true },
];

export function Colleagues({ person }: { person: Named }) {
  const [param, change] = useAddress();
  const [depth, depthControl] = useDepth(4);
  const sameTime = param("sameTime") !== "";
  const list = usePages(
    ColleaguesDocument,
    { key: keyOf(person.id), depth, sameTime, first: 15 },
    (data) => data.person?.colleagues,
  );
  return (
    <ListPanel
      title="Colleagues"
      list={list}
      columns={columns}
      empty="No one is known to have shared an employer."
      controls={
        <>
          {depthControl}
          <label>
            <input type="checkbox" checked={sameTime} onChange={() => change({ sameTime: sameTime ? "" : "1" })} /> Only
            at the same time
          </label>
        </>
      }
      figure={(rows) => (
        <Graph focus={[person]} links={rows.slice(-mostDrawn).flatMap((row) => row.via.map(jobLink))} />
      )}
    />
  );
}
