import type { Position } from "cytoscape";

/** A node with its label. */
interface Box {
  centre: Position;
  size: Position;
  /** From the centre to the node itself, where its lines end. */
  toNode: Position;
}

type Line = Record<"from" | "to", Box>;

const axes = ["x", "y"] as const;
const gap = 6;
/** How far from a node's middle the lines of others pass. */
const clearance = 22;
/** The share of the room that boxes may cover; the rest is left for lines. */
const density = 0.36;
const largestStretch = 1.5;
const rounds = 60;

/** Moves boxes into a room of this shape, no larger than they need, so that their labels are large and apart. */
export function pack(boxes: Box[], lines: Line[], shape: Position) {
  const area = boxes.reduce((sum, { size }) => sum + size.x * size.y, 0);
  const scale = Math.max(Math.sqrt(area / (density * shape.x * shape.y)), 1);
  const room = { x: shape.x * scale, y: shape.y * scale };
  for (const axis of axes) {
    const centres = boxes.map((box) => box.centre[axis]);
    const [low, high] = [Math.min(...centres), Math.max(...centres)];
    const free = room[axis] - Math.max(...boxes.map((box) => box.size[axis]));
    const stretch = Math.min(free / (high - low || 1), largestStretch);
    for (const { centre } of boxes) centre[axis] = (centre[axis] - (low + high) / 2) * stretch;
  }
  for (let round = 0; round < 3 * rounds; round++) {
    // Boxes that find no place inside the room may then spill out of it, and at last lie on a line.
    const moved = [round < 2 * rounds && clear(boxes, lines), separate(boxes)];
    if (!moved.includes(true)) break;
    if (round < rounds) confine(boxes, room);
  }
}

const nodeOf = ({ centre, toNode }: Box) => ({ x: centre.x + toNode.x, y: centre.y + toNode.y });

/** Parts each line from the nodes that it passes, which would read as its ends, and says whether there was one. */
function clear(boxes: Box[], lines: Line[]) {
  let moved = false;
  for (const line of lines) {
    const [from, to] = [nodeOf(line.from), nodeOf(line.to)];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const along = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
    for (const box of boxes) {
      const { x, y } = nodeOf(box);
      const reach = (x - from.x) * along.x + (y - from.y) * along.y;
      const aside = (y - from.y) * along.x - (x - from.x) * along.y;
      const lack = clearance - Math.abs(aside);
      if (!(lack > 1 && reach > 0 && reach < length) || box === line.from || box === line.to) continue;
      const push = (aside < 0 ? -lack : lack) / 2;
      for (const [{ centre }, by] of [
        [box, push],
        [line.from, -push * (1 - reach / length)],
        [line.to, (-push * reach) / length],
      ] as const) {
        centre.x -= by * along.y;
        centre.y += by * along.x;
      }
      moved = true;
    }
  }
  return moved;
}

/** Pushes each overlapping pair apart by the shorter way, and says whether there was one. */
function separate(boxes: Box[]) {
  let moved = false;
  boxes.forEach((a, i) => {
    for (const b of boxes.slice(i + 1)) {
      const overlap = (axis: keyof Position) =>
        (a.size[axis] + b.size[axis]) / 2 + gap - Math.abs(a.centre[axis] - b.centre[axis]);
      const axis = overlap("x") < overlap("y") ? "x" : "y";
      if (overlap(axis) < 1) continue;
      const push = (overlap(axis) / 2) * (a.centre[axis] < b.centre[axis] ? 1 : -1);
      a.centre[axis] -= push;
      b.centre[axis] += push;
      moved = true;
    }
  });
  return moved;
}

function confine(boxes: Box[], room: Position) {
  for (const { centre, size } of boxes)
    for (const axis of axes) {
      const limit = (room[axis] - size[axis]) / 2;
      centre[axis] = Math.max(-limit, Math.min(centre[axis], limit));
    }
}
