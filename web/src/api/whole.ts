import { useQuery } from "@tanstack/react-query";
import type { PageFragment } from "../generated/graphql";
import type { Result } from "./hooks";
import { graphiqlAddress, type Operation } from "./request";

type Page<Row> = { pageInfo: PageFragment; rows: Row[] } | null | undefined;

const nodesAtOnce = 100;

/** Every row of a connection, from this page on. */
export async function allRows<Row>(load: (after?: string | null) => Promise<Page<Row>>, from?: Page<Row>) {
  let page = from ?? (await load());
  const rows = [...(page?.rows ?? [])];
  while (page?.pageInfo.hasNextPage) {
    page = await load(page.pageInfo.endCursor);
    rows.push(...(page?.rows ?? []));
  }
  return rows;
}

/** Every row of one connection of many nodes, by id. `load` gives a page for each id, in order. */
export async function allRowsOf<Row>(
  ids: string[],
  load: (ids: string[], after?: string | null) => Promise<Page<Row>[]>,
) {
  const rows = new Map<string, Row[]>();
  const distinct = [...new Set(ids)];
  while (distinct.length > 0) {
    const batch = distinct.splice(0, nodesAtOnce);
    const pages = await load(batch);
    for (const [i, id] of batch.entries())
      rows.set(id, pages[i] ? await allRows(async (after) => (await load([id], after))[0], pages[i]) : []);
  }
  return rows;
}

/** An answer that takes several requests. GraphiQL opens the first; `key` is what else the answer depends on. */
export function useGathered<Data, Variables>(
  first: Operation<unknown, Variables>,
  variables: NoInfer<Variables>,
  gather: (signal: AbortSignal) => Promise<Data>,
  key?: unknown,
): Result<Data> {
  const { data, error, refetch } = useQuery({
    queryKey: ["gathered", first.toString(), variables, key],
    queryFn: ({ signal }) => gather(signal),
  });
  return { data, error, retry: refetch, graphiql: graphiqlAddress(first, variables) };
}
