import { request } from "../api/request";
import { SearchDocument, type EntityType, type SearchQuery } from "../generated/graphql";
import { holdsAdId } from "./adIds";

const mostSuggestions = 7;
/** From this score on, a hit is the whole name but for its spelling and legal form. */
const wholeName = 0.945;

export async function suggestionsFor(text: string, types?: EntityType[], signal?: AbortSignal) {
  if (!text || holdsAdId(text)) return [];
  return (await request(SearchDocument, { text, types, first: mostSuggestions }, signal)).search;
}

type Hits = SearchQuery["search"];

const bearers = (hits: Hits) => hits.filter((hit) => hit.score >= wholeName);
const sole = (hits: Hits) => (hits.length === 1 ? hits[0]?.node : undefined);
const spaced = (text: string) =>
  ` ${text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ")} `;

export const soleBearer = (hits: Hits) => sole(bearers(hits));

/** The entity that typed text means, if it can mean only one: the bearer of that name, or of one that has its words. */
export const meantBy = (text: string, hits: Hits) =>
  bearers(hits).length > 0
    ? soleBearer(hits)
    : sole(hits.filter(({ node }) => spaced(node.name).includes(spaced(text))));
