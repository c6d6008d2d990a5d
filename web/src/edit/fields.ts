import { lines } from "../ui/format";

export interface Field {
  /** As in the mutation's input. */
  name: string;
  label: string;
  kind?: "number" | "list" | "prose" | "flag" | "company" | "person";
  hint?: string;
  /** Takes a whole row of the form. */
  wide?: boolean;
  rows?: number;
  required?: boolean;
}

export type Draft = Record<string, string>;

const list = (name: string, label: string): Field => ({ name, label, kind: "list", hint: "One on each line" });
const names: Field[] = [{ name: "name", label: "Name", required: true }, list("aliases", "Aliases")];
const partialDate = "2019, 2019-04 or 2019-04-30";

export const keyField: Field = { name: "key", label: "Key", hint: "Its identifier in your own system", required: true };

export const nodeFields = {
  Company: [
    ...names,
    { name: "description", label: "Description", kind: "prose", wide: true },
    { name: "domain", label: "Domain" },
    { name: "city", label: "City" },
    { name: "country", label: "Country", hint: "US" },
    { name: "headcount", label: "Staff", kind: "number" },
    { name: "revenue", label: "Revenue in US dollars", kind: "number" },
    { name: "founded", label: "Founded", kind: "number" },
    list("industries", "Industries"),
    list("products", "Products"),
    list("technologies", "Technologies"),
    list("hashtags", "Hashtags"),
  ],
  Person: [
    ...names,
    { name: "email", label: "E-mail" },
    { name: "phone", label: "Phone" },
    list("skills", "Skills"),
    list("maids", "Ad IDs"),
  ],
  Minister: [...names, { name: "portfolio", label: "Portfolio" }, { name: "party", label: "Party" }],
  Story: [
    { name: "title", label: "Title", wide: true },
    { name: "body", label: "Text", kind: "prose", wide: true, rows: 10 },
    { name: "url", label: "Address" },
    { name: "published", label: "Published", hint: "2019-04-30" },
    list("topics", "Topics"),
  ],
} satisfies Record<string, Field[]>;

export const jobFields: Field[] = [
  { name: "title", label: "Title", wide: true },
  { name: "start", label: "Start", hint: partialDate },
  { name: "end", label: "End", hint: partialDate },
  { name: "current", label: "Current", kind: "flag" },
  { name: "source", label: "Source" },
];

type Stored = string | number | boolean | null | undefined | (string | { name?: string; key?: string })[];

function asText(value: Stored) {
  if (!Array.isArray(value)) return String(value ?? "");
  return value.map((item) => (typeof item === "string" ? item : (item.name ?? item.key))).join("\n");
}

export function draftOf(fields: Field[], record: object): Draft {
  return Object.fromEntries(fields.map(({ name }) => [name, asText((record as Record<string, Stored>)[name])]));
}

function parse({ kind }: Field, text: string) {
  if (kind === "list") return lines(text);
  if (text.trim() === "") return null;
  if (kind === "number") return Number(text);
  if (kind === "flag") return text === "true";
  return kind === "prose" ? text : text.trim();
}

/** Only what the editor changed, so that a save clears nothing unseen and undoes no one else's edit. */
export function changes(fields: Field[], before: Draft, after: Draft) {
  const changed = fields.filter(({ name }) => before[name] !== after[name]);
  return Object.fromEntries(changed.map((field) => [field.name, parse(field, after[field.name] ?? "")]));
}

export type Changes = ReturnType<typeof changes>;
