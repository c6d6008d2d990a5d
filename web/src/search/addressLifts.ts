import type { useAddress } from "../ui/useAddress";
import type { Lift } from "./Lifts";

export type Param = (name: string) => string;

/** The value of a parameter with which it narrows the result least. */
interface Widest {
  name: string;
  value: string;
  label: string;
}

export const withoutFilter = (name: string): Widest => ({ name, value: "", label: `without the ${name} filter` });

/** The lifts of a view that has a parameter for each filter. */
export function addressLifts<Variables>(
  [param, change]: ReturnType<typeof useAddress>,
  variablesOf: (param: Param) => Variables,
  widest: Widest[],
) {
  function lift(label: string, lifted: Widest[]): Lift<Variables> {
    const changes = Object.fromEntries(lifted.map(({ name, value }) => [name, value]));
    return { label, variables: variablesOf((name) => changes[name] ?? param(name)), apply: () => change(changes) };
  }
  const narrowing = widest.filter(({ name, value }) => param(name) !== value);
  return {
    lifts: narrowing.map((each) => lift(each.label, [each])),
    all: lift("with every limit lifted", narrowing),
  };
}
