import { useEffect, useRef } from "react";
import { isDate } from "./format";

/** False for a day that no calendar has, and for a year that is still being typed, which passes through 0002 and 0020. */
export const isDay = (text: string) => /^[12]\d{3}-\d\d-\d\d$/.test(text) && isDate(text);

interface Props {
  label: string;
  value: string;
  onChange: (day: string) => void;
}

/** A day that applies as soon as it is whole. One that is left unfinished is cleared, so the field shows what applies. */
export function DayField({ label, value, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // Setting a field while it is typed in would undo the latest keys.
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  function leave(field: HTMLInputElement) {
    const isWhole = isDay(field.value);
    field.value = isWhole ? value : "";
    if (value && !isWhole) onChange("");
  }
  return (
    <label>
      <span>{label}</span>
      <input
        ref={input}
        type="date"
        min="1000-01-01"
        max="2999-12-31"
        onChange={({ target }) => target.validity.valid && onChange(target.value)}
        onBlur={({ target }) => leave(target)}
      />
    </label>
  );
}
