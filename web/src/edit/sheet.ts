import { changedFields, draftOf, means, rebase, type Draft, type Field, type Stored } from "./fields";
import type { Subject } from "./forms";

export const noVersion = "none";

/** An editor's work on one record. */
export interface Work {
  /** The values on record, as far as the editor knows. */
  before: Draft;
  draft: Draft;
  /** The fields that someone else has changed too, until the editor has chosen. `before` has the other's value. */
  clashes: string[];
  /** What was sent in a save that may or may not have been made. */
  unanswered?: Draft;
  /** The answers to offers of keeping what a field loses. */
  kept?: Record<string, boolean>;
}

export interface Sheet extends Work {
  /** That of `before`. Null once the record has been deleted. */
  version: string | null;
}

/** A new link has no key by which a changed draft could find it again, so it stays as it was sent until that is answered. */
export const isFixed = ({ version, draft, unanswered }: Sheet) =>
  version === noVersion && !("key" in draft) && unanswered !== undefined;

const noWork: Work = { before: {}, draft: {}, clashes: [] };

export const newSheet = ({ initial }: Subject, work = noWork): Sheet => ({
  ...work,
  draft: { ...initial, ...work.draft },
  version: noVersion,
});

/** The work, carried over to the record as it is stored now. */
export function sheetOn(stored: Stored | null | undefined, fields: Field[], work = noWork): Sheet {
  if (!stored) return { ...work, clashes: [], unanswered: undefined, version: null };
  const theirs = draftOf(fields, stored);
  const { unanswered = {}, kept } = work;
  // What an unanswered save has stored is nobody else's change.
  const landed = fields.filter(
    (field) => field.name in unanswered && means(field, unanswered[field.name] ?? "", theirs[field.name] ?? ""),
  );
  const before = { ...work.before, ...Object.fromEntries(landed.map(({ name }) => [name, theirs[name] ?? ""])) };
  const { draft, clashes } = rebase(fields, before, work.draft, theirs);
  const unsettled = work.clashes.filter((name) => draft[name] !== theirs[name]);
  return { before: theirs, draft, clashes: [...new Set([...clashes, ...unsettled])], kept, version: stored.version };
}

/** The work on the fields that the editor has touched, without the rest of the record. Nothing if there are none. */
export function ownPart(fields: Field[], { before, draft, clashes, unanswered, kept }: Work): Work | undefined {
  const touched = [...changedFields(fields, before, draft), ...changedFields(fields, before, unanswered ?? before)];
  const part = (values: Draft) => Object.fromEntries(touched.map(({ name }) => [name, values[name] ?? ""]));
  if (touched.length === 0) return;
  return { before: part(before), draft: part(draft), clashes, kept, unanswered: unanswered && part(unanswered) };
}
