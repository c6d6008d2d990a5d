import type { ReactNode } from "react";
import { useAddress } from "../ui/useAddress";

/** A switch in the address. One that is `usually` on is there only when it is off. */
export function useTick(name: string, usually = false) {
  const [param] = useAddress();
  return usually ? param(name) !== "0" : param(name) === "1";
}

export function Tick({ name, usually = false, children }: { name: string; usually?: boolean; children: ReactNode }) {
  const [, change] = useAddress();
  const on = useTick(name, usually);
  const toggled = on === usually ? String(Number(!on)) : "";
  return (
    <label>
      <input type="checkbox" checked={on} onChange={() => change({ [name]: toggled })} /> {children}
    </label>
  );
}
