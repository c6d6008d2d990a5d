import type { EdgeSingular, NodeSingular, Position } from "cytoscape";

/** Corners in a box from -1 to 1, by Cytoscape's name for the shape. */
const polygons: Record<string, string> = {
  diamond: "0,-1 1,0 0,1 -1,0",
  triangle: "0,-1 1,1 -1,1",
  hexagon: "-.5,-1 .5,-1 1,0 .5,1 -.5,1 -1,0",
};
const dashes: Record<string, string> = { dashed: "6 3", dotted: "2 2" };

export const styleOf = (element: NodeSingular | EdgeSingular, name: string) => String(element.style(name));

/** A node as the canvas draws it, in SVG. */
export function NodeShape({ node, at = node.position(), size }: { node: NodeSingular; at?: Position; size?: number }) {
  const shape = styleOf(node, "shape");
  const [width, height] = [size ?? node.width(), size ?? node.height()];
  return (
    <g
      fill={styleOf(node, "background-color")}
      transform={`translate(${at.x} ${at.y}) scale(${width / 2} ${height / 2})`}
    >
      {shape in polygons ? (
        <polygon points={polygons[shape]} />
      ) : (
        <rect x={-1} y={-1} width={2} height={2} rx={shape === "ellipse" ? 1 : 0.45} />
      )}
    </g>
  );
}

interface LineProps {
  edge: EdgeSingular;
  from?: Position;
  to?: Position;
}

/** A link as the canvas draws it, in SVG. Between other ends than its own, it is straight. */
export function EdgeLine({ edge, from, to }: LineProps) {
  const [start, end] = [from ?? edge.sourceEndpoint(), to ?? edge.targetEndpoint()];
  const bend = (from ? undefined : edge.controlPoints()?.[0]) ?? start;
  const degrees = (Math.atan2(end.y - bend.y, end.x - bend.x) * 180) / Math.PI;
  const colour = styleOf(edge, "line-color");
  return (
    <g opacity={styleOf(edge, "line-opacity")}>
      <path
        d={`M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`}
        fill="none"
        stroke={colour}
        strokeWidth={edge.width()}
        strokeDasharray={dashes[styleOf(edge, "line-style")]}
      />
      {styleOf(edge, "target-arrow-shape") !== "none" && (
        <polygon points="1,0 -9,5 -9,-5" fill={colour} transform={`translate(${end.x} ${end.y}) rotate(${degrees})`} />
      )}
    </g>
  );
}
