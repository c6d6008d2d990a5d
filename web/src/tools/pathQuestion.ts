import type { LinkKind } from "../generated/graphql";
import type { Param } from "../search/addressLifts";
import { optionOf } from "../search/Switches";
import { lines } from "../ui/format";

export const routes: Record<string, LinkKind[]> = {
  jobs: ["EMPLOYMENT", "POST", "SAME_PERSON"],
  stories: ["MENTION"],
  business: ["INVESTMENT", "OWNERSHIP", "COMPETITION"],
};

/** Ids are parted by line breaks, which no key holds. */
export const avoidedIn = (param: Param) => lines(param("avoid"));
export const avoiding = (ids: string[]) => ({ avoid: [...new Set(ids)].join("\n"), grown: "" });

export function questionOf(param: Param) {
  const route = optionOf(routes, param("through"));
  return {
    from: param("from"),
    to: param("to"),
    through: route ? routes[route] : undefined,
    filter: { avoid: avoidedIn(param), sameTime: param("sameTime") !== "" },
  };
}
