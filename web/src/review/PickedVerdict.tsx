import { useState } from "react";
import { useCanWrite } from "../edit/hooks";
import { Picker } from "../search/Picker";
import { Shortcut } from "./Shortcut";
import { VerdictButton } from "./VerdictButton";
import type { Judge, Outcome } from "./verdicts";

interface Props<Item> {
  label: string;
  action: string;
  judge: Judge<Item>;
  verdict: (id: string) => Promise<Outcome<Item>>;
}

/** A verdict for any entity. Picking alone gives none, as the first suggestion may be a namesake. */
export function PickedVerdict<Item>({ label, action, judge, verdict }: Props<Item>) {
  const [id, setId] = useState("");
  return (
    useCanWrite() && (
      <div className="pick-and-judge">
        <Shortcut by="O">
          <Picker label={label} id={id} onChange={setId} />
        </Shortcut>
        <VerdictButton busy={judge.busy || !id} onVerdict={() => judge.give(() => verdict(id))}>
          {action}
        </VerdictButton>
      </div>
    )
  );
}
