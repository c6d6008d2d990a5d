import { keyOf, nameOf, type Named } from "../api/nodes";
import { ApiError, request } from "../api/request";
import {
  MarkDifferentDocument,
  MergeDocument,
  PartDocument,
  SetTieDocument,
  SidesDocument,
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

const tiedTo = (node?: { id?: string; person?: { key: string } | null } | null) => node?.person?.key;

const overtaken = () => new ApiError("Someone has changed this since, so it was not undone.", "CONFLICT");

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
  async function undo() {
    const { nodes } = await request(VersionsDocument, { ids: [keep.id, other.id] });
    if (nodes[0]?.id !== nodes[1]?.id) throw overtaken();
    await request(UndoMergeDocument, ids);
  }
  return {
    said: `${keyed(other)} is merged into ${keyed(keep)}.`,
    undo,
    answers: ({ a, b }) => a.id === other.id || b.id === other.id,
  };
}

export async function tie(minister: SideFragment, person: Named): Promise<Outcome<Pair>> {
  const before = tiedTo(minister);
  await request(MergeDocument, { keep: minister.id, other: person.id });
  async function undo() {
    const [now] = (await request(SidesDocument, { ids: [minister.id] })).nodes;
    if (tiedTo(now) !== keyOf(person.id)) throw overtaken();
    // Clearing the tie would be a claim of its own, which outranks the datasets.
    const { withdrawClaims: left } = await request(WithdrawTieDocument, { minister: minister.id });
    if (tiedTo(left) !== before) await request(SetTieDocument, { minister: minister.key, person: before ?? null });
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
