import { keyOf, nameOf, type Named } from "../api/nodes";
import { request } from "../api/request";
import {
  MarkDifferentDocument,
  MergeDocument,
  PartDocument,
  SetTieDocument,
  UndoMergeDocument,
  VersionsDocument,
  WithdrawTieDocument,
  type PairFragment,
  type SideFragment,
} from "../generated/graphql";
import type { Outcome } from "./verdicts";

export type Pair = PairFragment & { id: string };

/** The two sides of a pair mostly share their name. */
const keyed = (node: Named) => `${nameOf(node)} (${keyOf(node.id)})`;

/** Fails unless the entities are as they were shown. A merge of an id that has been merged would take its survivor along. */
export async function ifUnchanged(shown: SideFragment[], reload: () => unknown) {
  const { nodes } = await request(VersionsDocument, { ids: shown.map(({ id }) => id) });
  if (
    nodes.every((node, i) => node && "version" in node && node.id === shown[i]?.id && node.version === shown[i].version)
  )
    return;
  await reload();
  throw new Error("One of the two has changed meanwhile, so nothing was decided. Look again.");
}

export async function merge(keep: Named, other: Named): Promise<Outcome<Pair>> {
  const ids = { keep: keep.id, other: other.id };
  await request(MergeDocument, ids);
  return {
    said: `${keyed(other)} is merged into ${keyed(keep)}.`,
    undo: () => request(UndoMergeDocument, ids),
    answers: ({ a, b }) => a.id === other.id || b.id === other.id,
  };
}

export async function tie(minister: SideFragment, person: Named): Promise<Outcome<Pair>> {
  const before = "person" in minister ? minister.person?.key : undefined;
  await request(MergeDocument, { keep: minister.id, other: person.id });
  async function undo() {
    // Clearing the tie would be a claim of its own, which outranks the datasets.
    const { withdrawClaims: left } = await request(WithdrawTieDocument, { minister: minister.id });
    if (left && "person" in left && left.person?.key !== before)
      await request(SetTieDocument, { minister: minister.key, person: before ?? null });
  }
  return { said: `The minister ${keyed(minister)} is tied to ${keyed(person)}.`, undo };
}

export async function markDifferent(a: Named, b: Named): Promise<Outcome<Pair>> {
  const mark = (different: boolean) => request(MarkDifferentDocument, { a: a.id, b: b.id, different });
  await mark(true);
  return { said: `${keyed(a)} and ${keyed(b)} are different.`, undo: () => mark(false) };
}

export async function part(survivor: Named, other: Named): Promise<Outcome> {
  await request(PartDocument, { id: other.id });
  return {
    said: `${keyed(other)} is parted from ${keyed(survivor)}, and marked as different.`,
    undo: () => merge(survivor, other),
  };
}
