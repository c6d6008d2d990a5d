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
  remove?: { warning: string; run: () => Promise<unknown> };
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
  const write = useWrite((action: () => Promise<unknown>) => action().then(onClose));
  return (
    <Dialog title={title} onClose={onClose}>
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
        <Problem error={write.error} />
        <footer className="actions">
          {remove && (
            <button
              type="button"
              className="danger"
              onClick={() => confirm(remove.warning) && write.mutate(remove.run)}
            >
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
