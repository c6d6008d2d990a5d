import { useLayoutEffect, useRef, type ReactNode, type SyntheticEvent } from "react";

/** Stays open for as long as it is rendered: `onClose` only asks. */
export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  // Closing it while it is still in the page gives the focus back to what opened it.
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  function ask(event: SyntheticEvent) {
    if (event.defaultPrevented) return;
    event.preventDefault();
    onClose();
  }
  // Browsers let a page refuse only every other `cancel`, so Escape is caught before it becomes one.
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onKeyDown={(event) => event.key === "Escape" && !event.nativeEvent.isComposing && ask(event)}
      onCancel={ask}
      onClose={() => dialog.current?.showModal()}
    >
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}
