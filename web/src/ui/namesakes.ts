import { createContext } from "react";
import { kindOf, nameOf, type Named } from "../api/nodes";

/** The ids of the nodes that share their name with another in the same list. */
export const Namesakes = createContext(new Set<string>());

export function namesakesAmong(nodes: Named[]) {
  const bearers = new Map<string, Set<string>>();
  for (const node of nodes.filter(({ id }) => kindOf(id) !== "story")) {
    const name = `${kindOf(node.id)} ${nameOf(node).toLowerCase()}`;
    bearers.set(name, (bearers.get(name) ?? new Set<string>()).add(node.id));
  }
  return new Set([...bearers.values()].flatMap((ids) => (ids.size > 1 ? [...ids] : [])));
}
