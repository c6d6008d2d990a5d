import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { graphiqlAddress, request, type Operation } from "./request";

/** The most rows that one CSV file holds. */
export const exportLimit = 10_000;
const largestPage = 500;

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
  /** Loads the next page, where there is one. */
  more?: () => unknown;
  /** Loads the rows for a file, shown or not. */
  all: () => Promise<Row[]>;
}

type Connection<Row> =
  { totalCount: number; pageInfo: { hasNextPage: boolean; endCursor?: string | null }; rows: Row[] } | null | undefined;

const nextCursor = (page: Connection<unknown>) => (page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null);

/** Pages through a connection whose nodes or edges are selected as `rows`. */
export function usePages<Data, Variables extends { first: number; after?: string | null }, Row>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => Connection<Row>,
  enabled = true,
): List<Row> {
  const load = async (page: { first?: number; after?: string | null }, signal?: AbortSignal) =>
    pick(await request(operation, { ...variables, ...page }, signal)) ?? null;
  const query = useInfiniteQuery({
    queryKey: [operation.toString(), variables],
    queryFn: ({ pageParam, signal }) => load({ after: pageParam }, signal),
    initialPageParam: variables.after ?? null,
    enabled,
    getNextPageParam: nextCursor,
  });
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
    data: query.data?.pages.flatMap((page) => page?.rows ?? []),
    total: query.data?.pages[0]?.totalCount,
    error: query.error,
    retry: query.refetch,
    more: query.hasNextPage ? () => query.fetchNextPage({ cancelRefetch: false }) : undefined,
    all,
    graphiql: graphiqlAddress(operation, variables),
  };
}

/** Treats a list that arrives whole like one that is paged. */
export function asList<Data, Row>(result: Result<Data>, pick: (data: Data) => Row[] | null | undefined): List<Row> {
  const rows = result.data && (pick(result.data) ?? []);
  return { ...result, data: rows, total: rows?.length, all: async () => rows ?? [] };
}
