import { useQuery } from "@tanstack/react-query";
import { largestPage, type List } from "../api/hooks";
import { request, type Operation } from "../api/request";
import type { PageFragment } from "../generated/graphql";
import { count } from "../ui/format";

const mostSkipped = 5000;

interface End {
  nearer: number;
  after?: string | null;
}

/**
 * Results come nearest first, so a greater depth would open with the same rows. This finds the cursor
 * past all nearer rows, where the list then starts. If they are too many, it starts at the nearest.
 */
export function useNearer<Data, Variables extends { depth: number; first: number; after?: string | null }>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => { totalCount: number; pageInfo: PageFragment } | null | undefined,
) {
  const depth = variables.depth - 1;
  async function findEnd(signal: AbortSignal, after?: string | null): Promise<End> {
    const page = pick(await request(operation, { ...variables, depth, first: largestPage, after }, signal));
    if (!page || page.totalCount > mostSkipped) return { nearer: page?.totalCount ?? 0 };
    const { hasNextPage, endCursor } = page.pageInfo;
    return hasNextPage ? findEnd(signal, endCursor) : { nearer: page.totalCount, after: endCursor };
  }
  const { data, error, refetch } = useQuery({
    queryKey: ["nearer", operation.toString(), variables],
    queryFn: ({ signal }) => findEnd(signal),
    enabled: depth > 0,
  });
  const end: End | undefined = depth > 0 ? data : { nearer: 0 };
  const nearer = end?.nearer ?? 0;
  const skipped = end?.after ? nearer : 0;
  return {
    after: end?.after,
    enabled: end !== undefined,
    note:
      nearer > 0 &&
      (skipped ? `Not listed: ${count(nearer)} who are nearer.` : `The ${count(nearer)} who are nearer come first.`),
    /** Without the cursor there is no list, for it would be that of a lesser depth. */
    leftOut: <Row>(list: List<Row>): List<Row> => ({
      ...list,
      ...(error && { error, retry: refetch }),
      data: end && list.data,
      total: end && list.total && list.total - skipped,
    }),
  };
}
