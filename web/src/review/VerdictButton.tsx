import { useSyncExternalStore, type ButtonHTMLAttributes } from "react";

/** Touch screens do not all count taps, so for this long after a click no button takes a verdict. */
const doubleTap = 350;

let resting = false;
const watchers = new Set<() => void>();

function watch(watcher: () => void) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

function rest(value: boolean) {
  resting = value;
  watchers.forEach((watcher) => watcher());
}

interface Props extends Pick<ButtonHTMLAttributes<HTMLButtonElement>, "className" | "children"> {
  busy: boolean;
  onVerdict: () => void;
}

/** One gesture gives one verdict: the rest of a double click, or a held key, would meet whatever has moved up. */
export function VerdictButton({ busy, onVerdict, ...rendered }: Props) {
  const off = useSyncExternalStore(watch, () => resting) || busy;
  return (
    <button
      {...rendered}
      type="button"
      // A disabled button would drop the focus.
      aria-disabled={off}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      onClick={({ detail: clicks }) => {
        if (off || clicks > 1) return;
        if (clicks === 1) {
          rest(true);
          setTimeout(() => rest(false), doubleTap);
        }
        onVerdict();
      }}
    />
  );
}
