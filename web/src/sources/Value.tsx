import { spelled } from "./words";

const longest = 240;

/** A field's value in words. A long one opens on demand. */
export function Value({ field, values }: { field: string; values: string[] }) {
  const text = spelled(field, values);
  if (text.length <= longest) return <span className="value">{text}</span>;
  return (
    <details className="value">
      <summary>{text.slice(0, longest / 2).replace(/\s+\S*$/, "")}…</summary>
      {text}
    </details>
  );
}
