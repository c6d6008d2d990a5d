import type { CompanyMatchInput } from "../generated/graphql";

const looksLikeDomain = /^\S+\.[a-z]{2,}(\/\S*)?$/i;

/** Reads one pasted line: a name, a domain, or both as spreadsheet cells. */
export function accountOf(line: string): CompanyMatchInput {
  const cells = line
    .split("\t")
    .map((cell) => cell.trim())
    .filter(Boolean);
  const domain = cells.find((cell) => looksLikeDomain.test(cell));
  return { domain, name: cells.find((cell) => cell !== domain) };
}
