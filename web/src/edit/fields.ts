import type { Named } from "../api/nodes";
import type { EntityType } from "../generated/graphql";
import { identifierText, lines } from "../ui/format";

/** A field's value as the form holds it is always text. A list has an item on each line, and a pick is an id. */
export type Draft = Record<string, string>;

/** What a kind of field makes of its text, which is never blank: the input's value, or a `Fault`. */
type Parse = (text: string) => unknown;

export interface Field {
  /** As in the mutation's input. */
  name: string;
  label: string;
  parse?: Parse;
  /** Whether the server stores typed text as that, where it tidies it. */
  storedAs?: (typed: string, stored: string) => boolean;
  shape?: "list" | "prose";
  options?: Record<string, string>;
  picks?: EntityType[];
  hint?: string;
  rows?: number;
  required?: boolean;
  /** The input cannot do without it, changed or not. */
  alwaysSent?: boolean;
  /** Takes a whole row of the form. */
  wide?: boolean;
  scope?: "contact" | "identity";
  /** A list that is offered what this field loses. */
  keptIn?: { list: string; as: string; byDefault: boolean };
}

/** What is wrong with a field, in the form's own words. */
export class Fault extends Error {}

export class FieldFaults extends Error {
  constructor(readonly byField: Record<string, string>) {
    super("Nothing was saved: see the marked fields.");
  }
}

type Item = string | number | boolean | Named | { scheme: string; value: string };
export type Stored = { version: string } & Record<string, Item | Item[] | null | undefined>;

function asText(value: Stored[string], field: Field): string {
  if (Array.isArray(value)) return value.map((item) => asText(item, field)).join("\n");
  if (value == null || typeof value !== "object") return String(value ?? "");
  if ("scheme" in value) return identifierText(value);
  return field.picks ? value.id : (value.name ?? "");
}

export const draftOf = (fields: Field[], record: Stored): Draft =>
  Object.fromEntries(fields.map((field) => [field.name, asText(record[field.name], field)]));

export const changedFields = (fields: Field[], before: Draft, after: Draft) =>
  fields.filter(({ name }) => (before[name] ?? "") !== (after[name] ?? ""));

function valueOf({ shape, parse = (text) => text }: Field, text: string) {
  if (shape === "list") return lines(text).map(parse);
  if (text.trim() === "") return null;
  return shape === "prose" ? text : parse(text.trim());
}

/** Only what the editor changed, so that a save clears nothing unseen and vouches for nothing else. */
export function changes(fields: Field[], before: Draft, after: Draft) {
  const changed = changedFields(fields, before, after);
  const values: Record<string, unknown> = {};
  const faults: Record<string, string> = {};
  for (const field of fields) {
    const text = after[field.name] ?? "";
    try {
      if (field.required && !text.trim()) throw new Fault("This is needed.");
      if (field.alwaysSent || changed.includes(field)) values[field.name] = valueOf(field, text);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      faults[field.name] = error.message;
    }
  }
  if (Object.keys(faults).length > 0) throw new FieldFaults(faults);
  return values;
}

/** Whether typed text means a stored value, as "1,250" does 1250. */
export function means(field: Field, typed: string, stored: string) {
  if (typed.trim() === stored.trim()) return true;
  if (!typed.trim() || !stored || field.shape) return false;
  try {
    return field.storedAs?.(typed.trim(), stored) ?? valueOf(field, typed) === valueOf(field, stored);
  } catch {
    return false;
  }
}

/** The items that a field had and no longer has, whatever their letter case. */
export function lostItems(before = "", after = "") {
  const remaining = new Set(lines(after.toLowerCase()));
  return lines(before).filter((item) => !remaining.has(item.toLowerCase()));
}

/**
 * Carries an editor's changes over to a record that someone else has changed. Lists are merged item by item.
 * Where both changed a single value differently, the editor's stays in the draft, and the field is a clash.
 */
export function rebase(fields: Field[], before: Draft, mine: Draft, theirs: Draft) {
  const draft = { ...theirs };
  const clashes: string[] = [];
  for (const field of changedFields(fields, before, mine)) {
    const { name, shape } = field;
    const [was = "", own = "", other = ""] = [before[name], mine[name], theirs[name]];
    if (other === was) draft[name] = own;
    else if (means(field, own, other)) draft[name] = other;
    else if (shape === "list") draft[name] = mergeLists(lines(was), lines(own), lines(other)).join("\n");
    else {
      draft[name] = own;
      clashes.push(name);
    }
  }
  return { draft, clashes };
}

function mergeLists(before: string[], mine: string[], theirs: string[]) {
  const kept = theirs.filter((item) => mine.includes(item) || !before.includes(item));
  return [...new Set([...kept, ...mine.filter((item) => !before.includes(item))])];
}

const typedMark = "?";

/** A picker's value: an id, or else its text, marked as no id is. */
export const pickerValue = (id: string, typed = "") => id || (typed.trim() && typedMark + typed);
export const typedIn = (value = "") => (value.startsWith(typedMark) ? value.slice(1) : undefined);
