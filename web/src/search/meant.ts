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

/** The entity that typed text means, if it can mean only one: the sole bearer of that name, or of one that has it. */
export function meantBy(text: string, hits: SearchQuery["search"]) {
  const bearers = hits.filter((hit) => hit.score >= wholeName);
  const fitting =
    bearers.length > 0 ? bearers : hits.filter(({ node }) => node.name.toLowerCase().includes(text.toLowerCase()));
  return fitting.length === 1 ? fitting[0]?.node : undefined;
}
