import { useState } from "react";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/States";
import { FieldInput } from "./FieldInput";
import { changes, draftOf, type Changes, type Field } from "./fields";
import { useCanWrite, useWrite } from "./hooks";

interface Props {
  title: string;
  fields: Field[];
  record?: object;
  save: (changes: Changes) => Promise<unknown>;
  remove?: { question: string; warning: string; run: () => Promise<unknown> };
}

/** Opens a form for one record. Only callers with the write scope see it. */
export function EditButton({ label, ...form }: Props & { label: string }) {
  const [open, setOpen] = useState(false);
  return (
    useCanWrite() && (
      <>
        <button onClick={() => setOpen(true)}>{label}</button>
        {open && <Form {...form} onClose={() => setOpen(false)} />}
      </>
    )
  );
}

function Form({ title, fields, record = {}, save, remove, onClose }: Props & { onClose: () => void }) {
  const [before] = useState(() => draftOf(fields, record));
  const [draft, setDraft] = useState(before);
  const [deleting, setDeleting] = useState(false);
  const write = useWrite((action: () => Promise<unknown>) => action().then(onClose));
  function askToDelete(asking: boolean) {
    write.reset();
    setDeleting(asking);
  }
  if (remove && deleting)
    return (
      <Dialog key="delete" title={remove.question} onClose={() => askToDelete(false)}>
        <p>{remove.warning}</p>
        <footer className="actions">
          <Problem error={write.error} />
          <button onClick={() => askToDelete(false)}>Keep</button>
          <button className="primary danger" disabled={write.isPending} onClick={() => write.mutate(remove.run)}>
            Delete for good
          </button>
        </footer>
      </Dialog>
    );
  return (
    <Dialog key="edit" title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          write.mutate(() => save(changes(fields, before, draft)));
        }}
      >
        <div className="fields">
          {fields.map((field) => (
            <FieldInput
              key={field.name}
              field={field}
              value={draft[field.name] ?? ""}
              onChange={(value) => setDraft({ ...draft, [field.name]: value })}
            />
          ))}
        </div>
        <footer className="actions">
          <Problem error={write.error} />
          {remove && (
            <button type="button" className="danger" onClick={() => askToDelete(true)}>
              Delete
            </button>
          )}
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className="primary" disabled={write.isPending}>
            Save
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
