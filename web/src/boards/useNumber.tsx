import { Choice } from "../ui/Choice";
import { useAddress } from "../ui/useAddress";

interface Setting {
  name: string;
  label: string;
  /** What it is unless the address says otherwise. */
  usual: number;
  offered: number[];
  allows: (n: number) => boolean;
  words: (n: number) => string;
}

/** A number in the address, and the control that sets it. One that is allowed but not offered joins the choices. */
export function useNumber({ name, label, usual, offered, allows, words }: Setting) {
  const [param, change] = useAddress();
  const value = param(name) && allows(Number(param(name))) ? Number(param(name)) : usual;
  return [
    value,
    <Choice
      label={label}
      options={[...new Set([...offered, value])].map((n) => [String(n), words(n)])}
      value={String(value)}
      onChange={(n) => change({ [name]: n === String(usual) ? "" : n })}
    />,
  ] as const;
}

export const wholeFrom = (least: number) => (n: number) => Number.isInteger(n) && n >= least && n < 10_000;
