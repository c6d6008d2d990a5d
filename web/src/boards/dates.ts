import type { JobFragment } from "../generated/graphql";
import { isDate } from "../ui/format";
import type { Column } from "../ui/Table";

/** A job, a stake or a post. */
export type Dated = Pick<JobFragment, "key" | "start" | "end" | "current" | "source">;

export const today = () => new Date().toISOString().slice(0, 10);

export const isDay = (date?: string | null) => date?.length === today().length;

/** A year or a month covers all of its days, so it is before only what follows the last of them. */
const isBefore = (a: string, b: string) => a.slice(0, b.length) < b.slice(0, a.length);

/** What is wrong with a date to look back to, if anything. None stands for today. */
export function dateProblem(date: string) {
  if (date === "") return;
  if (!isDate(date)) return "Write a year, a month or a day: 2019, 2019-04 or 2019-04-30.";
  if (isBefore(today(), date)) return "That date is still to come.";
}

/** When it is known to have been held, as the schema defines that. */
export function knownSpan({ start, end, current }: Dated) {
  const now = today();
  const from = start ?? (current && !(end && isBefore(end, now)) ? now : end);
  return from && !isBefore(now, from) ? { from, to: current ? now : (end ?? from) } : undefined;
}

/** Whether it was held on a date, or without one today. It is "open" where the record does not say. */
export function standing(link: Dated, date: string) {
  const on = date || today();
  const { start, end, current } = link;
  const ended = !current && ((end && isBefore(end, on)) || (current === false && on === today()));
  if (ended || (start && isBefore(on, start))) return "not held";
  const span = knownSpan(link);
  return span && !isBefore(on, span.from) && !isBefore(span.to, on) ? "held" : "open";
}

/** The dates as they are recorded, for a file. */
export function dateColumns<Row>(pick: (row: Row) => Dated, prefix = ""): Column<Row>[] {
  return (["start", "end", "current", "source"] as const).map((name) => ({
    name: prefix + name,
    value: (row) => pick(row)[name],
    fileOnly: true,
  }));
}
