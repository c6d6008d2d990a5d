import { useQuery } from "@tanstack/react-query";
import { asList } from "../api/hooks";
import type { Named } from "../api/nodes";
import { graphiqlAddress, request } from "../api/request";
import { MatchAccountsDocument, type MatchAccountsQuery } from "../generated/graphql";
import { useNames } from "../search/useNames";
import { labelOf, matchInput, type Account } from "./accounts";

const rowsInRequest = 200;
/** From this score, a runner-up may be a second record of the account. */
const twinScore = 0.5;

type Found = MatchAccountsQuery["matchCompanies"][number];

/** The user's own answers, by an account's label: a company's id, or "" for none of its candidates. */
export type Choices = Map<string, string>;

export interface Match extends Found {
  label: string;
  /** The company that stands for the account. */
  settled?: Named | null;
  chosen?: string;
}

async function matchAll(accounts: Account[], signal: AbortSignal) {
  const found: Found[] = [];
  for (let start = 0; start < accounts.length; start += rowsInRequest) {
    const rows = accounts.slice(start, start + rowsInRequest).map(matchInput);
    found.push(...(await request(MatchAccountsDocument, { rows }, signal)).matchCompanies);
  }
  return found;
}

/** Those that need a look come first, and stay in place once they have had it. */
const rank = ({ company, candidates }: Found) => (company ? 2 : candidates.length > 0 ? 0 : 1);

export function useMatches(accounts: Account[], choices: Choices) {
  const { data, error, refetch } = useQuery({
    queryKey: [MatchAccountsDocument.toString(), accounts],
    queryFn: ({ signal }) => matchAll(accounts, signal),
  });
  const names = useNames([...choices.values()]);
  const graphiql = graphiqlAddress(MatchAccountsDocument, { rows: accounts.slice(0, rowsInRequest).map(matchInput) });
  return asList({ data, error, retry: refetch, graphiql }, (found) =>
    accounts
      .flatMap((account, i): Match[] => {
        const [label, match] = [labelOf(account), found[i]];
        const choice = choices.get(label);
        // A choice lapses when its company is deleted.
        const chosen = choice && names.isUnknown(choice) ? undefined : choice;
        const candidate = match?.candidates.find(({ node }) => node.id === chosen)?.node;
        const own = chosen ? (names.nodeOf(chosen) ?? candidate ?? { id: chosen }) : null;
        return match ? [{ ...match, label, chosen, settled: chosen === undefined ? match.company : own }] : [];
      })
      .sort((a, b) => rank(a) - rank(b)),
  );
}

/** The companies that may be accounts without being settled as one. None of them is a prospect. */
export function possibleAccounts(matches: Match[]) {
  const possible = matches.flatMap(({ candidates, settled, chosen }) =>
    chosen === "" ? [] : candidates.filter(({ score }) => !settled || score >= twinScore).map(({ node }) => node),
  );
  const byId = new Map(possible.map((node) => [node.id, node]));
  for (const { settled } of matches) if (settled) byId.delete(settled.id);
  return [...byId.values()];
}
