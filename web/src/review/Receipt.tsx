import { Problem } from "../ui/States";
import { Shortcut } from "./Shortcut";
import { VerdictButton } from "./VerdictButton";

interface Props {
  said?: string;
  error: Error | null;
  busy: boolean;
  undo?: () => void;
}

/** Says what the last verdict did, or why it failed, and stays in view. */
export function Receipt({ said, error, busy, undo }: Props) {
  return (
    <div className="receipt" tabIndex={-1}>
      <Problem error={error} />
      <p role="status">{said}</p>
      {undo && (
        <Shortcut by="U">
          <VerdictButton busy={busy} onVerdict={undo}>
            Undo
          </VerdictButton>
        </Shortcut>
      )}
    </div>
  );
}
