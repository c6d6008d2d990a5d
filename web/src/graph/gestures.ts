import type { Core, Position } from "cytoscape";

export function zoomBy(cy: Core, factor: number, at: Position = { x: cy.width() / 2, y: cy.height() / 2 }) {
  cy.zoom({ level: cy.zoom() * factor, renderedPosition: at });
}

/**
 * One finger and the wheel scroll the page; two fingers, or the wheel with Ctrl, zoom the graph.
 * Cytoscape would take every touch for itself, so it sees none, and a tap reaches it as a click.
 */
export function watchGestures(cy: Core, canvas: HTMLElement, signal: AbortSignal) {
  const within = (x: number, y: number) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: x - left, y: y - top };
  };
  let last: { centre: Position; span: number } | undefined;
  function touch(event: TouchEvent) {
    event.stopPropagation();
    const [a, b] = event.touches;
    const before = event.type === "touchmove" ? last : undefined;
    last = a &&
      b && {
        centre: within((a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2),
        span: Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1),
      };
    if (last && event.cancelable) event.preventDefault();
    if (!last || !before) return;
    cy.panBy({ x: last.centre.x - before.centre.x, y: last.centre.y - before.centre.y });
    zoomBy(cy, last.span / before.span, last.centre);
  }
  // Pinching a trackpad also arrives as the wheel with Ctrl, in much smaller steps than a mouse's.
  function wheel(event: WheelEvent) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(cy, Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), within(event.clientX, event.clientY));
  }
  const options = { capture: true, passive: false, signal };
  for (const type of ["touchstart", "touchmove", "touchend"] as const) canvas.addEventListener(type, touch, options);
  canvas.addEventListener("wheel", wheel, options);
}
