import type { List } from "../api/hooks";
import { holdsAdId } from "./adIds";

const email = /[^\s@]@[^\s@]+\.\p{L}{2}/u;
/** With a country's code, in North America's groups, or with a leading zero. Amounts and years have none of those shapes. */
export const phone =
  /\+\d[\d\s().-]{6,}\d|(?<!\d[\s.,]?)(?:(?:1[\s.-])?\(?\d{3}\)?[\s.-]?\d{3}[\s.-]\d{4}\b|\(?\b0\d{1,4}\)?[\s.-]?\d[\d\s.-]{5,}\d)/;

export const holdsContact = (text: string) => email.test(text) || phone.test(text);

/** Why typed text may not enter an address, or "" if it may. */
export function whyPrivate(text: string) {
  if (holdsAdId(text)) return "This looks like an ad ID. Look it up in the search box, which keeps it private.";
  return holdsContact(text)
    ? "This looks like an e-mail address or a phone number. Use the search box, which keeps it private."
    : "";
}

/** Leaves out a list's link to GraphiQL where that would put contact details into its own. */
export function discreet<Row>(list: List<Row>): List<Row> {
  return holdsContact(decodeURIComponent(list.graphiql.replaceAll("+", " "))) ? { ...list, graphiql: "" } : list;
}
