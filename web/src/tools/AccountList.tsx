import { useRef, useState } from "react";
import { describe } from "../api/describe";
import type { List } from "../api/hooks";
import { keyOf, nameOf } from "../api/nodes";
import { Typeahead } from "../search/Typeahead";
import { count, joined } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink } from "../ui/NodeLink";
import type { Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";
import type { Match } from "./useMatches";

const page = 25;
const shownParam = "rows.Accounts";

type Choose = (label: string, id: string) => void;

function stateOf({ settled, chosen, candidates }: Match) {
  if (settled) return chosen ? "Confirmed" : "Matched";
  if (chosen === "") return "Left out";
  return candidates.length > 0 ? "Not sure" : "Not found";
}

const reasonsOf = ({ candidates, settled }: Match) =>
  candidates.find(({ node }) => node.id === settled?.id)?.reasons.join("; ");

const columns: Column<Match>[] = [
  { name: "Pasted", value: (match) => match.label },
  { name: "Result", value: stateOf },
  { name: "Company", value: ({ settled }) => settled && nameOf(settled) },
  { name: "Company key", value: ({ settled }) => settled && keyOf(settled.id) },
  { name: "Reasons", value: reasonsOf },
  { name: "Candidates", value: ({ candidates }) => candidates.map(({ node }) => node.name).join("; ") },
];

export function AccountList({ list, onChoose }: { list: List<Match>; onChoose: Choose }) {
  const [param, change] = useAddress();
  const shown = Math.max(parseInt(param(shownParam)) || 0, page);
  const more = () => change({ [shownParam]: `${shown + page}` }, { replace: true });
  const states = list.data?.map(stateOf) ?? [];
  const tally = [...new Set(states)].map(
    (state) => `${count(states.filter((each) => each === state).length)} ${state.toLowerCase()}`,
  );
  return (
    <ListPanel
      title="Your accounts"
      list={{ ...list, data: list.data?.slice(0, shown), more: states.length > shown ? more : undefined }}
      columns={columns}
      controls={<small aria-live="polite">{joined(tally)}</small>}
      empty="The list is empty."
    >
      {(matches) => (
        <ul className="accounts">
          {matches.map((match) => (
            <AccountRow key={match.label} match={match} onChoose={onChoose} />
          ))}
        </ul>
      )}
    </ListPanel>
  );
}

function AccountRow({ match, onChoose }: { match: Match; onChoose: Choose }) {
  const { label, settled, candidates } = match;
  const [opened, setOpened] = useState<boolean>();
  const open = opened ?? stateOf(match) === "Not sure";
  const toggle = useRef<HTMLButtonElement>(null);
  const nodes = candidates.map(({ node }) => node);
  const described = nodes.find(({ id }) => id === settled?.id);
  function choose(id: string) {
    setOpened(false);
    toggle.current?.focus();
    onChoose(label, id);
  }
  return (
    <li aria-label={label}>
      <div className="stop">
        <span>{label}</span>
        <button ref={toggle} className="quiet" aria-expanded={open} onClick={() => setOpened(!open)}>
          {open ? "Close" : settled ? "Change" : "Find"}
        </button>
      </div>
      <p title={reasonsOf(match)}>
        <small>{stateOf(match)}</small> {settled && <NodeLink node={settled} />}
      </p>
      {described && <small>{describe(described, nodes)}</small>}
      {open && (
        <div className="candidates">
          {candidates.length > 0 && <small>Which is it?</small>}
          {candidates.map(({ node, reasons }) => (
            <button key={node.id} onClick={() => choose(node.id)}>
              {node.name} <small>{describe(node, nodes)}</small>
              <small>{reasons.join("; ")}</small>
            </button>
          ))}
          <Typeahead
            label={`Company for ${label}`}
            placeholder="Search for the company"
            types={["COMPANY"]}
            onPick={(node) => choose(node.id)}
          />
          {candidates.length > 0 && <button onClick={() => choose("")}>None of these</button>}
        </div>
      )}
    </li>
  );
}
