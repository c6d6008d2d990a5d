import type { Core, NodeSingular, Position } from "cytoscape";

const ringGap = 110;

interface Branch {
  node: NodeSingular;
  children: Branch[];
}

const leaves = ({ children }: Branch): number => children.reduce((sum, child) => sum + leaves(child), 0) || 1;

/** Trees that reach every node by fewest links, from the focus where they can. */
function trees(cy: Core) {
  const seen = new Set<NodeSingular>();
  const found: Branch[] = [];
  for (const node of cy.nodes(".focus").union(cy.nodes()).nodes().toArray()) {
    if (seen.has(node)) continue;
    const root: Branch = { node, children: [] };
    const queue = [root];
    seen.add(node);
    for (const branch of queue)
      for (const next of branch.node.neighborhood().nodes().toArray()) {
        if (seen.has(next)) continue;
        const child: Branch = { node: next, children: [] };
        seen.add(next);
        branch.children.push(child);
        queue.push(child);
      }
    found.push(root);
  }
  return found;
}

/** Puts the nodes on rings around the focus, each branch in a wedge of its own: a start that needs no chance. */
export function placeOnRings(cy: Core) {
  const at = (ring: number, turn: number): Position => ({
    x: ringGap * ring * Math.cos(2 * Math.PI * turn),
    y: ringGap * ring * Math.sin(2 * Math.PI * turn),
  });
  function place(branches: Branch[], ring: number, from: number, wedge: number) {
    const total = branches.reduce((sum, branch) => sum + leaves(branch), 0);
    for (const branch of branches) {
      const share = (wedge * leaves(branch)) / total;
      branch.node.position(at(ring, from + share / 2));
      place(branch.children, ring + 1, from, share);
      from += share;
    }
  }
  const roots = trees(cy);
  // Starting a little off the axis keeps two or three branches from lying on one line.
  place(roots, roots.length > 1 ? 1 : 0, 0.15, 1);
}
