import { useEffect, useState } from "react";
import { NavigationType, useLocation, useNavigationType, useSearchParams } from "react-router";

/** Browsers refuse addresses that change as fast as a held key repeats. */
const addressPause = 100;

/** Keeps the address at the item that is shown, without filling the browser's history. */
export function usePlaceInAddress(after: string | null | undefined, item: string | undefined) {
  const [params, setParams] = useSearchParams();
  useEffect(() => {
    if (!item || item === params.get("item")) return;
    const next = Object.entries({ ...Object.fromEntries(params), after: after ?? "", item }).filter(
      ([, value]) => value,
    );
    const timer = setTimeout(
      () => setParams(next, { replace: true, preventScrollReset: true, state: "moved" }),
      addressPause,
    );
    return () => clearTimeout(timer);
  }, [after, item, params, setParams]);
}

/** Changes whenever the address does, unless it only follows the desk. */
export function usePass() {
  const { key, state } = useLocation();
  const follows = useNavigationType() === NavigationType.Replace && state === "moved";
  const [pass, setPass] = useState(key);
  if (!follows && pass !== key) setPass(key);
  return follows ? pass : key;
}
