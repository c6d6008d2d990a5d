import type { DescribedFragment } from "../generated/graphql";
import { joined } from "../ui/format";
import { keyOf } from "./nodes";

export const isDescribed = (node: { id: string }): node is DescribedFragment => "name" in node;

function knownOf(node: DescribedFragment) {
  if ("jobs" in node) return joined(node.jobs.nodes.map((job) => joined([job.title, job.company.name], ", ")));
  if ("portfolio" in node) return joined([node.portfolio, node.party]);
  return "city" in node ? joined([joined([node.city, node.country], ", "), node.domain]) : "";
}

/** What tells an entity from its namesakes. Where nothing else would, in the list `among` or at all, its key does. */
export function describe(node: DescribedFragment, among: DescribedFragment[] = []) {
  const known = knownOf(node);
  const hasTwin = among.some((other) => other.id !== node.id && other.name === node.name && knownOf(other) === known);
  return known && !hasTwin ? known : joined([known, `key ${keyOf(node.id)}`]);
}
