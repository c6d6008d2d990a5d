import { useQuery } from "@tanstack/react-query";
import type { List } from "../api/hooks";
import { request, type Operation } from "../api/request";
import type { PageFragment } from "../generated/graphql";

const mostSkipped = 5000;

/**
 * Results come nearest first, so a greater depth would open with the same rows. This finds the cursor
 * past all nearer rows, where the list then starts. If they are too many, it starts at the nearest.
 */
export function useNearer<Data, Variables extends { depth: number; after?: string | null }>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  pick: (data: Data) => { totalCount: number; pageInfo: PageFragment } | null | undefined,
) {
  const depth = variables.depth - 1;
  async function findEnd(
    signal: AbortSignal,
    after?: string | null,
  ): Promise<{ skipped: number; after?: string | null }> {
    const page = pick(await request(operation, { ...variables, depth, after }, signal));
    if (!page || page.totalCount > mostSkipped) return { skipped: 0 };
    const { hasNextPage, endCursor } = page.pageInfo;
    return hasNextPage ? findEnd(signal, endCursor) : { skipped: page.totalCount, after: endCursor };
  }
  const { data, isLoading } = useQuery({
    queryKey: [operation.toString(), variables],
    queryFn: ({ signal }) => findEnd(signal),
    enabled: depth > 0,
  });
  const skipped = data?.skipped ?? 0;
  return {
    after: data?.after,
    enabled: !isLoading,
    note: skipped > 0 && `Not listed: ${skipped.toLocaleString("en")} who are nearer.`,
    leftOut: <Row>(list: List<Row>): List<Row> => ({ ...list, total: list.total && list.total - skipped }),
  };
}
