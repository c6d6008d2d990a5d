import type { Named } from "../api/nodes";
import { request } from "../api/request";
import { ChangedNodesDocument, type ChangePageFragment, type LoggedFragment } from "../generated/graphql";

export interface Change extends LoggedFragment {
  cursor: string;
  /** What each id in `about` names today, if anything. */
  nodes: (Named | null | undefined)[];
}

const idsAtOnce = 500;

/** Adds to a page of the log the names of the records that it is about. */
export async function withNames(page: ChangePageFragment | null | undefined) {
  if (!page) return null;
  const ids = [...new Set(page.edges.flatMap(({ node }) => node.about))];
  const named = new Map<string, Named | null | undefined>();
  while (ids.length > 0) {
    const batch = ids.splice(0, idsAtOnce);
    const { nodes } = await request(ChangedNodesDocument, { ids: batch });
    batch.forEach((id, i) => named.set(id, nodes[i]));
  }
  const rows = page.edges.map(({ cursor, node }): Change => ({
    ...node,
    cursor,
    nodes: node.about.map((id) => named.get(id)),
  }));
  return { pageInfo: page.pageInfo, rows };
}
