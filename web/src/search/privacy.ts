import type { List } from "../api/hooks";
import { holdsAdId } from "./adIds";

export const holdsEmail = (text: string) => /[^\s@]@[^\s@]+\.\p{L}{2}/u.test(text);

/** Why typed text may not enter an address, or "" if it may. */
export function whyPrivate(text: string) {
  if (holdsAdId(text)) return "This looks like an ad ID. Look it up in the search box, which keeps it private.";
  return holdsEmail(text) ? "This looks like an e-mail address. Use the search box, which keeps it private." : "";
}

/** Leaves out a list's link to GraphiQL where that would put an e-mail address into its own. */
export function discreet<Row>(list: List<Row>): List<Row> {
  return holdsEmail(decodeURIComponent(list.graphiql)) ? { ...list, graphiql: "" } : list;
}
