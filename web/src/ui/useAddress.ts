import { createContext, useContext } from "react";
import { useLocation, useNavigate } from "react-router";

/** The query string under which a view was drawn, while that view stands in for a newer one. */
export const EarlierAddress = createContext<string | undefined>(undefined);

interface Options {
  /** Adds no step to the browser's history. */
  replace?: boolean;
  /** Drops every other parameter than these and the changed ones. */
  keepOnly?: string[];
}

/** A view's state, kept in its address so that it can be shared. An empty value is left out. */
export function useAddress() {
  const { search, state } = useLocation();
  const navigate = useNavigate();
  const params = new URLSearchParams(useContext(EarlierAddress) ?? search);
  function change(changes: Record<string, string>, { replace, keepOnly }: Options = {}) {
    // The browser's address already has the changes that are yet to be rendered.
    const { search, hash } = window.location;
    const kept = [...new URLSearchParams(search)].filter(([name]) => keepOnly?.includes(name) ?? true);
    const next = Object.entries({ ...Object.fromEntries(kept), ...changes }).filter(([, value]) => value);
    const changed = `${new URLSearchParams(next)}`;
    if (changed !== `${new URLSearchParams(search)}`)
      void navigate({ search: changed, hash }, { state, replace, preventScrollReset: true });
  }
  return [(name: string) => params.get(name) ?? "", change] as const;
}
