import { useEffect, useState } from "react";
import { NavigationType, useLocation, useNavigationType } from "react-router";
import { useAddress } from "../ui/useAddress";

/** Browsers refuse addresses that change as fast as a held key repeats. */
const addressPause = 100;

/** Keeps the address at the item that is shown, without filling the browser's history. */
export function usePlaceInAddress(after: string | null | undefined, item: string | undefined) {
  const [param, change] = useAddress();
  const { pathname, search } = useLocation();
  useEffect(() => {
    if (!item || item === param("item")) return;
    const timer = setTimeout(() => {
      const hasLeft = location.pathname !== pathname || location.search !== search;
      if (!hasLeft) change({ after: after ?? "", item }, { replace: true });
    }, addressPause);
    return () => clearTimeout(timer);
  }, [after, item, pathname, search]);
}

/** Names one pass through a queue. It changes whenever the address does, unless that only follows the desk. */
export function usePass() {
  const { key } = useLocation();
  const follows = useNavigationType() === NavigationType.Replace;
  const [pass, setPass] = useState(key);
  if (!follows && pass !== key) setPass(key);
  return follows ? pass : key;
}
