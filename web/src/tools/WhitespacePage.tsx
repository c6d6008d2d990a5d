import { useEffect, useMemo, useState, type FormEvent } from "react";
import { useLocation, useNavigate } from "react-router";
import { plural } from "../ui/format";
import { Heading } from "../ui/Heading";
import { Empty } from "../ui/States";
import { AccountList } from "./AccountList";
import { labelOf, readAccounts, writeAccounts, type Account } from "./accounts";
import { Prospects } from "./Prospects";
import { useMatches, type Choices } from "./useMatches";

/** The list and the choices are in the address's fragment, which may be long and is not sent to the server. */
function useAccounts() {
  const navigate = useNavigate();
  const location = useLocation();
  const fragment = new URLSearchParams(location.hash.slice(1));
  const pasted = fragment.get("accounts") ?? "";
  const { accounts } = useMemo(() => readAccounts(pasted), [pasted]);
  const choices: Choices = new Map(new URLSearchParams(fragment.get("chosen") ?? ""));
  function save(accounts: Account[], choices: Choices) {
    const labels = new Set(accounts.map(labelOf));
    const chosen = `${new URLSearchParams([...choices].filter(([label]) => labels.has(label)))}`;
    const hash = `${new URLSearchParams({ accounts: writeAccounts(accounts), ...(chosen && { chosen }) })}`;
    const search = new URLSearchParams(location.search);
    search.delete("grown");
    void navigate({ search: `${search}`, hash }, { preventScrollReset: true });
  }
  return { accounts, choices, save };
}

export function WhitespacePage() {
  const { accounts, choices, save } = useAccounts();
  const matches = useMatches(accounts, choices);
  return (
    <>
      <Heading
        kicker="Whitespace"
        title="Who should we call next?"
        lede="Paste your accounts to find the companies most like them that are not yet on the list."
      />
      <div className="columns reversed">
        <aside>
          <PasteForm saved={writeAccounts(accounts)} onRead={(accounts) => save(accounts, choices)} />
          {accounts.length > 0 && (
            <AccountList list={matches} onChoose={(label, id) => save(accounts, new Map(choices).set(label, id))} />
          )}
        </aside>
        <div>
          {accounts.length > 0 ? (
            <Prospects matches={matches} />
          ) : (
            <Empty>Prospects appear here once an account is matched.</Empty>
          )}
        </div>
      </div>
    </>
  );
}

function PasteForm({ saved, onRead }: { saved: string; onRead: (accounts: Account[]) => void }) {
  const [text, setText] = useState(saved);
  const [{ unread, hasHeadings }, setSkipped] = useState({ unread: 0, hasHeadings: false });
  useEffect(() => setText(saved), [saved]);
  function read(event: FormEvent) {
    event.preventDefault();
    const { accounts, ...skipped } = readAccounts(text);
    setText(writeAccounts(accounts));
    setSkipped(skipped);
    onRead(accounts);
  }
  return (
    <form className="stack" onSubmit={read}>
      <label className="field">
        Accounts
        <textarea
          rows={7}
          required
          autoComplete="off"
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
          placeholder="A name, a domain or both on each line, or rows from a spreadsheet"
        />
      </label>
      <small>
        {hasHeadings && "The first line was read as headings. "}Only names and domains are kept, in this page’s address.
      </small>
      {unread > 0 && (
        <p className="problem" role="alert">
          Left out: {plural(unread, "line")} with no name or domain.
        </p>
      )}
      <button className="primary">Find whitespace</button>
    </form>
  );
}
