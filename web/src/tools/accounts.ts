import type { CompanyMatchInput } from "../generated/graphql";
import { joined } from "../ui/format";
import { cellsOf, delimiterOf, isSite, linesOf } from "./cells";

/** All that is kept of a pasted row. Of an e-mail address, `site` has only the @ and what follows. */
export interface Account {
  name: string;
  site: string;
}

const siteAtEnd = /^(.+?)(?:\s*[([<]\s*([^\s()[\]<>]+)\s*[)\]>]|(?:\s+[-–—]|:)?\s+(\S+))$/;
// In order of preference: a list of contacts has a "Name" too.
const nameHeadings = [
  /^(company|account|organi[sz]ation|customer|client|business|firm|employer)s?( ?name)?$/,
  /^names?$/,
];
const siteHeadings = [
  /^((company|account) )?(domain( name)?|web ?site|web|url|site|home ?page)s?$/,
  /\be-?mail( address)?$/,
];

/** Reads "Acme (acme.com)" and the like. In "Pat <pat@acme.com>" the name is not the company's. */
function accountIn(cell: string): Account {
  if (isSite(cell)) return { name: "", site: cell };
  const [, name = "", bracketed, bare] = siteAtEnd.exec(cell) ?? [];
  const last = bracketed ?? bare ?? "";
  // A capital makes it a part of the name, as in "The Find.com".
  if (!isSite(last) || (bare && /^\p{Lu}/u.test(bare))) return { name: cell, site: "" };
  return { name: cell.includes("<@") ? "" : name, site: last };
}

function accountsIn(row: string[], delimiter: string, isAlone: boolean): Account[] {
  const cells = row.filter(Boolean).map(accountIn);
  const [first, second] = cells;
  if (!first || !second) return cells;
  const sites = cells.filter((cell) => cell.site);
  const names = cells.filter((cell) => /\p{L}/u.test(cell.name));
  // The first of "Last.fm, last.fm" is a name.
  const isNamed = delimiter === "\t" || second.site.includes(first.site.toLowerCase().replace(/\..*/, ""));
  if (!first.name && !/[@/]/.test(first.site) && second.site && names.length === 0 && isNamed)
    return [{ name: first.site, site: second.site }];
  const isList = delimiter !== "\t" && (sites.length === cells.length || (isAlone && sites.length !== 1));
  if (isList && (delimiter !== "," || sites.length > 0 || cells.length > 2)) return cells;
  // Without a domain, a comma may well be part of the name.
  if (delimiter === "," && sites.length === 0) return [{ name: joined(row, ", "), site: "" }];
  const best = sites.find((cell) => !cell.site.startsWith("@")) ?? sites[0];
  return [{ name: names[0]?.name ?? "", site: best?.site ?? "" }];
}

/** The columns that a row of headings points to, best first. */
function columnsOf(row: string[], headings: RegExp[]) {
  const words = row.map((cell) => cell.toLowerCase().replaceAll("_", " "));
  return headings.map((heading) => words.findIndex((word) => heading.test(word))).filter((column) => column >= 0);
}

/** Reads a pasted list in any usual shape. `unread` counts the lines that hold nothing that may be kept. */
export function readAccounts(text: string) {
  const lines = linesOf(text);
  const top = delimiterOf(lines[0] ?? "");
  const headings = cellsOf(lines[0] ?? "", top);
  const [names, sites] = [columnsOf(headings, nameHeadings), columnsOf(headings, siteHeadings)];
  const hasHeadings = lines.length > 1 && names.length + sites.length > 0 && !headings.some(isSite);
  const rows = lines.slice(hasHeadings ? 1 : 0).map((line): Account[] => {
    if (!hasHeadings || headings.length === 1)
      return accountsIn(cellsOf(line, delimiterOf(line)), delimiterOf(line), lines.length === 1);
    const cells = cellsOf(line, top, headings.length);
    const { name = "", site = "" } = names[0] === undefined ? {} : accountIn(cells[names[0]] ?? "");
    const given = sites.map((column) => cells[column] ?? "").find(isSite);
    return name || site || given ? [given ? { name: name || site, site: given } : { name, site }] : [];
  });
  const accounts = new Map(rows.flat().map((account) => [labelOf(account), account]));
  accounts.delete("");
  return { accounts: [...accounts.values()], hasHeadings, unread: rows.filter((row) => !row.some(labelOf)).length };
}

export const labelOf = ({ name, site }: Account) => joined([name, site], ", ");

/** The list as `readAccounts` reads it back. */
export function writeAccounts(accounts: Account[]) {
  const quoted = (name: string) => (/[",;|]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);
  return accounts.map(({ name, site }) => joined([quoted(name), site], "\t")).join("\n");
}

export function matchInput({ name, site }: Account): CompanyMatchInput {
  // The matcher tries a name such as "Last.fm" as a domain too, and tells a free mailbox from its provider's domain.
  if (!name && /^\p{Lu}[^/]*$/u.test(site)) return { name: site };
  return { name: name || undefined, domain: site.replace(/^@/, "someone@") || undefined };
}
