import { useLocation, useNavigate } from "react-router";
import { asList, useApi } from "../api/hooks";
import { keyOf } from "../api/nodes";
import { Likenesses } from "../entity/Likenesses";
import { MatchAccountsDocument, WhitespaceDocument, type MatchAccountsQuery } from "../generated/graphql";
import { lines } from "../ui/format";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink, NodeLinks } from "../ui/NodeLink";
import { Empty } from "../ui/States";
import type { Column } from "../ui/Table";
import { accountOf } from "./accounts";

type Match = MatchAccountsQuery["matchCompanies"][number] & { line?: string };

function MatchCell({ company, candidates }: Match) {
  if (company) return <NodeLink node={company} />;
  if (candidates.length === 0) return <small>Not found</small>;
  return (
    <>
      <small>Not sure, so left out. Perhaps:</small> <NodeLinks nodes={candidates.slice(0, 3).map((hit) => hit.node)} />
    </>
  );
}

const columns: Column<Match>[] = [
  { name: "Pasted", value: (match) => match.line },
  { name: "Matched", value: (match) => match.company?.name, cell: MatchCell },
];

export function WhitespacePage() {
  // The list is in the fragment, which may be long and is not sent to the server.
  const pasted = new URLSearchParams(useLocation().hash.slice(1)).get("accounts") ?? "";
  const navigate = useNavigate();
  const accounts = lines(pasted);
  const result = useApi(MatchAccountsDocument, { rows: accounts.map(accountOf) }, { enabled: accounts.length > 0 });
  const matches = asList(result, (data) =>
    data.matchCompanies.map((match, i): Match => ({ ...match, line: accounts[i] })),
  );
  const keys = matches.data?.flatMap(({ company }) => (company ? keyOf(company.id) : [])) ?? [];
  return (
    <>
      <Heading
        kicker="Whitespace"
        title="Who should we call next?"
        lede="Paste your accounts to find the companies most like them that are not yet on the list."
      />
      <div className="columns reversed">
        <aside>
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              navigate({
                hash: `${new URLSearchParams({ accounts: String(new FormData(event.currentTarget).get("accounts")) })}`,
              });
            }}
          >
            <label className="field">
              Accounts
              <textarea
                key={pasted}
                name="accounts"
                rows={7}
                required
                defaultValue={pasted}
                placeholder="One name, domain or e-mail address on each line"
              />
            </label>
            <button className="primary">Find whitespace</button>
          </form>
          {accounts.length > 0 && (
            <ListPanel title="Your accounts" list={matches} columns={columns} empty="The list is empty." />
          )}
        </aside>
        <div>
          {keys.length > 0 ? (
            <Prospects accounts={keys} />
          ) : (
            <Empty>Prospects appear here once an account is matched.</Empty>
          )}
        </div>
      </div>
    </>
  );
}

function Prospects({ accounts }: { accounts: string[] }) {
  return (
    <Likenesses
      ofMany
      title="Prospects"
      list={asList(useApi(WhitespaceDocument, { accounts }), (data) => data.similarCompanies)}
    />
  );
}
