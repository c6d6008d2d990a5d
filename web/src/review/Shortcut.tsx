import { createContext, useContext, useLayoutEffect, useRef, type ReactNode } from "react";

/** Single keys act only on a page that asks for them. */
export const Shortcuts = createContext(false);

const isTyping = ({ target, isComposing }: KeyboardEvent) =>
  isComposing ||
  (target instanceof Element && target.matches("input, textarea, select")) ||
  document.querySelector("dialog[open]") !== null;

interface Props {
  by?: string;
  /** Lets a held key act again. */
  repeats?: boolean;
  children: ReactNode;
}

/** Shows a key beside a button or a field. The key presses that very control, so it acts on what is on the screen. */
export function Shortcut({ by, repeats = false, children }: Props) {
  const key = useContext(Shortcuts) ? by : undefined;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!key) return;
    const shownAt = performance.now();
    function press(event: KeyboardEvent) {
      if (event.key.toUpperCase() !== key || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
      // A key that was pressed before this control appeared was meant for another.
      if (event.timeStamp < shownAt || (event.repeat && !repeats)) return;
      event.preventDefault();
      const control = holder.current?.querySelector<HTMLElement>("button, input");
      if (control instanceof HTMLInputElement) control.focus();
      else control?.click();
    }
    document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  }, [key, repeats]);
  if (!key) return children;
  return (
    <div className="shortcut" ref={holder}>
      <kbd>{key}</kbd>
      {children}
    </div>
  );
}

/** The key for a list's row. Rows after the ninth have none. */
export const digit = (index: number) => (index < 9 ? String(index + 1) : undefined);
