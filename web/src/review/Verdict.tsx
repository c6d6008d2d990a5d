import type { ReactNode } from "react";
import { useCanWrite } from "../edit/hooks";
import { Shortcut } from "./Shortcut";
import { VerdictButton } from "./VerdictButton";
import type { Judge, Outcome } from "./verdicts";

interface Props<Item> {
  judge: Judge<Item>;
  verdict: () => Promise<Outcome<Item>>;
  shortcut?: string;
  children: ReactNode;
}

/** Offers a verdict to those who may write. */
export function Verdict<Item>({ judge, verdict, shortcut, children }: Props<Item>) {
  return (
    useCanWrite() && (
      <Shortcut by={shortcut}>
        <VerdictButton busy={judge.busy} onVerdict={() => judge.give(verdict)}>
          {children}
        </VerdictButton>
      </Shortcut>
    )
  );
}
