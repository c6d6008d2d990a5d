import { count, isDate } from "../ui/format";
import { Fault } from "./fields";

/** Digits, in groups of three or not, and perhaps decimals. */
const numeral = /^(\d{1,3}([, ]\d{3})+|\d+)(\.\d+)?$/;
const largestInt = 2 ** 31 - 1;

const numberIn = (text: string) => (numeral.test(text) ? Number(text.replace(/[, ]/g, "")) : NaN);

function must<T>(holds: boolean, value: T, fault: string) {
  if (!holds) throw new Fault(fault);
  return value;
}

export function whole(text: string) {
  const n = must(!text.includes(".") && numberIn(text) >= 0, numberIn(text), "Give a whole number, such as 1,250.");
  return must(n <= largestInt, n, `Give at most ${count(largestInt)}.`);
}

export function dollars(text: string) {
  const n = numberIn(text.replace(/^\$\s*/, ""));
  return must(Number.isFinite(n), n, "Give the amount in digits, such as 2,500,000.");
}

export function share(text: string) {
  const n = numberIn(text.replace(/\s*%$/, ""));
  return must(n > 0 && n <= 100, n, "Give a share above 0 and at most 100, such as 12.5.");
}

export const year = (text: string) => must(/^\d{1,4}$/.test(text), Number(text), "Give a year, such as 1998.");

export const partialDate = (text: string) => must(isDate(text), text, "Give a date as 2019, 2019-04 or 2019-04-30.");

export function instant(text: string) {
  const sound = /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d))?$/.test(text) && isDate(text.slice(0, 10));
  return must(
    sound && !Number.isNaN(Date.parse(text)),
    text,
    "Give a date as 2019-04-30, or with its time as 2019-04-30T14:30:00Z.",
  );
}

export function identifier(text: string) {
  const [, scheme, value] = text.match(/^([^:]+?)\s*:\s*(.+)$/) ?? [];
  return must(Boolean(scheme), { scheme, value }, "Give each as a scheme, a colon and a value, such as cik: 320193.");
}
