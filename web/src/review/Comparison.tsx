import { typeOf } from "../api/nodes";
import type { SideFragment } from "../generated/graphql";
import { count } from "../ui/format";
import { NodeLink } from "../ui/NodeLink";
import { evidenceOf, originOf, type Fact, type Value } from "./facts";

const valuesShown = 5;
const unknown: Fact = { values: [] };

const comparable = ({ text }: Value) =>
  text
    .toLowerCase()
    .replace(/[\s.,]+/g, " ")
    .trim();

/** Two entities side by side, with what they share and where they disagree marked. */
export function Comparison({ a, b, denied }: { a: SideFragment; b: SideFragment; denied: string[] }) {
  const rows = (factsOf: typeof evidenceOf, compared: boolean) => {
    const [left, right] = [factsOf(a), factsOf(b)];
    const isOnBoth = (name: string) => Number([left, right].every((facts) => facts[name]?.values.length));
    // What can be compared comes first.
    const names = Object.keys({ ...left, ...right }).toSorted((one, other) => isOnBoth(other) - isOnBoth(one));
    return names.map((name) => (
      <Row key={name} name={name} sides={[left[name] ?? unknown, right[name] ?? unknown]} compared={compared} />
    ));
  };
  return (
    <>
      <table className="comparison">
        <thead>
          <tr>
            <td />
            {[a, b].map((side) => (
              <th key={side.id} scope="col">
                <NodeLink node={side} /> <small>{typeOf(side.id)}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows(evidenceOf, true)}
          {rows(originOf, false)}
        </tbody>
      </table>
      {denied.length > 0 && <p className="more">Contact details are left out: they need the contact scope.</p>}
    </>
  );
}

function Row({ name, sides, compared }: { name: string; sides: [Fact, Fact]; compared: boolean }) {
  const [left, right] = sides;
  if (left.values.length + right.values.length === 0) return null;
  const onRight = new Set(right.values.map(comparable));
  const shared = new Set(compared ? left.values.map(comparable).filter((value) => onRight.has(value)) : []);
  const isComplete = sides.every(({ values, total = 0 }) => values.length > 0 && total <= values.length);
  const differs = compared && isComplete && shared.size === 0;
  const isSame = sides.every(({ values }) => values.every((value) => !value.note && shared.has(comparable(value))));
  return (
    <tr className={differs ? "differs" : undefined}>
      <th scope="row">
        {name}{" "}
        <small>{differs ? "differs" : isSame ? "same" : shared.size > 0 && `${count(shared.size)} in common`}</small>
      </th>
      {sides.map((fact, i) => (
        <td key={i}>
          <Values fact={fact} isShared={(value) => shared.has(comparable(value))} />
        </td>
      ))}
    </tr>
  );
}

function Values({
  fact: { values, total = values.length },
  isShared,
}: {
  fact: Fact;
  isShared: (value: Value) => boolean;
}) {
  if (total === 0) return <small>Not known</small>;
  const items = values
    .toSorted((a, b) => Number(isShared(b)) - Number(isShared(a)))
    .map((value, i) => (
      <li key={i} className={value.note ? undefined : "brief"}>
        {isShared(value) ? <mark className="trait">{value.text}</mark> : value.text}
        {value.note && <small> {value.note}</small>}
      </li>
    ));
  return (
    <>
      <ul>{items.slice(0, valuesShown)}</ul>
      {total > valuesShown && (
        <details>
          <summary>{count(total - valuesShown)} more</summary>
          <ul>{items.slice(valuesShown)}</ul>
        </details>
      )}
      {total > values.length && <small>Only the latest {count(values.length)} are listed and compared.</small>}
    </>
  );
}
