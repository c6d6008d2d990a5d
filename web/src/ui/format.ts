import type { JobFragment } from "../generated/graphql";

type Maybe<T> = T | null | undefined;

const dollars = new Intl.NumberFormat("en", {
  style: "currency",
  currency: "USD",
  notation: "compact",
  minimumFractionDigits: 0,
  maximumFractionDigits: 1,
});
const days = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

export const count = (n: Maybe<number>) => n?.toLocaleString("en");
export const money = (n: Maybe<number>) => (n == null ? undefined : dollars.format(n));
/** For filters and claims, where a rounded number would read as another. */
export const exact = (n: number) => n.toLocaleString("en", { maximumFractionDigits: 20 });
export const exactMoney = (n: number) => `$${exact(n)}`;
/** A year, a month or a day of the calendar. `Date` alone would read 30 February as a day in March. */
export const isDate = (text: string) =>
  /^\d{4}(-\d\d){0,2}$/.test(text) && (new Date(text).toJSON()?.startsWith(text) ?? false);
export const day = (time: Maybe<string>) => (time ? days.format(new Date(time)) : "Undated");
export const percent = (share: number) => `${Math.round(share * 100)}%`;
const stakeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
/** A stake in per cent, with enough digits that none is rounded to a majority or to nothing. */
export const stakeShare = (share: Maybe<number>) => (share == null ? "unknown" : `${stakeDigits.format(share)}%`);
export const plural = (n: number, one: string, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;
export const joined = (parts: Maybe<string | false>[], separator = " · ") => parts.filter(Boolean).join(separator);
/** The first items of a list, and how many more it has. */
export const listed = (items: string[], total: number) =>
  joined([...items, total > items.length && `and ${total - items.length} more`], "; ");
export const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
export const lines = (text: string) =>
  text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);

export function years({ start, end, current }: Pick<JobFragment, "start" | "end" | "current">) {
  const from = start?.slice(0, 4);
  const to = current ? "now" : end?.slice(0, 4);
  if (from && from === to) return from;
  if (from) return to ? `${from}–${to}` : `from ${from}`;
  if (current) return "current";
  return to ? `until ${to}` : "undated";
}

export const identifierText = ({ scheme, value }: { scheme: string; value: string }) => `${scheme}: ${value}`;
