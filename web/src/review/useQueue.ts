import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useLayoutEffect, useState } from "react";
import type { PageFragment } from "../generated/graphql";
import { useAddress } from "../ui/useAddress";
import { usePlaceInAddress } from "./place";

export interface Identified {
  id: string;
}

interface Page<Node> {
  pageInfo: PageFragment;
  edges: { cursor: string; node: Node }[];
}

export interface Source<Item> {
  /** Tells this queue from the others. */
  name: string;
  load: (after: string | null, signal: AbortSignal) => Promise<Page<Item[]>>;
}

/** A node may hold several items, as a story does doubts. */
export function pageOf<Node, Item>(page: Page<Node> | null | undefined, itemsOf: (node: Node) => Item[]): Page<Item[]> {
  if (!page) throw new Error("This key may not read the queue.");
  return { ...page, edges: page.edges.map(({ cursor, node }) => ({ cursor, node: itemsOf(node) })) };
}

/** The next page is asked for while this many items are still ahead. */
const reserve = 10;

/**
 * One pass through a queue, from the place in the address. Pages are added but never read again,
 * so no reload can put another item under the editor's hand, and no verdict waits for one.
 */
export function useQueue<Item extends Identified>(
  source: Source<Item>,
  pass: number,
  isAnswered: (item: Item) => boolean,
) {
  const [param] = useAddress();
  const [opened] = useState({ after: param("after") || null, item: param("item") });
  const [wanted, setWanted] = useState(opened.item);
  const [returned, setReturned] = useState<Item[]>([]);
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: ["queue", source.name, pass],
    queryFn: ({ pageParam, signal }) => source.load(pageParam, signal),
    initialPageParam: opened.after,
    getNextPageParam: ({ pageInfo }) => (pageInfo.hasNextPage ? pageInfo.endCursor : null),
    staleTime: "static",
    gcTime: 0,
  });

  const edges = data?.pages.flatMap((page) => page.edges) ?? [];
  const loaded = edges.flatMap(({ node }, i) =>
    node.map((item) => ({ item, after: edges[i - 1]?.cursor ?? opened.after })),
  );
  const rows = [
    ...new Map(
      [...returned.map((item) => ({ item, after: null })), ...loaded].map((row) => [row.item.id, row]),
    ).values(),
  ];
  const found = rows.findIndex(({ item }) => item.id === wanted);
  const isWaiting = (row: { item: Item }) => !isAnswered(row.item);
  const behind = rows.slice(0, Math.max(found, 0)).filter(isWaiting);
  const [current, ...ahead] = rows.slice(Math.max(found, 0)).filter(isWaiting);

  const runsLow = hasNextPage && ahead.length < reserve && !isFetching && !error;
  useEffect(() => {
    if (runsLow) void fetchNextPage();
  }, [runsLow, fetchNextPage, edges.length]);

  const [after, id] = [current?.after, current?.item.id];
  useLayoutEffect(() => {
    if (id) setWanted(id);
  }, [id]);
  usePlaceInAddress(after, id);

  return {
    current: current?.item,
    next: ahead[0]?.item,
    previous: behind.at(-1)?.item,
    loading: !current && !error && (!data || hasNextPage),
    /** The address names an item that no longer waits there, and another is shown. */
    replaced: opened.item !== "" && current === loaded[0] && !rows.some(({ item }) => item.id === opened.item),
    /** The whole queue was read, and held nothing. */
    isEmpty: !opened.after && rows.length === 0,
    error,
    retry: () => (data ? fetchNextPage() : refetch()),
    show(item: Item) {
      if (!rows.some((row) => row.item.id === item.id)) setReturned([item, ...returned]);
      setWanted(item.id);
    },
  };
}
