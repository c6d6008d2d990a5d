import { asList, useApi } from "../api/hooks";
import { keyOf, type Named } from "../api/nodes";
import { UltimateOwnersDocument, type TopOwnerFragment } from "../generated/graphql";
import { count, stakeShare, years } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { NodeLinks } from "../ui/NodeLink";
import { nodeColumns, type Column } from "../ui/Table";
import { Stakes } from "./Stakes";
import { useDate } from "./useDate";

const most = 500;

const columns: Column<TopOwnerFragment>[] = [
  ...nodeColumns("Owner", (row: TopOwnerFragment) => row.owner),
  {
    name: "Chiefly through",
    value: ({ via }) =>
      via.map((stake) => `${stake.company.name} (${stakeShare(stake.share)}, ${years(stake)})`).join(" > "),
    cell: ({ via }) =>
      via.length > 1 ? <NodeLinks nodes={via.slice(0, -1).map((stake) => stake.company)} /> : "A direct stake",
  },
  { name: "Share", value: (row) => row.share, cell: (row) => stakeShare(row.share), numeric: true },
];

export function Ownership({ company }: { company: Named }) {
  const { problem } = useDate();
  return (
    <>
      <Stakes of={company} upward leading />
      {!problem && (
        <>
          <UltimateOwners company={company} />
          <Stakes of={company} />
        </>
      )}
    </>
  );
}

function UltimateOwners({ company }: { company: Named }) {
  const { date, when } = useDate();
  const result = useApi(UltimateOwnersDocument, { key: keyOf(company.id), asOf: date || undefined, first: most });
  const list = asList(result, (data) => data.company?.ultimateOwners);
  if (result.data?.company?.owners.totalCount === 0) return null;
  const counted = date ? `known to be held ${when}` : "not known to have ended";
  return (
    <ListPanel
      title="Ultimate owners"
      list={list}
      columns={columns}
      empty={`No chain of stakes that are ${counted} leads to an owner at the top.`}
      controls={
        list.data?.[0] && (
          <small>
            Those whom nobody is known to own, with their shares multiplied along all stakes that are {counted}.
            {list.total === most && ` Only the ${count(most)} largest are listed.`}
          </small>
        )
      }
    />
  );
}
