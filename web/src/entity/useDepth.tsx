import { Choice } from "../ui/Choice";
import { useAddress } from "../ui/useAddress";

/** The depth in the address, and the control that sets it. */
export function useDepth(deepest: number) {
  const [param, change] = useAddress();
  const depths = Array.from({ length: deepest }, (_, i) => String(i + 1));
  const depth = depths.includes(param("depth")) ? param("depth") : "1";
  return [
    Number(depth),
    <Choice
      label="Depth"
      options={depths.map((n) => [n, n])}
      value={depth}
      onChange={(next) => next !== depth && change({ depth: next, grown: "" })}
    />,
  ] as const;
}
