import type { ReactNode } from "react";
import { describe } from "../api/describe";
import { kindOf, nameOf, typeOf, type Named } from "../api/nodes";
import type { CoMentionFragment as Row } from "../generated/graphql";
import { day, listed } from "../ui/format";
import { NodeLink } from "../ui/NodeLink";
import { fileColumns, nodeColumns, type Column } from "../ui/Table";

type Step = Named & { published?: string | null };

/** What lies between the two ends: their newest story, or a chain of stories and entities. */
export const between = (row: Row): Step[] => (row.depth === 1 ? row.stories.slice(0, 1) : row.via);

const isStory = ({ id }: Step) => kindOf(id) === "story";
const dated = (step: Step) =>
  isStory(step) ? `${nameOf(step)} (${step.published?.slice(0, 10) ?? "undated"})` : nameOf(step);

function Evidence(row: Row) {
  return between(row).map((step) => (
    <div key={step.id} className="tie">
      <NodeLink node={step} /> {isStory(step) && <small className="whole">{day(step.published)}</small>}
    </div>
  ));
}

/** `opener` is the control that shows a row's stories. Namesakes `among` the rows are told apart. */
export function coMentionColumns(opener: (row: Row) => ReactNode, among: Row[]): Column<Row>[] {
  const nodes = among.map((row) => row.node);
  const note = ({ node }: Row) =>
    nodes.some((other) => other.id !== node.id && other.name === node.name) && describe(node, nodes);
  return [
    ...nodeColumns("Name", (row: Row) => row.node, note),
    ...fileColumns<Row>({
      Type: (row) => typeOf(row.node.id),
      Domain: ({ node }) => ("domain" in node ? node.domain : undefined),
      Latest: (row) => row.stories[0]?.published?.slice(0, 10),
    }),
    {
      name: "Evidence",
      value: (row) =>
        row.depth === 1 ? listed(row.stories.map(dated), row.storyCount) : row.via.map(dated).join(" → "),
      cell: Evidence,
    },
    { name: "Stories", value: (row) => row.storyCount, cell: opener, numeric: true },
    { name: "Depth", value: (row) => row.depth, numeric: true },
  ];
}
