import { useMutation } from "@tanstack/react-query";
import cytoscape, { type Core, type ElementDefinition } from "cytoscape";
import { useContext, useEffect, useRef, useState, type MouseEvent } from "react";
import { Caption } from "../ui/captions";
import { focusAround } from "../ui/focus";
import { Problem } from "../ui/States";
import { draw, fit } from "./draw";
import { watchGestures, zoomBy } from "./gestures";
import { savePicture } from "./savePicture";
import { graphStyle } from "./style";

interface Props {
  /** Undefined while more is loading, which leaves the drawing as it is. */
  elements?: ElementDefinition[];
  chainFrom?: string;
  selected: string;
  onTap: (id: string) => void;
  onReset?: () => void;
}

export default function Canvas({ elements, chainFrom, selected, onTap, onReset }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [cy, setCy] = useState<Core>();

  useEffect(() => {
    if (!container.current) return;
    const canvas = cytoscape({
      container: container.current,
      style: graphStyle(),
      userZoomingEnabled: false,
      boxSelectionEnabled: false,
      minZoom: 0.02,
      maxZoom: 5,
    });
    const listening = new AbortController();
    const { signal } = listening;
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => canvas.style(graphStyle()), { signal });
    watchGestures(canvas, container.current, signal);
    setCy(canvas);
    return () => {
      listening.abort();
      canvas.destroy();
    };
  }, []);

  useEffect(() => {
    if (!cy) return;
    cy.on("tap", "node, edge", (event) => onTap(event.target.id()));
    cy.on("resize", () => {
      if (elements) draw(cy, elements, chainFrom);
      cy.elements().unselect();
      cy.getElementById(selected).select();
    });
    // The canvas's height may have changed with the elements, so it is measured before they are drawn.
    cy.resize();
    return () => void cy.off("tap resize");
  }, [cy, elements, chainFrom, selected, onTap]);

  const caption = useContext(Caption);
  const save = useMutation({ mutationFn: async (format: "png" | "svg") => cy && savePicture(cy, caption(), format) });
  function reset(event: MouseEvent) {
    focusAround(event.currentTarget);
    onReset?.();
  }
  return (
    <>
      <div className="graph-tools">
        {onReset && <button onClick={reset}>Reset</button>}
        <button aria-label="Zoom in" onClick={() => cy && zoomBy(cy, 1.3)}>
          +
        </button>
        <button aria-label="Zoom out" onClick={() => cy && zoomBy(cy, 1 / 1.3)}>
          −
        </button>
        <button onClick={() => cy && fit(cy)}>Fit</button>
        <button onClick={() => save.mutate("png")}>Save picture</button>
        <button aria-label="Save as SVG" onClick={() => save.mutate("svg")}>
          SVG
        </button>
      </div>
      <Problem error={save.error} />
      <div ref={container} className="canvas" role="img" aria-label="Graph. Its nodes and links are listed below." />
    </>
  );
}
