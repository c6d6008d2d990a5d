import type { SearchQuery } from "../generated/graphql";
import { joined } from "../ui/format";

/** What tells namesakes apart. */
export function describe(node: SearchQuery["search"][number]["node"]) {
  if ("employers" in node) return joined(node.employers.nodes.map((employer) => employer.name));
  if ("portfolio" in node) return node.portfolio;
  return "city" in node ? joined([node.city, node.country], ", ") : undefined;
}

export const adIdIn = (text: string) => text.match(/[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}/i)?.[0];
