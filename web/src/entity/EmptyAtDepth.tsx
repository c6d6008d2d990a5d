import { useQuery } from "@tanstack/react-query";
import type { MouseEvent } from "react";
import { request, type Operation } from "../api/request";
import { focusAround } from "../ui/focus";
import { count } from "../ui/format";

interface Props<Data, Variables> {
  operation: Operation<Data, Variables>;
  /** The list's variables without its filters. */
  unfiltered: NoInfer<Variables>;
  pick: (data: Data) => { totalCount: number } | null | undefined;
  /** What to say where no filter is the cause. */
  none: string;
  /** What the filters leave, if any is set. */
  filtered: string | false;
  onClear: () => void;
}

/** Says why nobody is at this depth, and blames the filters only if somebody is there without them. */
export function EmptyAtDepth<Data, Variables extends { depth: number }>(props: Props<Data, Variables>) {
  const { operation, unfiltered, pick, none, filtered, onClear } = props;
  const within = async (depth: number) =>
    depth && (pick(await request(operation, { ...unfiltered, depth }))?.totalCount ?? 0);
  const { data: hidden } = useQuery({
    queryKey: ["at depth", operation.toString(), unfiltered],
    queryFn: async () => (await within(unfiltered.depth)) - (await within(unfiltered.depth - 1)),
    enabled: Boolean(filtered),
  });
  function clear(event: MouseEvent) {
    focusAround(event.currentTarget);
    onClear();
  }
  if (!filtered || hidden === 0) return none;
  return (
    <>
      {filtered} {hidden && `Unfiltered, there ${hidden === 1 ? "is" : "are"} ${count(hidden)}.`}{" "}
      <button onClick={clear}>Clear filters</button>
    </>
  );
}
