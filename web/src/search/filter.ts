import type { CompanyFilter, Range } from "../generated/graphql";
import { count, day, money } from "../ui/format";

export const traitFields = [
  ["industries", "Industry", "INDUSTRY"],
  ["products", "Product", "PRODUCT"],
  ["technologies", "Technology", "TECHNOLOGY"],
  ["hashtags", "Hashtag", "HASHTAG"],
] as const;
export const rangeFields = [
  ["headcount", "Staff", count],
  ["revenue", "Revenue", money],
  ["founded", "Founded", String],
] as const;
const listFields = [
  ...traitFields,
  ["about", "About"],
  ["countries", "Country"],
  ["cities", "City"],
  ["competitorOf", "Competitor of"],
  ["backedBy", "Backed by"],
  ["domains", "Domain"],
  ["employeeSkills", "Staff skill"],
] as const;

const mostChips = 8;

/** One part of a filter, with the change that takes it out. */
interface Condition {
  label: string;
  value: string;
  removal: CompanyFilter;
}

export const without = (values: string[] | null | undefined, value: string) =>
  (values ?? []).filter((other) => other !== value);

function describeRange({ min, max }: Range, format: (n: number) => string | undefined) {
  if (min != null && max != null) return `${format(min)} to ${format(max)}`;
  if (min != null) return `${format(min)} or more`;
  return max == null ? undefined : `up to ${format(max)}`;
}

function inWords(filter: CompanyFilter): string {
  return conditions(filter)
    .map(({ label, value }) => `${label.toLowerCase()} ${value}`)
    .join(", ");
}

export function conditions(filter: CompanyFilter): Condition[] {
  const found: Condition[] = [];
  function add(label: string, value: string | null | undefined, removal: CompanyFilter) {
    if (value) found.push({ label, value, removal });
  }
  add("Name", filter.name, { name: undefined });
  add("Staff e-mail", filter.employeeEmail, { employeeEmail: undefined });
  for (const [field, label] of listFields) {
    const values = filter[field] ?? [];
    if (values.length > mostChips) add(label, `one of ${values.length}`, { [field]: undefined });
    else for (const value of values) add(label, value, { [field]: without(values, value) });
  }
  add("Among", filter.keys?.length ? `${filter.keys.length} chosen` : undefined, { keys: undefined });
  add("Description", filter.text, { text: undefined });
  if (filter.job) {
    const { titles, seniorities, functions } = filter.job;
    add("Has a job", [titles ?? seniorities, functions].flat().join(" ").trim() || "yes", { job: undefined });
  }
  const all = filter.all ?? [];
  for (const part of all) add("Also", inWords(part), { all: all.filter((other) => other !== part) });
  add("One of", filter.any?.map(inWords).join(" or "), { any: undefined });
  add("Not", filter.not && inWords(filter.not), { not: undefined });
  for (const [field, label, format] of rangeFields)
    add(label, describeRange(filter[field] ?? {}, format), { [field]: undefined });
  const news = filter.mentionedIn;
  if (news) {
    add("In the news", "yes", { mentionedIn: undefined });
    add("Since", news.since && day(news.since), { mentionedIn: { ...news, since: undefined } });
    add("Before", news.until && day(news.until), { mentionedIn: { ...news, until: undefined } });
    for (const topic of news.topics ?? [])
      add("Topic", topic, { mentionedIn: { ...news, topics: without(news.topics, topic) } });
  }
  return found;
}

/** Reads a filter from an address; undefined if it was cut short or mangled. */
export function parseFilter(json: string): CompanyFilter | undefined {
  try {
    const filter: CompanyFilter = JSON.parse(json);
    conditions(filter);
    return filter;
  } catch {
    return undefined;
  }
}
