import { useQueries } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { request } from "../api/request";
import { NeighboursDocument } from "../generated/graphql";
import { useAddress } from "../ui/useAddress";
import { neighbourhood, type Link } from "./links";

const mostSteps = 20;

type Growth = ReturnType<typeof neighbourhood> & { id: string };

/** Each step shows this many more of a node's neighbours. */
export const neighboursAt = (id: string, steps: number) => ({ id, first: 6 * steps, few: 3 * steps });

const ends = (links: Link[]) => links.flatMap((link) => [link.from.id, link.to.id]);

/** Those that hang on the graph. The address may also name nodes of rows that are no longer drawn. */
function attached(growths: Growth[], drawn: string[]) {
  const reached = new Set(drawn);
  for (const id of reached)
    for (const end of ends(growths.find((growth) => growth.id === id)?.links ?? [])) reached.add(end);
  return growths.filter((growth) => reached.has(growth.id));
}

/** A node's total leaves out links that only their other end lists, such as a company's to a trait. */
function countUndrawn({ id, total, links: own }: Growth, links: Link[]) {
  const counted = new Set(own.map((link) => link.kind));
  const drawn = links.filter((link) => counted.has(link.kind) && ends([link]).includes(id));
  return Math.max(total - drawn.length, 0);
}

/** The links that clicks have added to a graph. The clicks are in the address, so a grown graph can be shared. */
export function useGrowth(given: Link[], opened: string[]) {
  const [param, change] = useAddress();
  const clicks = new URLSearchParams(param("grown"));
  const steps = new Map(opened.map((id) => [id, 1]));
  for (const [id, n] of clicks) steps.set(id, Math.max(1, Math.min(parseInt(n) || 1, mostSteps)));
  const ids = [...steps.keys()].sort();
  const results = useQueries({
    queries: ids.map((id) => {
      const variables = neighboursAt(id, steps.get(id) ?? 1);
      return {
        queryKey: ["neighbours", variables],
        queryFn: async () => ({ id, ...neighbourhood(await request(NeighboursDocument, variables)) }),
      };
    }),
  });
  // Until a node's next step has arrived, which it may not, its last one stays drawn.
  const last = useRef<Growth[]>([]);
  const known = ids.flatMap((id, i) => results[i]?.data ?? last.current.find((growth) => growth.id === id) ?? []);
  useEffect(() => {
    last.current = known;
  });
  const grown = attached(known, [...opened, ...ends(given)]);
  const links = [
    ...new Map([...given, ...grown.flatMap((node) => node.links)].map((link) => [link.id, link])).values(),
  ];
  const undrawn = new Map(grown.map((growth) => [growth.id, countUndrawn(growth, links)]));
  const failed = results.filter((result) => result.error);
  const isFull = (id: string) => steps.get(id) === mostSteps;
  return {
    isFull,
    links,
    undrawn,
    pending: results.some((result) => result.isPending),
    error: failed[0]?.error ?? null,
    retry: () => failed.forEach((result) => void result.refetch()),
    grow(id: string) {
      const result = results[ids.indexOf(id)];
      if (result?.error) return void result.refetch();
      if (undrawn.get(id) === 0 || isFull(id)) return;
      clicks.set(id, String((steps.get(id) ?? 0) + 1));
      clicks.sort();
      change({ grown: clicks.toString() });
    },
    reset: clicks.size > 0 ? () => change({ grown: "" }) : undefined,
  };
}
