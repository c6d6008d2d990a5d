import { useRef } from "react";
import { keyOf } from "../api/nodes";
import { Picker } from "../search/Picker";
import { TickFilter } from "../search/Switches";
import { Typeahead } from "../search/Typeahead";
import { useNames } from "../search/useNames";
import { Choice } from "../ui/Choice";
import { Heading } from "../ui/Heading";
import { Empty } from "../ui/States";
import { useAddress } from "../ui/useAddress";
import { Chains } from "./Chains";
import { avoidedIn, avoiding, routes } from "./pathQuestion";

export function PathPage() {
  const [param, change] = useAddress();
  const [from, to, avoided] = [param("from"), param("to"), avoidedIn(param)];
  const names = useNames([from, to, ...avoided]);
  const unknown = [from, to].find((id) => id && names.isUnknown(id));
  const chips = useRef<HTMLDivElement>(null);
  /** For buttons that vanish with the change. */
  function avoid(ids: string[]) {
    chips.current?.focus();
    change(avoiding(ids));
  }
  return (
    <>
      <Heading
        kicker="Connections"
        title="How are these two connected?"
        lede="The shortest chains of jobs, posts, stories, stakes, investments and rivalries between any two names."
      />
      <div className="question">
        <Picker label="From" id={from} onChange={(from) => change({ from, grown: "" })} />
        <Picker label="To" id={to} onChange={(to) => change({ to, grown: "" })} />
        <div className="field">
          <span>Avoid</span>
          <Typeahead
            label="Avoid"
            placeholder="Add a name to go around"
            onPick={(node) => change(avoiding([...avoided, node.id]))}
          />
        </div>
        <div className="options">
          <Choice
            label="Through"
            options={[["", "anything"], ...Object.keys(routes).map((name): [string, string] => [name, name])]}
            value={param("through")}
            onChange={(through) => change({ through, grown: "" })}
          />
          <TickFilter name="sameTime" label="Colleagues must have overlapped" />
          <div ref={chips} className="chips" role="group" aria-label="Avoided" tabIndex={-1}>
            {avoided.map((id) => (
              <button
                key={id}
                aria-label={`Stop avoiding ${names.name(id)}`}
                onClick={() => avoid(avoided.filter((other) => other !== id))}
              >
                <small>Avoiding</small> {names.name(id)} ×
              </button>
            ))}
          </div>
        </div>
      </div>
      {unknown ? (
        <Empty>There is no such record as “{keyOf(unknown)}”. It may have been deleted. Choose another.</Empty>
      ) : from && to && from !== to ? (
        <Chains
          caption={`Chains from ${names.name(from)} to ${names.name(to)}`}
          onAvoid={(node) => avoid([...avoided, node.id])}
        />
      ) : (
        <Empty>Choose two different companies, people or ministers.</Empty>
      )}
    </>
  );
}
