import cytoscape, { type Core, type ElementDefinition, type NodeCollection } from "cytoscape";
import fcose, { type FcoseLayoutOptions } from "cytoscape-fcose";
import { pack } from "./pack";

cytoscape.use(fcose);

const padding = 16;
const narrow = 500;
const largestFit = 1.15;
const goldenAngle = Math.PI * (3 - Math.sqrt(5));

export function fit(cy: Core) {
  cy.fit(undefined, padding);
  if (cy.zoom() > largestFit) cy.zoom(largestFit).center();
}

/** Makes the canvas show these elements. Nodes that stay start from where they are. */
export function draw(cy: Core, elements: ElementDefinition[], chainFrom?: string) {
  const wanted = new Set(elements.map((element) => element.data.id));
  const gone = cy
    .elements()
    .filter((element) => !wanted.has(element.id()))
    .remove();
  const old = cy.nodes();
  for (const { data } of elements) cy.getElementById(data.id!).data("label", data.label);
  const added = cy.add(elements.filter((element) => cy.getElementById(element.data.id!).empty()));
  if (added.empty() && gone.empty()) return;
  if (chainFrom) lineUp(cy, chainFrom);
  else relax(cy, old);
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

function relax(cy: Core, old: NodeCollection) {
  cy.nodes()
    .difference(old)
    .forEach((node, i) => {
      const { x, y } = node.neighborhood().intersection(old).nodes()[0]?.position() ?? { x: 0, y: 0 };
      node.position({ x: x + 80 * Math.cos(i * goldenAngle), y: y + 80 * Math.sin(i * goldenAngle) });
    });
  const layout: FcoseLayoutOptions = {
    name: "fcose",
    quality: "proof",
    randomize: old.empty(),
    animate: false,
    fit: false,
    nodeDimensionsIncludeLabels: true,
    idealEdgeLength: cy.width() < narrow ? 20 : 48,
    nodeRepulsion: 9000,
  };
  cy.layout(layout).run();
  spread(cy, old.empty());
}

/** The layout knows nothing of the canvas's shape, so the drawing is turned and packed to fill it. */
function spread(cy: Core, mayTurn: boolean) {
  const room = { x: cy.width() - 2 * padding, y: cy.height() - 2 * padding };
  const { w, h } = cy.nodes().boundingBox();
  if (mayTurn && w > h !== room.x > room.y)
    cy.nodes().positions((node) => ({ x: node.position("y"), y: node.position("x") }));
  const placed = cy.nodes().map((node) => {
    const { x1, y1, w, h } = node.boundingBox();
    const from = { x: x1 + w / 2, y: y1 + h / 2 };
    return { node, from, centre: { ...from }, size: { x: w, y: h } };
  });
  pack(placed, room);
  for (const { node, from, centre } of placed) node.shift({ x: centre.x - from.x, y: centre.y - from.y });
}
