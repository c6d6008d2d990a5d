import { useEffect } from "react";
import { useLocation } from "react-router";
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
