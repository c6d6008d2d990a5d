import { skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { hasCode } from "../api/request";
import { insist } from "../edit/patience";
import type { Identified } from "./useQueue";
import type { Outcome } from "./verdicts";

type Entry<Item> = Outcome<Item> & { item: Item; pass: number };

/** The errors of an undo that later changes have made impossible. */
const overtaken = ["NOT_FOUND", "CONFLICT", "BAD_USER_INPUT"];

/** A queue's verdicts, newest last. They are cached, so that they can still be undone after a look at another page. */
export function useDocket<Item extends Identified>(queue: string, pass: number, onChange: () => void) {
  const client = useQueryClient();
  const queryKey = ["verdicts", queue];
  const { data: entries = [] } = useQuery<Entry<Item>[]>({
    queryKey,
    queryFn: skipToken,
    gcTime: Infinity,
    structuralSharing: false,
  });
  const edit = (change: (entries: Entry<Item>[]) => Entry<Item>[]) =>
    client.setQueryData<Entry<Item>[]>(queryKey, (old = []) => change(old));
  const [undone, setUndone] = useState<string>();

  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const write = useMutation({ mutationFn: (action: () => Promise<void>) => action() });
  // Unlike `useWrite`, this waits for no reload: other views are only marked as stale.
  function run(action: () => Promise<void>) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    write.mutate(() =>
      insist(action, 1).finally(() => {
        running.current = false;
        setBusy(false);
        void client.invalidateQueries({ refetchType: "none" });
        onChange();
      }),
    );
  }

  const last = entries.findLast((entry) => entry.undo);
  const ofThisPass = entries.filter((entry) => entry.pass === pass);
  return {
    busy,
    error: write.error,
    dismissError: write.reset,
    said: undone ? `Undone: ${undone}` : entries.at(-1)?.said,
    canUndo: last !== undefined,
    isAnswered: (item: Item) => ofThisPass.some((entry) => entry.item.id === item.id || entry.answers?.(item)),
    give: (item: Item, verdict: () => Promise<Outcome<Item>>) =>
      run(async () => {
        const outcome = await verdict();
        edit((old) => [...old, { ...outcome, item, pass }]);
        setUndone(undefined);
      }),
    undo: (show: (item: Item) => void) =>
      last &&
      run(async () => {
        await last.undo?.().catch((error) => {
          // It would otherwise bar the way to the verdicts before it.
          if (overtaken.some((code) => hasCode(error, code)))
            edit((old) => old.map((entry) => (entry === last ? { ...last, undo: undefined } : entry)));
          throw error;
        });
        edit((old) => old.filter((entry) => entry !== last));
        setUndone(last.said);
        show(last.item);
      }),
  };
}
