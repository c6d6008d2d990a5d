import type { ReactNode } from "react";
import { Link } from "react-router";
import { addressOf, kindOf, nameOf, type Named } from "../api/nodes";
import type { SpanFragment } from "../generated/graphql";

/** A name in a story. It has no node while it is in doubt. */
export type Highlight = SpanFragment & { node?: Named };

export function Highlighted({ text, highlights }: { text: string; highlights: Highlight[] }) {
  // Offsets count code points, and a string's own indexes do not.
  const points = [...text];
  const slice = (start: number, end?: number) => points.slice(start, end).join("");
  const parts: ReactNode[] = [];
  let done = 0;
  for (const { start, end, node, text: name } of highlights.toSorted((a, b) => a.start - b.start)) {
    // After an edit, spans describe the old text until the story is linked again.
    if (start < done || slice(start, end) !== name) continue;
    parts.push(
      slice(done, start),
      node ? (
        <mark key={start} className={kindOf(node.id)}>
          <Link to={addressOf(node)} title={nameOf(node)}>
            {name}
          </Link>
        </mark>
      ) : (
        <mark key={start} className="ambiguous" title="Not linked until an editor decides">
          {name}
        </mark>
      ),
    );
    done = end;
  }
  return (
    <>
      {parts}
      {slice(done)}
    </>
  );
}
