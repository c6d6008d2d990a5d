import cytoscape, { type Core, type ElementDefinition } from "cytoscape";
import { useEffect, useRef, useState } from "react";
import { download } from "../ui/files";
import { draw, fit } from "./draw";
import { graphStyle, themeValue } from "./style";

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
    // The wheel is left to scroll the page.
    const canvas = cytoscape({
      container: container.current,
      style: graphStyle(),
      userZoomingEnabled: false,
      boxSelectionEnabled: false,
    });
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const restyle = () => canvas.style(graphStyle());
    scheme.addEventListener("change", restyle);
    canvas.on("resize", () => fit(canvas));
    setCy(canvas);
    return () => {
      scheme.removeEventListener("change", restyle);
      canvas.destroy();
    };
  }, []);

  useEffect(() => {
    if (!cy) return;
    if (elements) draw(cy, elements, chainFrom);
    cy.elements().unselect();
    cy.getElementById(selected).select();
    cy.on("tap", "node, edge", (event) => onTap(event.target.id()));
    return () => void cy.off("tap");
  }, [cy, elements, chainFrom, selected, onTap]);

  const zoom = (factor: number) =>
    cy?.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  const save = () =>
    cy && download("graph", "png", cy.png({ output: "blob", full: true, scale: 2, bg: themeValue("card") }));
  return (
    <>
      <div className="graph-tools">
        {onReset && <button onClick={onReset}>Reset</button>}
        <button aria-label="Zoom in" onClick={() => zoom(1.3)}>
          +
        </button>
        <button aria-label="Zoom out" onClick={() => zoom(1 / 1.3)}>
          −
        </button>
        <button onClick={() => cy && fit(cy)}>Fit</button>
        <button onClick={save}>Save picture</button>
      </div>
      <div ref={container} className="canvas" role="img" aria-label="Graph. Its nodes and links are listed below." />
    </>
  );
}
