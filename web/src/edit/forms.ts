import { keyOf } from "../api/nodes";
import type { EntityType } from "../generated/graphql";
import type { Field } from "./fields";
import { dollars, identifier, instant, partialDate, share, whole, year } from "./parsers";

const list = (name: string, label: string): Field => ({ name, label, shape: "list", hint: "One on each line" });
const date = (name: string, label: string): Field => ({
  name,
  label,
  parse: partialDate,
  hint: "2019, 2019-04 or 2019-04-30",
});
const pick = (name: string, label: string, type: EntityType): Field => ({
  name,
  label,
  picks: [type],
  parse: keyOf,
  wide: true,
});
const essential = { required: true, alwaysSent: true };
const end = (name: string, label: string, type: EntityType): Field => ({ ...pick(name, label, type), ...essential });

const holds = (typed: string, stored: string) =>
  typed
    .toLowerCase()
    .split(/^www\.|[/:](?:www\.)?/)
    .includes(stored.toLowerCase());

const key: Field = { name: "key", label: "Key", hint: "Its identifier in your own system", required: true };
const entity = (...own: Field[]): Field[] => [
  key,
  { name: "name", label: "Name", required: true, keptIn: { list: "aliases", as: "an alias", byDefault: true } },
  list("aliases", "Aliases"),
  ...own,
  { ...list("identifiers", "Identifiers"), parse: identifier, hint: "cik: 320193\nticker: AAPL" },
  {
    name: "linking",
    label: "Link stories that name it",
    options: {
      AUTOMATIC: "Automatically",
      WITH_EVIDENCE: "Only with further evidence",
      NEVER: "Only when an editor does",
    },
  },
];
const stint: Field[] = [
  date("start", "Start"),
  date("end", "End"),
  {
    name: "current",
    label: "Current",
    options: { "": "Unknown", true: "Yes", false: "No" },
    parse: (text) => text === "true",
  },
  { name: "source", label: "Source" },
];

/** The fields of each type of record. Those that a form is opened with, such as a job's person, are not asked for. */
export const forms = {
  Company: entity(
    { name: "description", label: "Description", shape: "prose", wide: true },
    { name: "domain", label: "Domain", storedAs: holds },
    { name: "city", label: "City" },
    { name: "country", label: "Country", hint: "US", storedAs: holds },
    { name: "headcount", label: "Staff", parse: whole },
    { name: "revenue", label: "Revenue in US dollars", parse: dollars },
    { name: "founded", label: "Founded", parse: year },
    { ...list("products", "Products"), keptIn: { list: "formerProducts", as: "a former product", byDefault: false } },
    list("formerProducts", "Former products"),
    list("industries", "Industries"),
    list("technologies", "Technologies"),
    list("hashtags", "Hashtags"),
  ),
  Person: entity(
    { name: "email", label: "E-mail", scope: "contact" },
    { name: "phone", label: "Phone", scope: "contact" },
    list("skills", "Skills"),
    { ...list("maids", "Ad IDs"), scope: "identity" },
  ),
  Minister: entity(
    { name: "portfolio", label: "Portfolio" },
    { name: "party", label: "Party" },
    pick("person", "The same person as", "PERSON"),
  ),
  Story: [
    key,
    { name: "title", label: "Title", wide: true },
    { name: "body", label: "Text", shape: "prose", wide: true, rows: 10 },
    { name: "url", label: "Address" },
    {
      name: "published",
      label: "Published",
      hint: "2019-04-30",
      parse: instant,
      storedAs: (typed, stored) => Date.parse(typed) === Date.parse(stored),
    },
    list("topics", "Topics"),
  ],
  Job: [
    end("person", "Person", "PERSON"),
    end("company", "Company", "COMPANY"),
    { name: "title", label: "Title", wide: true },
    ...stint,
  ],
  Stake: [
    { name: "owner", label: "Owner", picks: ["COMPANY", "PERSON"], ...essential, wide: true },
    end("company", "Company", "COMPANY"),
    { name: "share", label: "Share in per cent", parse: share, wide: true },
    ...stint,
  ],
  Post: [
    end("minister", "Minister", "MINISTER"),
    { name: "title", label: "Title", ...essential, wide: true },
    pick("organisation", "Organisation", "COMPANY"),
    ...stint,
  ],
  Investment: [
    end("investor", "Investor", "COMPANY"),
    end("company", "Company", "COMPANY"),
    { name: "amount", label: "Amount in US dollars", parse: dollars },
    date("date", "Date"),
  ],
  Competitor: [end("competitor", "Competitor", "COMPANY")],
} satisfies Record<string, Field[]>;

export type RecordType = keyof typeof forms;

const nodeTypes = ["Company", "Person", "Minister", "Story"] as const;
export type NodeType = (typeof nodeTypes)[number];
export const isNode = (type: RecordType) => nodeTypes.some((node) => node === type);

/** The record that a form is about. It is plain data, so that it can outlast a reload. */
export interface Subject {
  type: RecordType;
  title: string;
  /** What a stored record is called in the question before it is deleted. */
  name?: string;
  /** The input's values that are not asked for: a stored record's key, or one end of a new link. */
  given: Record<string, string>;
  /** What a new record's form begins with. */
  initial?: Record<string, string>;
}

export const fieldsOf = ({ type, given }: Subject, scopes: string[]): Field[] =>
  forms[type].filter(({ name, scope }: Field) => !(name in given) && (!scope || scopes.includes(scope)));
