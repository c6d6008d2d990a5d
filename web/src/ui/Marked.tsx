import type { Kind } from "../api/nodes";

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A text in which each of these names has the colour of its kind. */
export function Marked({ text, names }: { text: string; names: Map<string, Kind> }) {
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
  // Not as part of a longer word, in a script that sets its words apart.
  const letter = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}]";
  const parts = text.split(new RegExp(`(?<!${letter})(${longestFirst.map(escaped).join("|")})(?!${letter})`, "u"));
  return parts.map((part, i) =>
    names.has(part) ? (
      <mark key={i} className={names.get(part)}>
        {part}
      </mark>
    ) : (
      part
    ),
  );
}
