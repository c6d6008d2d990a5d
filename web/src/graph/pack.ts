import type { Position } from "cytoscape";

/** A node with its label. */
interface Box {
  centre: Position;
  size: Position;
}

const axes = ["x", "y"] as const;
const gap = 6;
/** The share of the room that boxes may cover; the rest is left for lines. */
const density = 0.36;
const largestStretch = 1.5;
const rounds = 60;

/** Moves boxes into a room of this shape, no larger than they need, so that their labels are large and apart. */
export function pack(boxes: Box[], shape: Position) {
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
  // Boxes that find no place inside the room may then spill out of it.
  for (let round = 0; round < 3 * rounds && separate(boxes); round++) if (round < rounds) confine(boxes, room);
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
