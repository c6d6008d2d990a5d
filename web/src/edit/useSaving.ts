import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { ApiError } from "../api/request";
import { changedFields, FieldFaults, type Draft } from "./fields";
import { useReload } from "./hooks";
import { leavesDoubt } from "./patience";
import { save, type Form } from "./save";
import { isFixed, type Sheet } from "./sheet";

const slowAfter = 3000;

/** Saves a sheet, and keeps in it what became of that. */
export function useSaving(form: Form, sheet: Sheet, setSheet: (sheet: Sheet) => void, onSaved: () => void) {
  const reload = useReload();
  const [slow, setSlow] = useState(false);
  const { mutate, isPending, error, submittedAt } = useMutation({
    mutationFn: (sent: Sheet) => save(form, sent),
    onSuccess: () => void reload(),
  });
  useEffect(() => {
    setSlow(false);
    const timer = setTimeout(setSlow, slowAfter, isPending);
    return () => clearTimeout(timer);
  }, [isPending]);

  function submit(draft: Draft) {
    if (isPending) return;
    // What is refused for its own faults was refused when it went unanswered, too.
    // A fixed draft differs only where a picker has since found whom its text means.
    const isRefusedAgain = (error: Error) =>
      !(error instanceof ApiError) &&
      (isFixed(sheet) || changedFields(form.fields, sheet.unanswered ?? {}, draft).length === 0);
    // The page may be reloaded before an answer comes.
    setSheet({ ...sheet, unanswered: draft });
    mutate(
      { ...sheet, draft },
      {
        onSuccess: (next) => (next ? setSheet(next) : onSaved()),
        onError: (error) =>
          leavesDoubt(error) || setSheet(isRefusedAgain(error) ? { ...sheet, unanswered: undefined } : sheet),
      },
    );
  }
  const failure = leavesDoubt(error)
    ? new Error(`${error?.message} It is not known whether this was saved. Saving again is safe.`)
    : error;
  return {
    submit,
    isPending,
    slow,
    submittedAt,
    error: failure,
    faults: error instanceof FieldFaults ? error.byField : {},
  };
}
