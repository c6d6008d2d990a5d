import { isNode } from "./forms";
import { records } from "./records";
import type { Form } from "./save";

/** Deletes the record that a form was opened on, and fails unless that very one is gone afterwards. */
export async function removeRecord({ subject: { type, given }, scopes }: Form, version?: string | null) {
  const { read, remove } = records[type];
  const key = given.key ?? "";
  const stored = await read?.(key, scopes);
  if (!stored) return;
  // A merged key names the record that it was merged into.
  if (isNode(type) && stored.key !== key)
    throw new Error(`It has been merged into ${stored.name}, so nothing was deleted.`);
  if (stored.version !== version)
    throw new Error("Someone else has changed it meanwhile, so nothing was deleted. Open it again to see.");
  await remove?.(key);
  if (await read?.(key, scopes))
    throw new Error("What your dataset said is withdrawn. It stays on record, since another has it too.");
}
