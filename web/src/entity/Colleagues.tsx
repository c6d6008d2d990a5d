import { usePages } from "../api/hooks";
import { keyOf, nameOf, type Named } from "../api/nodes";
import { ColleaguesDocument, ColleaguesEndDocument } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { jobLink } from "../graph/links";
import { TickFilter } from "../search/Switches";
import { joined } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { useAddress } from "../ui/useAddress";
import { colleagueColumns } from "./colleagueColumns";
import { NoColleague } from "./NobodyAtDepth";
import { useDepth } from "./useDepth";
import { useNearer } from "./useNearer";

const colleaguesIn = <Page,>(data: { person?: { colleagues?: Page } | null }) => data.person?.colleagues;

export function Colleagues({ person }: { person: Named }) {
  const [param] = useAddress();
  const [depth, depthControl] = useDepth(4);
  const sameTime = param("sameTime") !== "";
  const variables = { key: keyOf(person.id), depth, sameTime, first: 12 };
  const nearer = useNearer(ColleaguesEndDocument, variables, colleaguesIn);
  const list = usePages(ColleaguesDocument, { ...variables, after: nearer.after }, colleaguesIn, nearer.enabled);
  return (
    <ListPanel
      title="Colleagues"
      caption={joined(
        [`Colleagues of ${nameOf(person)}`, depth > 1 && `depth ${depth}`, sameTime && "at the same time"],
        ", ",
      )}
      list={nearer.leftOut(list)}
      columns={colleagueColumns}
      empty={<NoColleague of={person} depth={depth} />}
      controls={
        <>
          {depthControl}
          <TickFilter name="sameTime" label="Only at the same time" />
          <small>{nearer.note}</small>
        </>
      }
      mostDrawn={36}
      figure={(rows) => <Graph focus={[person]} links={rows.flatMap((row) => row.via.map(jobLink))} />}
    />
  );
}
