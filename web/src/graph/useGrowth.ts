import { useQueries } from "@tanstack/react-query";
import { request } from "../api/request";
import { NeighboursDocument } from "../generated/graphql";
import { useAddress } from "../ui/useAddress";
import { neighbourhood, type Link } from "./links";

const mostSteps = 20;

/** Each step shows this many more of a node's neighbours. */
export const neighboursAt = (id: string, steps: number) => ({ id, first: 6 * steps, few: 3 * steps });

/** The links that clicks have added to a graph. The clicks are in the address, so a grown graph can be shared. */
export function useGrowth(given: Link[], opened: string[]) {
  const [param, change] = useAddress();
  const clicks = new URLSearchParams(param("grown"));
  const steps = new Map(opened.map((id) => [id, 1]));
  for (const [id, n] of clicks) steps.set(id, Math.min(Number(n) || 1, mostSteps));
  const results = useQueries({
    queries: [...steps].map(([id, n]) => ({
      queryKey: ["neighbours", id, n],
      queryFn: async () => ({ id, ...neighbourhood(await request(NeighboursDocument, neighboursAt(id, n))) }),
    })),
  });
  const grown = results.flatMap((result) => result.data ?? []);
  const links = [
    ...new Map([...given, ...grown.flatMap((node) => node.links)].map((link) => [link.id, link])).values(),
  ];
  const drawn = (id: string) => links.filter((link) => link.from.id === id || link.to.id === id).length;
  const undrawn = new Map(grown.map(({ id, total }) => [id, Math.max(total - drawn(id), 0)]));
  const isFull = (id: string) => steps.get(id) === mostSteps;
  return {
    isFull,
    links,
    undrawn,
    pending: results.some((result) => result.isPending),
    error: results.find((result) => result.error)?.error ?? null,
    grow(id: string) {
      if (undrawn.get(id) === 0 || isFull(id)) return;
      clicks.set(id, String((steps.get(id) ?? 0) + 1));
      change({ grown: clicks.toString() });
    },
    reset: clicks.size > 0 ? () => change({ grown: "" }) : undefined,
  };
}
