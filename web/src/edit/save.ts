import { ApiError, hasCode } from "../api/request";
import { soleBearer, suggestionsFor } from "../search/meant";
import { capitalised } from "../ui/format";
import { changedFields, changes, FieldFaults, typedIn, type Draft, type Field, type Stored } from "./fields";
import type { Subject } from "./forms";
import { isOnRecord } from "./links";
import { insist } from "./patience";
import { records } from "./records";
import { noVersion, sheetOn, type Sheet } from "./sheet";

export interface Form {
  subject: Subject;
  fields: Field[];
  scopes: string[];
}

const mostWrites = 10;

/** Gives nothing once the draft is stored, or else the sheet that the editor has to look at. */
export async function save(form: Form, sheet: Sheet) {
  const tally = { sent: 0 };
  try {
    return await insist(async () => write(form, { ...sheet, draft: await withPicks(form.fields, sheet.draft) }, tally));
  } catch (error) {
    throw inOwnWords(error, form.fields);
  }
}

/** Save may be pressed before a picker has found whom its text means. Nobody sees this pick, so it takes a whole name. */
async function withPicks(fields: Field[], draft: Draft) {
  const picked = { ...draft };
  for (const { name, picks } of fields) {
    const text = picks && typedIn(draft[name])?.trim();
    if (!text) continue;
    const meant = soleBearer(await suggestionsFor(text, picks));
    if (!meant) throw new FieldFaults({ [name]: "Choose one of the suggestions." });
    picked[name] = meant.id;
  }
  return picked;
}

const keyTaken = (holder: Stored) =>
  new FieldFaults({ key: `${nameIn(holder) || "A record"} already has this key. Choose another.` });
const nameIn = ({ name, title }: Stored | Draft) => `${name ?? title ?? ""}`.trim();

/** `tally` counts the writes of one save, whose attempts may overlap. */
async function write(form: Form, sheet: Sheet, tally: { sent: number }): Promise<Sheet | undefined> {
  const {
    subject: { type, given },
    fields,
    scopes,
  } = form;
  const { read, write: send } = records[type];
  const isNew = sheet.version === noVersion;
  const key = given.key ?? sheet.draft.key?.trim();
  const input = { ...given, ...changes(fields, sheet.before, sheet.draft), ...(key && { key }) };
  if (!isNew && !sheet.unanswered && changedFields(fields, sheet.before, sheet.draft).length === 0) return;
  if (isNew && key && !sheet.unanswered) {
    // Once a write is under way, the key's holder could be of its making.
    const holder = await read?.(key, scopes);
    if (holder && tally.sent === 0) throw keyTaken(holder);
  }
  try {
    tally.sent++;
    return void (await send({ ...input, ifVersion: sheet.version }));
  } catch (error) {
    if (!hasCode(error, "CONFLICT") || tally.sent >= mostWrites) throw error;
  }
  const unanswered = sheet.unanswered ?? (tally.sent > 1 ? sheet.draft : undefined);
  if (!key) {
    if (unanswered && (await isOnRecord(type, input))) return;
    throw new Error("One like it is on record already. Edit that one, or give this one a date of its own.");
  }
  const stored = await read?.(key, scopes);
  if (stored && isNew && !(unanswered?.key?.trim() === key && nameIn(unanswered) === nameIn(stored)))
    throw keyTaken(stored);
  const next = sheetOn(stored, fields, { ...sheet, unanswered });
  return next.version === null || next.clashes.length > 0 ? next : write(form, next, tally);
}

/** Puts the server's objection beside its field, and without the API's name for that. */
function inOwnWords(error: unknown, fields: Field[]) {
  if (!(error instanceof ApiError)) return error;
  const message = capitalised(error.message.replace(/^inputs\[0]\S*: /, "").replace(/\.?$/, "."));
  const field = fields.find(({ name }) => name === error.field?.match(/^\w+/)?.[0]);
  return field ? new FieldFaults({ [field.name]: message }) : new ApiError(message, error.code);
}
