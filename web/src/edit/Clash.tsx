import { useApi } from "../api/hooks";
import { nameOf } from "../api/nodes";
import { PickedDocument } from "../generated/graphql";
import type { Field } from "./fields";

/** What someone else has saved in a field that the editor has changed too. */
export function Clash({
  field,
  theirs,
  onChoose,
}: {
  field: Field;
  theirs: string;
  onChoose: (value?: string) => void;
}) {
  const picked = useApi(PickedDocument, { id: theirs }, { enabled: Boolean(field.picks && theirs) }).data?.node;
  const shown = picked ? nameOf(picked) : (field.options?.[theirs] ?? theirs);
  return (
    <div className="clash" role="group" aria-label={`Conflict in ${field.label}`} tabIndex={-1}>
      <p>{shown ? "Someone else has saved this meanwhile:" : "Someone else has cleared this meanwhile."}</p>
      {shown && <blockquote tabIndex={0}>{shown}</blockquote>}
      <div className="actions">
        <button type="button" onClick={() => onChoose()}>
          Keep mine
        </button>
        <button type="button" onClick={() => onChoose(theirs)}>
          Use theirs
        </button>
      </div>
    </div>
  );
}
