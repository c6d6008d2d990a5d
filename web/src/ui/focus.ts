import { useEffect, useLayoutEffect, useRef } from "react";
import { useLocation } from "react-router";
import { useAddress } from "./useAddress";

/** Hands the focus from a control that is about to go to the part of the page that it acts on. */
export function focusAround(control: Element) {
  control.parentElement?.closest<HTMLElement>("[tabindex='-1'], dialog")?.focus({ preventScroll: true });
}

/** Moves the focus into each page after the first, as loading a document would. */
export function useFocusOnArrival() {
  const [param] = useAddress();
  const page = JSON.stringify([useLocation().pathname, param("key"), param("q")]);
  const last = useRef(page);
  useLayoutEffect(() => {
    if (page !== last.current) document.querySelector("main")?.focus({ preventScroll: true });
    last.current = page;
  }, [page]);
}

/** Gives a ref for a list, and a function after whose call the first row to be added gets the focus. */
export function useFocusOnAdded(length?: number) {
  const list = useRef<HTMLDivElement>(null);
  const known = useRef<Set<Element>>();
  const controls = () => [...(list.current?.querySelectorAll<HTMLElement>("a, button, summary") ?? [])];
  useEffect(() => {
    const before = known.current;
    known.current = undefined;
    const panel = list.current?.closest("section");
    const focused = document.activeElement;
    const hasMovedOn = focused !== document.body && focused !== panel && !focused?.closest(".more");
    if (before && !hasMovedOn) (controls().find((control) => !before.has(control)) ?? panel)?.focus();
  }, [length]);
  return [list, () => void (known.current = new Set(controls()))] as const;
}
