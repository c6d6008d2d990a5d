import cytoscape, { type Core, type ElementDefinition } from "cytoscape";
import fcose, { type FcoseLayoutOptions } from "cytoscape-fcose";
import { pack } from "./pack";
import { placeOnRings } from "./rings";

cytoscape.use(fcose);

const padding = 16;
const narrow = 500;
const largestFit = 1.15;
/** A drawing that lies across the canvas is turned only if it is this much longer than wide, lest it flip as it grows. */
const worthTurning = 1.4;

export function fit(cy: Core) {
  cy.fit(undefined, padding);
  if (cy.zoom() > largestFit) cy.zoom(largestFit).center();
}

const byId = ({ data: a }: ElementDefinition, { data: b }: ElementDefinition) => (`${a.id}` < `${b.id}` ? -1 : 1);

/**
 * Makes the canvas show these elements. The layout depends only on them and on the canvas's size,
 * not on their order or on what was drawn before, so that an address opens as it was left.
 */
export function draw(cy: Core, elements: ElementDefinition[], chainFrom?: string) {
  const sorted = elements.toSorted(byId);
  const drawing = JSON.stringify([sorted, chainFrom, cy.width(), cy.height()]);
  if (drawing === cy.scratch("drawing")) return;
  cy.scratch("drawing", drawing);
  cy.elements().remove();
  cy.add(structuredClone(sorted));
  if (chainFrom) lineUp(cy, chainFrom);
  else relax(cy);
  fit(cy);
}

function lineUp(cy: Core, first: string) {
  const wide = cy.width() > cy.height();
  cy.elements().bfs({
    root: cy.getElementById(first),
    visit(node, _edge, _previous, i) {
      node.position(wide ? { x: 160 * i, y: 70 * (i % 2) } : { x: 130 * (i % 2), y: 70 * i });
    },
  });
}

function relax(cy: Core) {
  placeOnRings(cy);
  const layout: FcoseLayoutOptions = {
    name: "fcose",
    quality: "proof",
    randomize: false,
    animate: false,
    fit: false,
    nodeDimensionsIncludeLabels: true,
    idealEdgeLength: cy.width() < narrow ? 20 : 48,
    nodeRepulsion: 9000,
  };
  cy.layout(layout).run();
  spread(cy);
}

/** The layout knows nothing of the canvas's shape, so the drawing is turned and packed to fill it. */
function spread(cy: Core) {
  const room = { x: cy.width() - 2 * padding, y: cy.height() - 2 * padding };
  const { w, h } = cy.nodes().boundingBox();
  if (room.x > room.y ? h > worthTurning * w : w > worthTurning * h)
    cy.nodes().positions((node) => ({ x: node.position("y"), y: node.position("x") }));
  const placed = cy.nodes().map((node) => {
    const { x1, y1, w, h } = node.boundingBox();
    const from = { x: x1 + w / 2, y: y1 + h / 2 };
    return {
      node,
      from,
      centre: { ...from },
      size: { x: w, y: h },
      toNode: { x: node.position("x") - from.x, y: node.position("y") - from.y },
    };
  });
  const boxOf = new Map(placed.map((box) => [box.node.id(), box]));
  const lines = cy.edges().map((edge) => [boxOf.get(edge.source().id()), boxOf.get(edge.target().id())]);
  pack(
    placed,
    lines.flatMap(([from, to]) => (from && to ? [{ from, to }] : [])),
    room,
  );
  for (const { node, from, centre } of placed) node.shift({ x: centre.x - from.x, y: centre.y - from.y });
}
