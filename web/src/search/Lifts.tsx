import { useQueries } from "@tanstack/react-query";
import type { MouseEvent, ReactNode } from "react";
import { request, type Operation } from "../api/request";
import { focusAround } from "../ui/focus";
import { count } from "../ui/format";

/** A way to widen a question that has no answer. */
export interface Lift<Variables> {
  /** Follows the number that it would find: "without the skill filter". */
  label: string;
  variables: Variables;
  apply: () => void;
}

interface Props<Data, Variables> {
  operation: Operation<Data, Variables>;
  total: (data: Data) => number;
  /** Words for a total, where the number says too little. */
  found?: (total: number) => string;
  lifts: Lift<NoInfer<Variables>>[];
  /** All of them at once, which is offered only if none helps alone. */
  all?: Lift<NoInfer<Variables>>;
  /** What to say when one helps. */
  narrowed: string;
  /** The cause when none does. */
  children: ReactNode;
}

/** Explains an empty result by asking again without each filter, and offers to lift those that are to blame. */
export function Lifts<Data, Variables>(props: Props<Data, Variables>) {
  const { operation, total, found = count, lifts, all, narrowed, children } = props;
  const tried = all && lifts.length > 1 ? [...lifts, all] : lifts;
  const results = useQueries({
    queries: tried.map(({ variables }) => ({
      queryKey: [operation.toString(), variables],
      queryFn: ({ signal }: { signal: AbortSignal }) => request(operation, variables, signal),
    })),
  });
  if (results.some((result) => result.isPending)) return "Nothing found. Looking for the cause…";
  const helpful = tried
    .map((lift, i) => ({ lift, total: results[i]?.data ? total(results[i].data) : 0 }))
    .filter(({ total }) => total > 0)
    .filter(({ lift }, i) => lift !== all || i === 0);
  const failed = results.find((result) => result.error);
  if (helpful.length === 0 && !failed) return children;
  if (helpful.length === 0)
    return (
      <>
        Nothing found, and the cause could not be checked. {failed?.error?.message}
        <span className="lifts">
          <button onClick={() => failed?.refetch()}>Try again</button>
        </span>
      </>
    );

  function choose(event: MouseEvent<HTMLElement>, lift: Lift<Variables>) {
    focusAround(event.currentTarget);
    lift.apply();
  }
  return (
    <>
      {narrowed}
      <span className="lifts">
        {helpful.map(({ lift, total }) => (
          <button key={lift.label} onClick={(event) => choose(event, lift)}>
            {found(total)} {lift.label}
          </button>
        ))}
      </span>
    </>
  );
}
