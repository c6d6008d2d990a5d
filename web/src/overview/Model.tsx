import { Link } from "react-router";
import type { StatusQuery } from "../generated/graphql";
import { count, plural } from "../ui/format";

const nodes = [
  { kind: "person", field: "people", x: 110, y: 90 },
  { kind: "company", field: "companies", x: 490, y: 90 },
  { kind: "story", field: "stories", x: 300, y: 270 },
  { kind: "minister", field: "ministers", x: 540, y: 270 },
] as const;

/** The kinds of node and the links between them, with their counts. */
export function Model({ status }: StatusQuery) {
  return (
    <svg className="model" viewBox="0 0 640 325" role="group" aria-label="The model">
      <path d="M110 90H490" />
      <path d="M470 50C440 -4 540 -4 510 50" />
      <path className="story" d="M110 90L300 270L490 90M300 270H540" />
      <text x={300} y={78}>
        {plural(status.employments, "job")}
      </text>
      <text className="before" x={452} y={26}>
        compete, invest
      </text>
      <text x={300} y={160}>
        {plural(status.mentions, "mention")}
      </text>
      {nodes.map(({ kind, field, x, y }) => (
        <Link key={kind} to={`/${field}`} className={kind}>
          <rect x={x - 80} y={y - 42} width={160} height={84} rx={kind === "person" ? 42 : 6} />
          <text className="figure" x={x} y={y + 4}>
            {count(status[field])}
          </text>{" "}
          <text x={x} y={y + 26}>
            {field}
          </text>
        </Link>
      ))}
    </svg>
  );
}
