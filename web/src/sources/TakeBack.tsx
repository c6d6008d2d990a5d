import { useRef, useState } from "react";
import { createPortal, flushSync } from "react-dom";
import { useCaller } from "../api/caller";
import { request } from "../api/request";
import { useCanWrite, useWrite } from "../edit/hooks";
import { WithdrawClaimDocument, type SaidFragment } from "../generated/graphql";
import { Dialog } from "../ui/Dialog";
import { focusAround } from "../ui/focus";
import { Problem } from "../ui/States";
import { ClaimList } from "./ClaimList";
import { fieldLabel, ownDataset } from "./words";

interface Props {
  id: string;
  claim: SaidFragment;
  ofField: SaidFragment[];
}

/** Withdraws the editor's own value, where another dataset has one to show instead. */
export function TakeBack({ id, claim, ofField }: Props) {
  const own = useCaller().data?.dataset ?? ownDataset;
  const canWrite = useCanWrite();
  const [asking, setAsking] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const withdraw = useWrite(async (field: string) => {
    await request(WithdrawClaimDocument, { id, field });
    flushSync(() => setAsking(false));
    if (opener.current) focusAround(opener.current);
  });
  const others = ofField.filter((other) => other.dataset.name !== own);
  if (!canWrite || claim.dataset.name !== own || others.length === 0) return null;
  const label = fieldLabel(claim.field);
  return (
    <>
      <button ref={opener} aria-label={`Take back: ${label}`} onClick={() => setAsking(true)}>
        Take back
      </button>
      {asking &&
        createPortal(
          <Dialog title={`Take back your value of “${label}”?`} onClose={() => setAsking(false)}>
            <p className="lead-in">The record will follow the other datasets again, the highest first. They say:</p>
            <ClaimList claims={others.map((other) => ({ ...other, shown: true }))} recordKey={claim.key} />
            <footer className="actions">
              <Problem error={withdraw.error} />
              <button onClick={() => setAsking(false)}>Keep</button>
              <button
                className="primary"
                aria-disabled={withdraw.isPending}
                onClick={() => withdraw.mutate(claim.field)}
              >
                Take back
              </button>
            </footer>
          </Dialog>,
          document.body,
        )}
    </>
  );
}
