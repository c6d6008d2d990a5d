import type { Core, NodeSingular } from "cytoscape";
import { kinds } from "../api/nodes";
import { capitalised } from "../ui/format";
import { linkKinds, linkName } from "./links";
import { EdgeLine, NodeShape, styleOf } from "./shapes";
import { labelFont, themeValue } from "./style";

const margin = 28;
const leastWidth = 640;
const titleSize = 22;
const titleLeading = 28;
const legendSize = 13;
const legendLeading = 22;
const sampleWidth = 22;

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text: string, font: string) {
  if (ruler) ruler.font = font;
  return ruler?.measureText(text).width ?? 0;
}

/** SVG does not wrap text. */
function wrap(text: string, font: string, width: number) {
  const lines: string[] = [];
  for (const paragraph of text.split("\n")) {
    let line = "";
    for (const word of paragraph.split(/\s+/)) {
      const isFull = line && widthOf(`${line} ${word}`, font) >= width;
      if (isFull) lines.push(line);
      line = isFull || !line ? word : `${line} ${word}`;
    }
    lines.push(line);
  }
  return lines;
}

function Label({ node }: { node: NodeSingular }) {
  const number = (name: string) => parseFloat(styleOf(node, name));
  const [size, weight] = [number("font-size"), styleOf(node, "font-weight")];
  const { x, y } = node.position();
  const top = y + node.height() / 2 + number("text-margin-y");
  return wrap(styleOf(node, "label"), `${weight} ${size}px ${labelFont}`, number("text-max-width")).map((line, i) => (
    <text key={i} x={x} y={top + size * (i + 0.85)} fontSize={size} fontWeight={weight} fill={styleOf(node, "color")}>
      {line}
    </text>
  ));
}

/** A sample of each kind of node and link that is drawn, in rows of this width. */
function legend(cy: Core, width: number) {
  const nodes = kinds.flatMap((kind) =>
    cy
      .nodes(`.${kind}`)
      .slice(0, 1)
      .map((node) => ({ name: capitalised(kind), sample: <NodeShape node={node} at={{ x: 15, y: 0 }} size={13} /> })),
  );
  const edges = linkKinds.flatMap((kind) =>
    cy
      .edges(`.${kind}`)
      .slice(0, 1)
      .map((edge) => ({
        name: linkName(kind),
        sample: <EdgeLine edge={edge} from={{ x: 0, y: 0 }} to={{ x: sampleWidth, y: 0 }} />,
      })),
  );
  let [next, row] = [0, 0];
  return [...nodes, ...edges].map(({ name, sample }) => {
    const length = sampleWidth + widthOf(name, `${legendSize}px ${labelFont}`) + 24;
    if (next + length > width) [next, row] = [0, row + 1];
    next += length;
    return { name, sample, x: next - length, y: row * legendLeading };
  });
}

/** The whole graph as it is laid out, under its title and above its legend. */
export function Picture({ cy, title }: { cy: Core; title: string }) {
  const box = cy.elements().boundingBox();
  const inner = Math.ceil(Math.max(box.w, leastWidth));
  const titleLines = wrap(title, `bold ${titleSize}px ${themeValue("serif")}`, inner);
  const entries = legend(cy, inner);
  const graphTop = 2 * margin + titleLines.length * titleLeading;
  const legendTop = Math.ceil(graphTop + box.h + 1.5 * margin);
  const [width, height] = [inner + 2 * margin, legendTop + (entries.at(-1)?.y ?? 0) + margin];
  return (
    <svg width={width} height={height} viewBox={`0 0 ${width} ${height}`} role="img" fontFamily={labelFont}>
      <title>{title}</title>
      <rect width={width} height={height} fill={themeValue("card")} />
      <g fontFamily={themeValue("serif")} fontSize={titleSize} fontWeight="bold" fill={themeValue("ink")}>
        {titleLines.map((line, i) => (
          <text key={i} x={margin} y={margin + titleSize + i * titleLeading}>
            {line}
          </text>
        ))}
      </g>
      <g transform={`translate(${(width - box.w) / 2 - box.x1} ${graphTop - box.y1})`}>
        {cy.edges().map((edge) => (
          <EdgeLine key={edge.id()} edge={edge} />
        ))}
        {cy.nodes().map((node) => (
          <NodeShape key={node.id()} node={node} />
        ))}
        <g textAnchor="middle" stroke={themeValue("card")} strokeWidth={4} strokeLinejoin="round" paintOrder="stroke">
          {cy.nodes().map((node) => (
            <Label key={node.id()} node={node} />
          ))}
        </g>
      </g>
      <g aria-label="Legend" fontSize={legendSize} fill={themeValue("soft")}>
        {entries.map(({ name, sample, x, y }, i) => (
          <g key={i} transform={`translate(${margin + x} ${legendTop + y})`}>
            {sample}
            <text x={sampleWidth + 6} y={4.5}>
              {name}
            </text>
          </g>
        ))}
      </g>
    </svg>
  );
}
