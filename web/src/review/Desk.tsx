import { Fragment, useEffect, useRef, useState, type ComponentType } from "react";
import { Empty, Loading, Problem } from "../ui/States";
import { Receipt } from "./Receipt";
import { Shortcut, Shortcuts } from "./Shortcut";
import { useDocket } from "./useDocket";
import { useQueue, type Identified, type Source } from "./useQueue";
import type { Judge } from "./verdicts";

export interface Queue<Item> extends Source<Item> {
  empty: string;
  question: (item: Item) => string;
  Card: ComponentType<{ item: Item; judge: Judge<Item> }>;
  /** Loads what the next item's card will need, and shows nothing. */
  Preload?: ComponentType<{ item: Item }>;
}

interface Props<Item> {
  queue: Queue<Item>;
  onJudged: () => void;
  onRestart: () => void;
}

/** Shows a queue's items one at a time. */
export function Desk<Item extends Identified>({ queue, onJudged, onRestart }: Props<Item>) {
  const [pass] = useState(() => performance.now());
  const docket = useDocket<Item>(queue.name, pass, onJudged);
  const { current, next, previous, show, ...list } = useQueue(queue, pass, docket.isAnswered);
  const { busy } = docket;

  const desk = useRef<HTMLElement>(null);
  useEffect(() => {
    // The control that was used has left with its item.
    if (document.activeElement === document.body) desk.current?.focus({ preventScroll: true });
    if (desk.current && desk.current.getBoundingClientRect().top < 0) desk.current.scrollIntoView();
  }, [current?.id]);

  const step = (label: string, by: string, to?: Item) => (
    <Shortcut by={by} repeats>
      <button
        aria-disabled={busy || !to}
        onClick={() => {
          if (busy || !to) return;
          docket.dismissError();
          show(to);
        }}
      >
        {label}
      </button>
    </Shortcut>
  );
  return (
    <Shortcuts.Provider value={true}>
      <section className="desk" aria-label="Desk" aria-busy={busy} tabIndex={-1} ref={desk}>
        <header>
          <h2 aria-live="polite">
            {current ? queue.question(current) : list.loading || list.error ? "Reading the queue" : "End of the queue"}
          </h2>
          <div className="actions">
            {step("Previous", "K", previous)}
            {step("Skip", "J", next)}
            <Shortcut by="R">
              <button aria-disabled={busy} onClick={() => busy || onRestart()}>
                Start again
              </button>
            </Shortcut>
          </div>
        </header>
        {current && list.replaced && (
          <p className="problem">What this address named no longer waits here. This is the next.</p>
        )}
        {current && (
          <Fragment key={current.id}>
            <queue.Card item={current} judge={{ busy, give: (verdict) => docket.give(current, verdict) }} />
            {next && queue.Preload && <queue.Preload item={next} />}
          </Fragment>
        )}
        {list.loading && <Loading />}
        {!current && !list.loading && !list.error && (
          <Empty>{list.isEmpty ? queue.empty : "Start again to see what was skipped, or has come up since."}</Empty>
        )}
        <Problem error={list.error} retry={list.retry} />
        <Receipt
          said={docket.said}
          error={docket.error}
          busy={busy}
          undo={docket.canUndo ? () => docket.undo(show) : undefined}
        />
      </section>
    </Shortcuts.Provider>
  );
}
