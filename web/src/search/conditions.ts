import type { CompanyFilter, JobFilter, PersonFilter, Range, StoryFilter } from "../generated/graphql";
import { count, day, joined } from "../ui/format";
import { rangeFields, traitFields, withNews, without } from "./filter";
import { jobFunctions, jobStatuses, seniorities } from "./jobs";
import { useNames } from "./useNames";

const listFields = [
  ...traitFields,
  ["about", "About"],
  ["countries", "Country"],
  ["cities", "City"],
  ["domains", "Domain"],
  ["employeeSkills", "Staff skill"],
] as const;
const keyFields = [
  ["keys", "Named"],
  ["competitorOf", "Competitor of"],
  ["backedBy", "Backed by"],
] as const;
const mostChips = 8;

/** One part of a filter, with the change that takes it out. */
export interface Condition {
  field: keyof CompanyFilter;
  label: string;
  value: string;
  removal: CompanyFilter;
}
export type Namer = (id: string) => string;
type Maybe<T> = T | null | undefined;

const either = (values: Maybe<string[]>) => joined(values ?? [], " or ");

function rangeInWords({ min, max }: Range, format: (n: number) => string) {
  if (min != null && max != null) return `${format(min)} to ${format(max)}`;
  if (min != null) return `${format(min)} or more`;
  return max == null ? undefined : `up to ${format(max)}`;
}

export function companyInWords(filter: CompanyFilter, name: Namer): string {
  const parts = conditions(filter, name);
  const words = parts.map(({ field, label, value }, i) => {
    const before = parts[i - 1];
    if (before?.label === label && field !== "all" && label !== "In the news with") return ` or ${value}`;
    return `${before ? ", " : ""}${label.toLowerCase()} ${value}`;
  });
  return words.join("") || "any company";
}

function jobInWords(job: JobFilter, name: Namer) {
  const words = [
    either(job.titles),
    either(job.seniorities?.map((each) => seniorities[each])),
    either(job.functions?.map((each) => jobFunctions[each])),
    either(job.status?.map((each) => jobStatuses[each].toLowerCase())),
    job.asOf && `in ${job.asOf}`,
    job.company && `at a company (${companyInWords(job.company, name)})`,
  ];
  return joined(words, ", ") || "any";
}

type NewsPart = [label: string, value: string, removal: StoryFilter];

function newsParts({ since, until, text, topics, mentions }: StoryFilter, name: Namer) {
  const parts: NewsPart[] = [];
  if (since) parts.push(["In the news since", day(since), { since: undefined }]);
  if (until) parts.push(["In the news before", day(until), { until: undefined }]);
  if (text) parts.push(["Story says", text, { text: undefined }]);
  for (const topic of topics ?? []) parts.push(["Story topic", topic, { topics: without(topics, topic) }]);
  for (const id of mentions ?? []) parts.push(["In the news with", name(id), { mentions: without(mentions, id) }]);
  if (parts.length === 0) parts.push(["In the news", "at any time", {}]);
  return parts;
}

/** Every part of a filter that narrows the result. */
export function conditions(filter: CompanyFilter, name: Namer = String): Condition[] {
  const found: Condition[] = [];
  function add(field: Condition["field"], label: string, value: Maybe<string>, removal?: CompanyFilter) {
    if (value) found.push({ field, label, value: String(value), removal: removal ?? { [field]: undefined } });
  }
  function addEach(field: Condition["field"], label: string, values: Maybe<string[]>, show: Namer) {
    if (values && values.length > mostChips) add(field, label, `one of ${count(values.length)}`);
    else values?.forEach((value) => add(field, label, show(value), { [field]: without(values, value) }));
  }
  add("name", "Name", filter.name);
  add("employeeEmail", "Staff e-mail", filter.employeeEmail);
  for (const [field, label] of listFields) addEach(field, label, filter[field], String);
  for (const [field, label] of keyFields) addEach(field, label, filter[field], (key) => name(`Company:${key}`));
  add("text", "Description", filter.text);
  add("job", "Job", filter.job && jobInWords(filter.job, name));
  const all = filter.all ?? [];
  for (const part of all) add("all", "Also", companyInWords(part, name), { all: all.filter((each) => each !== part) });
  add("any", "One of", filter.any?.map((part) => companyInWords(part, name)).join("; or "));
  add("not", "Not", filter.not && companyInWords(filter.not, name));
  for (const [field, label, format] of rangeFields) add(field, label, rangeInWords(filter[field] ?? {}, format));
  for (const [label, value, removal] of filter.mentionedIn ? newsParts(filter.mentionedIn, name) : [])
    add("mentionedIn", label, value, withNews(filter, removal));
  return found;
}

export const storyInWords = (filter: StoryFilter, name: Namer) =>
  joined(newsParts(filter, name).map(([label, value]) => `${label}: ${value}`));

export function personInWords(filter: PersonFilter, name: Namer) {
  return joined([
    filter.name && `Name: ${filter.name}`,
    filter.email && `E-mail: ${filter.email}`,
    filter.skills?.length ? `Skill: ${either(filter.skills)}` : "",
    filter.employers?.length ? `Works at: ${either(filter.employers.map((key) => name(`Company:${key}`)))}` : "",
    filter.job && `Job: ${jobInWords(filter.job, name)}`,
    filter.mentionedIn && storyInWords(filter.mentionedIn, name),
  ]);
}

/** Puts a filter into words with names in place of keys. A first pass learns which names it needs. */
export function useWords<Words>(inWords: (name: Namer) => Words) {
  const ids: string[] = [];
  inWords((id) => String(ids.push(id)));
  return inWords(useNames(ids).name);
}

/** Reads a filter from an address; undefined if it was cut short or mangled. */
export function parseFilter(json: string): CompanyFilter | undefined {
  try {
    const filter: CompanyFilter = JSON.parse(json);
    conditions(filter);
    return typeof filter === "object" && !Array.isArray(filter) ? filter : undefined;
  } catch {
    return undefined;
  }
}
