import { useEffect, useRef } from "react";

/** False for a day that no calendar has, and for a year that is still being typed, which passes through 0002 and 0020. */
export const isDay = (text: string) =>
  /^[12]\d{3}-\d\d-\d\d$/.test(text) && Boolean(new Date(text).toJSON()?.startsWith(text));

interface Props {
  label: string;
  value: string;
  onChange: (day: string) => void;
}

/** A day that applies as soon as it is whole. One that is left unfinished is cleared, so the field shows what applies. */
export function DayField({ label, value, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const field = input.current;
    if (field && field.value !== value && (value || isDay(field.value))) field.value = value;
  }, [value]);
  function apply(text: string) {
    const day = isDay(text) ? text : "";
    if (day !== value) onChange(day);
  }
  return (
    <label>
      <span>{label}</span>
      <input
        ref={input}
        type="date"
        max="2999-12-31"
        onChange={({ target }) => apply(target.value)}
        onBlur={({ target }) => isDay(target.value) || (target.value = "")}
      />
    </label>
  );
}
