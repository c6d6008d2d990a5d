import { ApiError, hasCode } from "../api/request";
import { meantBy, suggestionsFor } from "../search/meant";
import { capitalised } from "../ui/format";
import { changedFields, changes, FieldFaults, typedIn, type Draft, type Field } from "./fields";
import type { Subject } from "./forms";
import { insist } from "./patience";
import { records } from "./records";
import { noVersion, sheetOn, type Sheet } from "./sheet";

export interface Form {
  subject: Subject;
  fields: Field[];
  scopes: string[];
}

const mostRebases = 5;

/** Gives nothing once the draft is stored, or else the sheet that the editor has to look at. */
export async function save(form: Form, sheet: Sheet) {
  let attempts = 0;
  const unanswered = () => (attempts > 1 ? sheet.draft : sheet.unanswered);
  try {
    return await insist(async () => {
      attempts++;
      return write(form, { ...sheet, draft: await withPicks(form.fields, sheet.draft) }, unanswered);
    });
  } catch (error) {
    throw inOwnWords(error, form.fields);
  }
}

/** Save may be pressed before a picker has found whom its text means. */
async function withPicks(fields: Field[], draft: Draft) {
  const picked = { ...draft };
  for (const { name, picks } of fields) {
    const text = picks && typedIn(draft[name])?.trim();
    if (!text) continue;
    const meant = meantBy(text, await suggestionsFor(text, picks));
    if (!meant) throw new FieldFaults({ [name]: "Choose one of the suggestions." });
    picked[name] = meant.id;
  }
  return picked;
}

async function write(
  form: Form,
  sheet: Sheet,
  unanswered: () => Draft | undefined,
  rebases = 0,
): Promise<Sheet | undefined> {
  const { subject, fields, scopes } = form;
  const { read, write: send } = records[subject.type];
  const input = {
    ...subject.given,
    ...(sheet.draft.key && { key: sheet.draft.key.trim() }),
    ...changes(fields, sheet.before, sheet.draft),
  };
  if (sheet.version !== noVersion && !sheet.unanswered && changedFields(fields, sheet.before, sheet.draft).length === 0)
    return;
  try {
    return void (await send({ ...input, ifVersion: sheet.version }));
  } catch (error) {
    if (!hasCode(error, "CONFLICT") || rebases === mostRebases) throw error;
  }
  const sent = unanswered();
  if (!input.key) {
    if (sent) return;
    throw new Error("One like it is on record already. Edit that one, or give this one a date of its own.");
  }
  const stored = await read?.(input.key, scopes);
  let before = sheet.before;
  if (stored && sheet.version === noVersion) {
    const holder = stored.name ?? stored.title ?? "";
    if (!sent || sent.key !== sheet.draft.key || holder !== (sent.name ?? sent.title ?? "").trim())
      throw new FieldFaults({ key: `${holder || "A record"} already has this key. Choose another.` });
    before = sent;
  }
  const next = sheetOn(stored && { ...stored, key: input.key }, fields, { ...sheet, before, unanswered: sent });
  return next.version === null || next.clashes.length > 0 ? next : write(form, next, unanswered, rebases + 1);
}

/** Puts the server's objection beside its field, and without the API's name for that. */
function inOwnWords(error: unknown, fields: Field[]) {
  if (!(error instanceof ApiError)) return error;
  const message = capitalised(error.message.replace(/^inputs\[0]\S*: /, "").replace(/\.?$/, "."));
  const field = fields.find(({ name }) => name === error.field?.match(/^\w+/)?.[0]);
  return field ? new FieldFaults({ [field.name]: message }) : new ApiError(message, error.code);
}
