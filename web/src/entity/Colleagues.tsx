import { usePages } from "../api/hooks";
import { keyOf, type Named } from "../api/nodes";
import { ColleaguesDocument, ColleaguesEndDocument, type ColleagueFragment } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { jobLink } from "../graph/links";
import { ListPanel } from "../ui/ListPanel";
import { nodeColumns, nodesColumn, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";
import { useDepth } from "./useDepth";
import { useNearer } from "./useNearer";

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
  const variables = { key: keyOf(person.id), depth, sameTime };
  const nearer = useNearer(ColleaguesEndDocument, variables, (data) => data.person?.colleagues);
  const list = usePages(
    ColleaguesDocument,
    { ...variables, first: 12, after: nearer.after },
    (data) => data.person?.colleagues,
    nearer.enabled,
  );
  return (
    <ListPanel
      title="Colleagues"
      list={nearer.leftOut(list)}
      columns={columns}
      empty="No colleague is known at this depth."
      controls={
        <>
          {depthControl}
          <label>
            <input type="checkbox" checked={sameTime} onChange={() => change({ sameTime: sameTime ? "" : "1" })} /> Only
            at the same time
          </label>
          <small>{nearer.note}</small>
        </>
      }
      figure={(rows) => (
        <Graph focus={[person]} links={rows.slice(-mostDrawn).flatMap((row) => row.via.map(jobLink))} />
      )}
    />
  );
}
