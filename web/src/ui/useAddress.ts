import { useSearchParams } from "react-router";

/** A view's state, kept in its address so that it can be shared. An empty value is left out. */
export function useAddress() {
  const [params, setParams] = useSearchParams();
  function change(changes: Record<string, string>) {
    const next = Object.entries({ ...Object.fromEntries(params), ...changes }).filter(([, value]) => value);
    setParams(next, { preventScrollReset: true });
  }
  return [(name: string) => params.get(name) ?? "", change] as const;
}
