import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { Problem } from "../ui/States";
import { Clash } from "./Clash";
import { FieldInput } from "./FieldInput";
import type { Form } from "./save";
import { isFixed, type Sheet, type Work } from "./sheet";
import { useKeeping } from "./useKeeping";
import { useSaving } from "./useSaving";

interface Props {
  form: Form;
  opened: Sheet;
  onWork: (work: Work) => void;
  onSaved: (key?: string) => void;
  onCancel: () => void;
  onDelete?: () => void;
}

export function SheetForm({ form, opened, onWork, onSaved, onCancel, onDelete }: Props) {
  const element = useRef<HTMLFormElement>(null);
  const [sheet, setSheet] = useState(opened);
  const { before, draft, clashes, version } = sheet;
  const { withKept, offersFor } = useKeeping(form.fields, sheet, (kept) => setSheet({ ...sheet, kept }));
  const saving = useSaving(form, sheet, setSheet, () => onSaved(draft.key?.trim()));
  const frozen = saving.isPending || isFixed(sheet);
  const focus = (selector: string) => element.current?.querySelector<HTMLElement>(selector)?.focus();

  // At once, or an Escape right after the first key would find nothing to lose.
  useLayoutEffect(() => onWork(sheet), [sheet]);
  useEffect(() => {
    focus(saving.submittedAt ? ".primary" : "input");
    if (!saving.isPending) focus(".clash, [aria-invalid=true]");
  }, [saving.isPending, saving.error?.message, clashes.length]);

  const change = (name: string, value: string, settled?: string) =>
    setSheet((sheet) => ({
      ...sheet,
      draft: { ...sheet.draft, [name]: value },
      clashes: sheet.clashes.filter((clash) => clash !== settled),
    }));
  const hindrance =
    version === null
      ? `This ${form.subject.type.toLowerCase()} has been deleted meanwhile, so nothing was saved. What you typed is here to copy.`
      : clashes.length > 0 &&
        "Nothing was saved yet: someone else has changed the same. Choose what to keep, and save again.";
  return (
    <form
      ref={element}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        if (hindrance) focus(".clash");
        else saving.submit(withKept);
      }}
    >
      <fieldset className="fields" disabled={frozen}>
        {form.fields.map((field) => {
          const { name } = field;
          const value = draft[name] ?? "";
          return (
            <FieldInput
              key={name}
              field={field}
              value={value}
              fault={saving.faults[name]}
              onChange={(value) => change(name, value)}
            >
              {clashes.includes(name) ? (
                <Clash
                  field={field}
                  theirs={before[name] ?? ""}
                  onChoose={(chosen = value) => change(name, chosen, name)}
                />
              ) : (
                offersFor(field)
              )}
            </FieldInput>
          );
        })}
      </fieldset>
      <footer className="actions">
        <Problem error={hindrance ? new Error(hindrance) : saving.error} />
        <p role="status">{saving.slow && "The server is slow to answer. Still trying…"}</p>
        {onDelete && version !== null && (
          <button type="button" className="danger" onClick={onDelete}>
            Delete
          </button>
        )}
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
        {version !== null && (
          <button className="primary" aria-disabled={saving.isPending}>
            {saving.isPending ? "Saving…" : "Save"}
          </button>
        )}
      </footer>
    </form>
  );
}
