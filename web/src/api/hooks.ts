import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useAddress } from "../ui/useAddress";
import { graphiqlAddress, request, type Operation } from "./request";

/** The most rows that one list shows, or one CSV file holds. */
export const exportLimit = 10_000;
export const largestPage = 500;

export function useApi<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  options: { enabled?: boolean; refetchInterval?: number } = {},
) {
  const { data, error, refetch } = useQuery({
    queryKey: [operation.toString(), variables],
    queryFn: ({ signal }) => request(operation, variables, signal),
    ...options,
  });
  return { data, error, retry: refetch, graphiql: graphiqlAddress(operation, variables) };
}

export interface Result<Data> {
  data: Data | undefined;
  error: Error | null;
  retry: () => unknown;
  graphiql: string;
}

export interface List<Row> extends Result<Row[]> {
  total?: number;
  /** Shows the next page, where there is one. */
  more?: () => unknown;
  /** Loads the rows for a file, shown or not. */
  all: () => Promise<Row[]>;
}

type Connection<Row> =
  | { totalCount?: number; pageInfo: { hasNextPage: boolean; endCursor?: string | null }; rows: Row[] }
  | null
  | undefined;

const nextCursor = (page: Connection<unknown>) => (page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null);
const rowsOf = <Row>(pages: Connection<Row>[]) => pages.flatMap((page) => page?.rows ?? []);

/** The parameter of the address that says how many rows of this query's list are shown. */
export const rowsParam = (operation: { toString(): string }) => `rows.${/query (\w+)/.exec(operation.toString())?.[1]}`;

/** Pages through a connection whose nodes or edges are selected as `rows`. `pick` may read more about them. */
export function usePages<Data, Variables extends { first: number; after?: string | null }, Row>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => Connection<Row> | Promise<Connection<Row>>,
  enabled = true,
): List<Row> {
  const [param, change] = useAddress();
  const wanted = Math.min(Math.max(parseInt(param(rowsParam(operation))) || 0, variables.first), exportLimit);
  const load = async (page: { first?: number; after?: string | null }, signal?: AbortSignal) =>
    (await pick(await request(operation, { ...variables, ...page }, signal))) ?? null;
  const query = useInfiniteQuery({
    queryKey: [operation.toString(), variables],
    queryFn: ({ pageParam: { after, loaded }, signal }) =>
      load({ after, first: Math.min(wanted - loaded, largestPage) }, signal),
    initialPageParam: { after: variables.after ?? null, loaded: 0 },
    enabled,
    getNextPageParam(last, pages) {
      const [after, loaded] = [nextCursor(last), rowsOf(pages).length];
      return after && loaded < wanted ? { after, loaded } : null;
    },
  });
  const { data, error, fetchNextPage } = query;
  const isShort = enabled && query.hasNextPage && !query.isFetching && !error;
  useEffect(() => {
    if (isShort) void fetchNextPage({ cancelRefetch: false });
  }, [isShort, data, fetchNextPage]);

  const loaded = rowsOf(data?.pages ?? []);
  const rows = loaded.slice(0, wanted);
  const hasMore = rows.length < exportLimit && (loaded.length > wanted || nextCursor(data?.pages.at(-1)));
  const retry = () => (query.isFetchNextPageError ? fetchNextPage() : query.refetch());
  function more() {
    if (error) void retry();
    if (rows.length === wanted) change({ [rowsParam(operation)]: `${wanted + variables.first}` }, { replace: true });
  }
  async function all() {
    const rows: Row[] = [];
    let after: string | null | undefined = variables.after;
    do {
      const page = await load({ first: largestPage, after });
      rows.push(...(page?.rows ?? []));
      after = nextCursor(page);
    } while (after && rows.length < exportLimit);
    return rows;
  }
  return {
    data: data && rows,
    total: data?.pages[0]?.totalCount,
    error,
    retry,
    more: hasMore ? more : undefined,
    all,
    graphiql: graphiqlAddress(operation, variables),
  };
}

/** Treats a list that arrives whole like one that is paged. */
export function asList<Data, Row>(result: Result<Data>, pick: (data: Data) => Row[] | null | undefined): List<Row> {
  const rows = result.data && (pick(result.data) ?? []);
  return { ...result, data: rows, total: rows?.length, all: async () => rows ?? [] };
}
