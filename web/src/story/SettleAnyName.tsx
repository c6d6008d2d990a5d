import { useState } from "react";
import { PickedVerdict } from "../review/PickedVerdict";
import { VerdictButton } from "../review/VerdictButton";
import type { Judge } from "../review/verdicts";
import { settleName } from "./judgements";

/** For names that the linker did not recognise, or was wrongly sure of. */
export function SettleAnyName({ story, judge }: { story: string; judge: Judge }) {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const busy = judge.busy || !name;
  return (
    <details className="settle">
      <summary>Settle another name</summary>
      <div className="stack">
        <label className="field">
          Name, as the story writes it
          <input value={typed} onChange={(event) => setTyped(event.target.value)} />
        </label>
        <PickedVerdict
          label="It means"
          action="Settle"
          judge={{ ...judge, busy }}
          verdict={(id) => settleName(story, name, id)}
        />
        <div className="actions">
          <VerdictButton busy={busy} onVerdict={() => judge.give(() => settleName(story, name, null))}>
            It means no one on record
          </VerdictButton>
        </div>
      </div>
    </details>
  );
}
