import { asList, useApi } from "../api/hooks";
import type { Named } from "../api/nodes";
import { PathLengthDocument, PathsDocument } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { addressLifts } from "../search/addressLifts";
import { Lifts } from "../search/Lifts";
import { Choice } from "../ui/Choice";
import { plural } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { useAddress } from "../ui/useAddress";
import { Chain } from "./Chain";
import { questionOf } from "./pathQuestion";
import { linkOf, stepColumns, type Step } from "./steps";

const amounts = ["1", "3", "5", "10"];

function chainsOf(steps: Step[]) {
  return [...new Set(steps.map(({ chain }) => chain))].map((chain) => steps.filter((step) => step.chain === chain));
}

function figure(steps: Step[]) {
  const links = new Map(steps.map(linkOf).map((link) => [link.id, link]));
  const ends = [steps[0]?.from, steps.at(-1)?.to].filter((end) => end !== undefined);
  return <Graph chain={chainsOf(steps).length === 1} focus={ends} links={[...links.values()]} />;
}

export function Chains({ caption, onAvoid }: { caption: string; onAvoid: (node: Named) => void }) {
  const [param, change] = useAddress();
  const amount = amounts.find((each) => each === param("chains")) ?? "3";
  const result = useApi(PathsDocument, { ...questionOf(param), first: Number(amount) });
  const steps = asList(result, (data) =>
    data.paths?.flatMap(({ steps }, i) => steps.map((step, j): Step => ({ ...step, chain: i + 1, step: j + 1 }))),
  );
  const total = result.data?.paths?.length;
  return (
    <ListPanel
      title="Chains"
      caption={caption}
      list={{ ...steps, total }}
      columns={stepColumns}
      controls={
        <>
          <Choice
            label="Show up to"
            options={amounts.map((each) => [each, each])}
            value={amount}
            onChange={(chains) => change({ chains, grown: "" })}
          />
          {total === Number(amount) && <small>Shortest first. There may be more.</small>}
        </>
      }
      empty={total ? "These two have been merged into one record." : <NoChain />}
      figure={figure}
    >
      {(steps) => (
        <div className="routes">
          {chainsOf(steps).map((chain, i) => (
            <Chain key={i} steps={chain} onAvoid={onAvoid} />
          ))}
        </div>
      )}
    </ListPanel>
  );
}

function NoChain() {
  const lifts = addressLifts(useAddress(), questionOf, [
    { name: "through", value: "", label: "through other kinds of link" },
    { name: "sameTime", value: "", label: "if colleagues need not have overlapped" },
    { name: "avoid", value: "", label: "if nothing is avoided" },
  ]);
  return (
    <Lifts
      operation={PathLengthDocument}
      total={(data) => data.path?.steps.length ?? 0}
      found={(steps) => `A chain of ${plural(steps, "link")} exists`}
      {...lifts}
      narrowed="No chain fits these choices."
    >
      No chain of 24 links or fewer joins them, through any kind of link.
    </Lifts>
  );
}
