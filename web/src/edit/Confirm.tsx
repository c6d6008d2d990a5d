import type { ReactNode } from "react";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/States";
import { useWrite } from "./hooks";

interface Props {
  question: string;
  /** The answer that changes nothing. It has the focus. */
  no: string;
  yes: string;
  onNo: () => void;
  children: ReactNode;
}

export function Confirm({
  question,
  no,
  yes,
  onNo,
  onYes,
  error,
  children,
}: Props & { onYes: () => void; error?: Error | null }) {
  return (
    <Dialog title={question} onClose={onNo}>
      <p>{children}</p>
      <footer className="actions">
        <Problem error={error ?? null} />
        <button onClick={onNo}>{no}</button>
        <button className="primary danger" onClick={onYes}>
          {yes}
        </button>
      </footer>
    </Dialog>
  );
}

export function ConfirmRemoval({ remove, ...asked }: Omit<Props, "no"> & { remove: () => Promise<unknown> }) {
  const write = useWrite(remove);
  return (
    <Confirm
      {...asked}
      no="Keep"
      // A removal that has been sent cannot be called back.
      onNo={() => write.isPending || asked.onNo()}
      yes={write.isPending ? "Working…" : asked.yes}
      error={write.error}
      onYes={() => write.mutate(undefined)}
    />
  );
}
