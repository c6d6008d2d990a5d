import { useApi } from "../api/hooks";
import { typeOf } from "../api/nodes";
import { request } from "../api/request";
import { DuplicateQueueDocument, SidesDocument, type EntityType, type SideFragment } from "../generated/graphql";
import { capitalised, joined, percent } from "../ui/format";
import { Empty, Loaded } from "../ui/States";
import { Comparison } from "./Comparison";
import type { Queue } from "./Desk";
import { ifUnchanged, markDifferent, merge, tie, type Pair } from "./merges";
import { pageOf } from "./useQueue";
import { Verdict } from "./Verdict";
import type { Judge, Outcome } from "./verdicts";

export const duplicateQueue = (type?: EntityType): Queue<Pair> => ({
  name: "duplicates",
  empty: type ? "No likely duplicates of this type await review." : "No likely duplicates await review.",
  async load(after, signal) {
    const { queue } = await request(DuplicateQueueDocument, { types: type && [type], after }, signal);
    return pageOf(queue, (pair) => [{ ...pair, id: `${pair.a.id} ${pair.b.id}` }]);
  },
  question: ({ a }) => `Are these one ${typeOf(a.id) === "Company" ? "company" : "person"}?`,
  Card,
  Preload,
});

const useSides = ({ a, b }: Pair) => useApi(SidesDocument, { ids: [a.id, b.id] });

function Preload({ item }: { item: Pair }) {
  useSides(item);
  return null;
}

function Card({ item, judge }: { item: Pair; judge: Judge<Pair> }) {
  const result = useSides(item);
  return (
    <>
      <p className="reasons">
        <strong>Score {percent(item.score)}</strong> {capitalised(joined(item.reasons))}
      </p>
      <Loaded result={result}>
        {({ nodes: [a, b], denied }) =>
          // An id that was merged names its survivor.
          a && b && "id" in a && "id" in b && a.id === item.a.id && b.id === item.b.id ? (
            <>
              <Verdicts a={a} b={b} judge={judge} reload={result.retry} />
              <Comparison a={a} b={b} denied={denied} />
            </>
          ) : (
            <Empty>
              {item.a.name} or {item.b.name} has been merged or deleted meanwhile. Skip this pair.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function Verdicts({
  a,
  b,
  judge,
  reload,
}: {
  a: SideFragment;
  b: SideFragment;
  judge: Judge<Pair>;
  reload: () => unknown;
}) {
  const offer = (shortcut: string, label: string, verdict: () => Promise<Outcome<Pair>>) => (
    <Verdict judge={judge} shortcut={shortcut} verdict={() => ifUnchanged([a, b], reload).then(verdict)}>
      {label}
    </Verdict>
  );
  return (
    <div className="pair-verdicts">
      {typeOf(a.id) === typeOf(b.id) ? (
        <>
          {offer("1", "Merge, keep the left", () => merge(a, b))}
          {offer("2", "Merge, keep the right", () => merge(b, a))}
        </>
      ) : (
        offer("1", "Same person: tie them", () => ("posts" in a ? tie(a, b) : tie(b, a)))
      )}
      {offer("D", "Different", () => markDifferent(a, b))}
    </div>
  );
}
