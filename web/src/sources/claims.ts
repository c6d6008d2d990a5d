import { asList, useApi } from "../api/hooks";
import { kindOf } from "../api/nodes";
import { ClaimsDocument, type SaidFragment } from "../generated/graphql";

/** All but ad IDs, whose every reading is audited. */
const personFields = ["name", "aliases", "identifiers", "linking", "skills", "email", "phone"];

export function useClaims(id: string, fields = kindOf(id) === "person" ? personFields : undefined) {
  return asList(useApi(ClaimsDocument, { id, fields }), ({ node }) => (node && "claims" in node ? node.claims : []));
}

export const disagrees = (claim: SaidFragment) => !claim.shown && claim.values.length > 0;
