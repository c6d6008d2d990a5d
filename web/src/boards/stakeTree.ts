import { kindOf, type Named } from "../api/nodes";
import { request } from "../api/request";
import { allRowsOf } from "../api/whole";
import { StakesDocument, type StakeFragment } from "../generated/graphql";

/** The most companies whose stakes one tree follows. */
const mostFollowed = 200;

export interface Branch {
  stake: StakeFragment;
  /** The stake's far end: its owner in a tree of owners, and else its company. */
  node: Named;
  level: number;
  branches: Branch[];
  /** Why the tree does not go on from here, though the record may. */
  stop?: "circle" | "elsewhere" | "limit";
}

export interface Tree {
  branches: Branch[];
  /** How many of the root's own stakes are on record, counted or not. */
  recorded: number;
}

export const flattened = (branches: Branch[]): Branch[] =>
  branches.flatMap((branch) => [branch, ...flattened(branch.branches)]);

export const stakesOf = (ids: string[], upward: boolean, signal?: AbortSignal) =>
  allRowsOf(ids, async (ids, after) => {
    const { nodes } = await request(StakesDocument, { ids, upward, after }, signal);
    return nodes.map((node) => node && ("owners" in node ? node.owners : "holdings" in node ? node.holdings : null));
  });

/** Follows the stakes that count, level by level, and each company only where it is first met. */
export async function growTree(
  root: string,
  upward: boolean,
  counts: (stake: StakeFragment) => boolean,
  signal: AbortSignal,
) {
  const tree: Tree = { branches: [], recorded: 0 };
  const followed = new Set([root]);
  const repeats: Branch[] = [];
  const ends = new Set<string>();
  let tips = [{ id: root, path: [root], branches: tree.branches }];
  while (tips.length > 0) {
    const stakes = await stakesOf(
      tips.map((tip) => tip.id),
      upward,
      signal,
    );
    tree.recorded ||= stakes.get(root)?.length ?? 0;
    tips = tips.flatMap(({ id, path, branches }) => {
      const counted = stakes.get(id)?.filter(counts) ?? [];
      if (counted.length === 0) ends.add(id);
      return counted.flatMap((stake) => {
        const node = upward ? stake.owner : stake.company;
        const branch: Branch = { stake, node, level: path.length, branches: [] };
        branches.push(branch);
        if (kindOf(node.id) !== "company") return [];
        if (path.includes(node.id)) branch.stop = "circle";
        else if (followed.has(node.id)) repeats.push(branch);
        else if (followed.size >= mostFollowed) branch.stop = "limit";
        else {
          followed.add(node.id);
          return [{ id: node.id, path: [...path, node.id], branches: branch.branches }];
        }
        return [];
      });
    });
  }
  for (const branch of repeats) if (!ends.has(branch.node.id)) branch.stop = "elsewhere";
  return tree;
}
