import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { useNavigate } from "react-router";
import { addressOf } from "../api/nodes";
import type { CallerQuery } from "../generated/graphql";
import { Dialog } from "../ui/Dialog";
import { Loading, Problem } from "../ui/States";
import { Confirm, ConfirmRemoval } from "./Confirm";
import type { Task } from "./Editor";
import { fieldsOf, isNode } from "./forms";
import { records } from "./records";
import { removeRecord } from "./remove";
import { newSheet, ownPart, sheetOn, type Work } from "./sheet";
import { SheetForm } from "./SheetForm";

interface Props {
  task: Task;
  caller: CallerQuery["caller"];
  onWork: (work?: Work) => void;
  onClose: () => void;
}

/** Reads a record afresh, and has it edited or deleted; or has a new one made. */
export function RecordDialog({
  task: { subject, work, withheld, onAdded },
  caller: { scopes, dataset },
  onWork,
  onClose,
}: Props) {
  const navigate = useNavigate();
  const [asking, ask] = useState<"discard" | "delete">();
  const {
    type,
    title,
    name,
    given: { key },
  } = subject;
  const { read } = records[type];
  const fields = fieldsOf(subject, scopes);
  const opening = useQuery({
    queryKey: ["sheet", useId()],
    queryFn: async () => (key ? sheetOn(await read?.(key, scopes), fields, work) : newSheet(subject, work)),
    staleTime: "static",
    gcTime: 0,
  });
  const cancel = () => (work ? ask("discard") : onClose());
  function saved(newKey?: string) {
    onClose();
    if (!newKey) return;
    const id = `${type}:${newKey}`;
    void (onAdded ? onAdded(id) : navigate(addressOf({ id })));
  }
  function deleted() {
    onClose();
    if (isNode(type)) void navigate("/");
  }
  // The questions come first, so that they close first and the focus finds its way back.
  return (
    <>
      {asking === "discard" && (
        <Confirm
          question="Discard your changes?"
          no="Keep editing"
          yes="Discard"
          onNo={() => ask(undefined)}
          onYes={onClose}
        >
          {work?.unanswered ? "The server has not answered, and may yet save them." : "They have not been saved."}
        </Confirm>
      )}
      {asking === "delete" && (
        <ConfirmRemoval
          question={`Delete ${name}?`}
          yes="Delete for good"
          remove={() => removeRecord({ subject, fields, scopes }, opening.data?.version).then(deleted)}
          onNo={() => ask(undefined)}
        >
          {isNode(type) ? `All links to this ${type.toLowerCase()} go too.` : "Those whom it links stay on record."}{" "}
          This cannot be undone.
        </ConfirmRemoval>
      )}
      <Dialog title={title} onClose={cancel}>
        {dataset && (
          <p className="note">Your key writes as the dataset {dataset}. What a higher one says shows instead.</p>
        )}
        {withheld && (
          <p className="note">Contact details and ad IDs are not kept over a reload. Type those changes again.</p>
        )}
        {opening.data ? (
          <SheetForm
            form={{ subject, fields, scopes }}
            opened={opening.data}
            onWork={(sheet) => onWork(ownPart(fields, sheet))}
            onSaved={saved}
            onCancel={cancel}
            onDelete={key ? () => ask("delete") : undefined}
          />
        ) : (
          <>
            {!opening.error && <Loading />}
            <footer className="actions">
              <Problem error={opening.error} retry={opening.refetch} />
              <button onClick={cancel}>Cancel</button>
            </footer>
          </>
        )}
      </Dialog>
    </>
  );
}
