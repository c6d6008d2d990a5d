import { useEffect, useRef, useState, type ReactNode } from "react";
import { useWrite } from "../edit/hooks";
import { Receipt } from "./Receipt";
import type { Judge, Outcome } from "./verdicts";

function placeOfFocus() {
  const control = document.activeElement;
  const row = control?.closest("li");
  const list = row?.parentElement;
  return { control, list, index: row && list ? [...list.children].indexOf(row) : 0 };
}

/** Surrounds lists whose rows are judged in place. The page is reloaded after each verdict. */
export function JudgedInPlace({ children }: { children: (judge: Judge) => ReactNode }) {
  const area = useRef<HTMLDivElement>(null);
  const judgedAt = useRef<ReturnType<typeof placeOfFocus>>();
  const [last, setLast] = useState<Outcome<never>>();
  const write = useWrite((verdict: () => Promise<Outcome<never>>) => {
    judgedAt.current = placeOfFocus();
    return verdict().then(setLast);
  });
  const busy = write.isPending;
  // When the control has left, the row in its place takes the focus: not its button, which one more Enter would press.
  useEffect(() => {
    if (!judgedAt.current || judgedAt.current.control?.isConnected) return;
    const { list, index } = judgedAt.current;
    judgedAt.current = undefined;
    const next = list?.isConnected
      ? (list.children[index] ?? list.lastElementChild)
      : area.current?.querySelector(".receipt");
    if (next instanceof HTMLElement && document.activeElement === document.body) next.focus({ preventScroll: true });
  });

  const undo = last?.undo;
  return (
    <div ref={area} aria-busy={busy}>
      {children({ busy, give: write.mutate })}
      <Receipt
        said={last?.said}
        error={write.error}
        busy={busy}
        undo={undo && (() => write.mutate(() => undo().then(() => ({ said: `Undone: ${last.said}` }))))}
      />
    </div>
  );
}
