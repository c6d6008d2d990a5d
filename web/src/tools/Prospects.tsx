import { asList, useApi, type List } from "../api/hooks";
import { keyOf } from "../api/nodes";
import { Likenesses, tooLittleKnown } from "../entity/Likenesses";
import { LookalikesDocument, StatusDocument } from "../generated/graphql";
import { plural } from "../ui/format";
import { NodeLinks } from "../ui/NodeLink";
import { Empty } from "../ui/States";
import { possibleAccounts, type Match } from "./useMatches";

const first = 50;

export function Prospects({ matches }: { matches: List<Match> }) {
  const to = [...new Set(matches.data?.flatMap(({ settled }) => (settled ? keyOf(settled.id) : [])))];
  const possible = possibleAccounts(matches.data ?? []);
  const exclude = possible.map(({ id }) => keyOf(id));
  const result = useApi(LookalikesDocument, { to, exclude, first }, { enabled: to.length > 0 });
  const list = asList(result, (data) => data.similarCompanies);
  if (matches.data && to.length === 0)
    return (
      <Empty>None of your accounts is matched, so there is nothing to compare. Confirm or find one in the list.</Empty>
    );
  return (
    <Likenesses
      ofMany
      title="Prospects"
      list={matches.data ? list : { ...list, error: matches.error, retry: matches.retry }}
      controls={
        <>
          {list.total === first && <small>These are the {first} most like your accounts.</small>}
          {possible.length > 0 && (
            <details className="held-back">
              <summary>Held back: {plural(possible.length, "company", "companies")} that may be yours already</summary>
              <NodeLinks nodes={possible} />
            </details>
          )}
        </>
      }
      empty={<NoProspect accounts={to} retry={list.retry} />}
    />
  );
}

function NoProspect({ accounts, retry }: { accounts: string[]; retry: () => unknown }) {
  const status = useApi(StatusDocument, {}).data?.status;
  const withHeldBack = useApi(LookalikesDocument, { to: accounts, first: 1 }).data?.similarCompanies;
  if (withHeldBack?.length) return "The only companies like your accounts are held back.";
  if (status?.companies === accounts.length) return "Every company on record is on your list already.";
  if (!status?.pendingJobs) return tooLittleKnown;
  return (
    <>
      The server is still working on recent changes, so it may not have compared these yet.
      <span className="lifts">
        <button onClick={() => retry()}>Try again</button>
      </span>
    </>
  );
}
