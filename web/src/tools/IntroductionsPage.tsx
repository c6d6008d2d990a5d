import { useEffect, useState } from "react";
import { Link } from "react-router";
import { usePages } from "../api/hooks";
import { address, keyOf } from "../api/nodes";
import {
  IntroductionsDocument,
  type IntroductionFragment,
  type IntroductionsQueryVariables,
} from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { jobLink } from "../graph/links";
import { Picker } from "../search/Picker";
import { plural } from "../ui/format";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { Empty } from "../ui/States";
import { nodeColumns, nodesColumn, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";

const mostDrawn = 10;

function together({ kind, dated, daysTogether: days }: IntroductionFragment) {
  if (kind === "ALUMNUS") return "No known overlap";
  if (!dated) return "Dates unknown";
  return days < 365 ? plural(days, "day") : plural(Math.round(days / 36.525) / 10, "year");
}

const columns: Column<IntroductionFragment>[] = [
  ...nodeColumns("Ask", (row: IntroductionFragment) => row.introducer),
  ...nodeColumns("To meet", (row: IntroductionFragment) => row.contact),
  nodesColumn("Both worked at", (row: IntroductionFragment) =>
    (row.kind === "ALUMNUS" ? row.via.slice(0, 1) : row.together).map((each) => each.company),
  ),
  { name: "Time together", value: together, numeric: true },
];

export function IntroductionsPage() {
  const [param, change] = useAddress();
  const [from, to] = [param("from"), param("to")];
  return (
    <>
      <Heading
        kicker="Introductions"
        title="Who can introduce us?"
        lede="People on your side who have worked with someone on theirs, longest time together first."
      />
      <div className="question">
        <Picker label="Our company" id={from} types={["COMPANY"]} onChange={(from) => change({ from, grown: "" })} />
        <Picker label="Their company" id={to} types={["COMPANY"]} onChange={(to) => change({ to, grown: "" })} />
        <Narrowing name="title" label="Contact’s title" />
        <Narrowing name="skill" label="Contact’s skill" />
      </div>
      {from && to ? (
        <Introductions
          from={keyOf(from)}
          to={keyOf(to)}
          title={param("title") || undefined}
          skill={param("skill") || undefined}
          first={20}
        />
      ) : (
        <Empty>Choose your company and the one that you want to reach.</Empty>
      )}
    </>
  );
}

/** Text that enters the address on Enter, or when the focus leaves. */
function Narrowing({ name, label }: { name: string; label: string }) {
  const [param, change] = useAddress();
  const [typed, setTyped] = useState<string>();
  useEffect(() => setTyped(undefined), [param(name)]);
  const apply = () => typed !== undefined && typed.trim() !== param(name) && change({ [name]: typed.trim() });
  return (
    <label className="field">
      {label}
      <input
        placeholder="Any"
        value={typed ?? param(name)}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={apply}
        onKeyDown={(event) => event.key === "Enter" && apply()}
      />
    </label>
  );
}

function Introductions(variables: IntroductionsQueryVariables) {
  const list = usePages(IntroductionsDocument, variables, (data) => data.introductions);
  function figure(rows: IntroductionFragment[]) {
    const drawn = rows.slice(0, mostDrawn);
    return <Graph focus={drawn.map((row) => row.introducer)} links={drawn.flatMap((row) => row.via.map(jobLink))} />;
  }
  return (
    <ListPanel
      title="Introductions"
      list={list}
      columns={columns}
      figure={figure}
      empty={
        <>
          No one known to work at your company now has a tie to someone there.{" "}
          <Link to={address("/path", { from: `Company:${variables.from}`, to: `Company:${variables.to}` })}>
            Look for a longer chain.
          </Link>
        </>
      }
    />
  );
}
