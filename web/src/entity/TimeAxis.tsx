import type { ReactNode } from "react";
import { knownSpan, type Dated } from "../boards/dates";
import { years } from "../ui/format";

const mostTicks = 5;

/** The starts of a few round years between two times. */
function newYears(first: number, last: number) {
  const [from, to] = [new Date(first - 1).getUTCFullYear() + 1, new Date(last).getUTCFullYear()];
  const step = [1, 2, 5, 10, 20, 50, 100].find((step) => to - from < step * mostTicks) ?? 1000;
  return Array.from({ length: to - from + 1 }, (_, i) => from + i)
    .filter((year) => year % step === 0)
    .map((year) => ({ year, time: new Date(0).setUTCFullYear(year) }));
}

function times(row: Dated) {
  const span = knownSpan(row);
  return span && { from: Date.parse(span.from), to: Date.parse(span.to) };
}

interface Props<Row> {
  rows: Row[];
  label: (row: Row) => ReactNode;
  tools: (row: Row) => ReactNode;
}

/** Jobs or posts as bars on one time axis. */
export function TimeAxis<Row extends Dated>({ rows, label, tools }: Props<Row>) {
  const spans = rows.map(times);
  const ends = spans.flatMap((known) => (known ? [known.from, known.to] : []));
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  const share = (duration: number) => `${(98 * duration) / (last - first || 1)}%`;
  return (
    <ol className="timeline">
      {first < last && (
        <li className="axis" aria-hidden>
          <div className="track">
            {newYears(first, last).map(({ year, time }) => (
              <span key={year} style={{ left: share(time - first) }}>
                {year}
              </span>
            ))}
          </div>
        </li>
      )}
      {rows.map((row, i) => (
        <li key={row.key}>
          <div>{label(row)}</div>
          <div className="track">
            {spans[i] && (
              <i
                className={row.current ? "current" : undefined}
                style={{ left: share(spans[i].from - first), width: share(spans[i].to - spans[i].from) }}
              />
            )}
          </div>
          <span>{years(row)}</span>
          <div className="tools">{tools(row)}</div>
        </li>
      ))}
    </ol>
  );
}
