import type { ReactNode } from "react";
import type { List } from "../api/hooks";
import { joined } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import type { Change } from "./log";
import { isLink, Sentence } from "./Sentence";
import { Value } from "./Value";
import { fieldLabel, moment, ownDataset } from "./words";

/** The fields of a link that its sentence has named. */
const ends = ["person", "company", "competitor", "investor", "owner", "minister", "story", "entity"];
const callers: Record<string, string> = { local: "a local editor", import: "an import", linker: "the linker" };

const author = ({ caller, dataset }: Change) =>
  joined([
    caller && `by ${callers[caller] ?? caller.replace(/^key:/, "the key ").replace(/^oidc:/, "")}`,
    dataset && dataset !== ownDataset && `from ${dataset}`,
  ]);

interface Props {
  title: string;
  list: List<Change>;
  empty: ReactNode;
  controls?: ReactNode;
}

export function ChangeList(props: Props) {
  return (
    <ListPanel {...props} columns={[]}>
      {(changes) => (
        <ol className="changes">
          {changes.map((change) => (
            <li key={change.cursor}>
              <div>
                <Sentence change={change} />
                <Differences change={change} />
              </div>
              <small>
                <time dateTime={change.at}>{moment(change.at)}</time> <span className="under">{author(change)}</span>
              </small>
            </li>
          ))}
        </ol>
      )}
    </ListPanel>
  );
}

function Differences({ change }: { change: Change }) {
  const fields = change.fields.filter(({ field }) => !isLink(change) || !ends.includes(field));
  if (fields.length === 0)
    return (
      change.kind === "UPDATED" &&
      change.key && <small className="under">What changed needs a scope that you lack, or has been erased.</small>
    );
  return (
    <dl className={change.kind === "UPDATED" ? "differences" : "differences brief"}>
      {fields.map((difference) => (
        <div key={difference.field}>
          <dt>{fieldLabel(difference.field)}</dt>{" "}
          <dd>
            {change.kind === "UPDATED" ? (
              <Difference {...difference} />
            ) : difference.before.length + difference.after.length > 0 ? (
              <Value field={difference.field} values={[...difference.before, ...difference.after]} />
            ) : (
              "not logged"
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Difference({ field, before, after }: Change["fields"][number]) {
  const [had, has] = [new Set(before), new Set(after)];
  const [lost, gained] = [before.filter((item) => !has.has(item)), after.filter((item) => !had.has(item))];
  const [from, to] = [lost, gained].map((values) => <Value field={field} values={values} />);
  if (lost.length + gained.length === 0) return before.length > 0 ? "reordered" : "changed; its values are not logged";
  if (lost.length === 0)
    return (
      <>
        {before.length > 0 ? "gained" : "set to"} {to}
      </>
    );
  if (gained.length === 0)
    return (
      <>
        {after.length > 0 ? "lost" : "cleared; was"} {from}
      </>
    );
  return before.length + after.length > 2 ? (
    <>
      lost {from}, gained {to}
    </>
  ) : (
    <>
      from {from} to {to}
    </>
  );
}
