import type { Css, StylesheetJson } from "cytoscape";
import { kinds, type Kind } from "../api/nodes";

const shapes: Record<Kind, Css.NodeShape> = {
  company: "round-rectangle",
  person: "ellipse",
  minister: "diamond",
  story: "triangle",
  trait: "hexagon",
};

export const labelFont = "system-ui, sans-serif";

export const themeValue = (name: string) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export function graphStyle(): StylesheetJson {
  const text = {
    "font-family": labelFont,
    "text-wrap": "wrap",
    "text-background-color": themeValue("card"),
    "text-background-opacity": 0.88,
    "text-background-padding": "1px",
  } as const;
  return [
    {
      selector: "node",
      style: {
        ...text,
        label: "data(label)",
        width: 20,
        height: 20,
        color: themeValue("ink"),
        "font-size": 13,
        "text-events": "yes",
        "text-valign": "bottom",
        "text-margin-y": 5,
        "text-max-width": "124px",
      },
    },
    ...kinds.map((kind) => ({
      selector: `node.${kind}`,
      style: { shape: shapes[kind], "background-color": themeValue(kind) },
    })),
    {
      selector: "node.story, node.trait",
      style: { color: themeValue("soft"), "font-size": 12, width: 17, height: 15 },
    },
    { selector: "node.minister", style: { width: 26, height: 26 } },
    {
      selector: "node.focus",
      style: { width: 36, height: 36, "font-size": 15, "font-weight": "bold", "text-max-width": "150px" },
    },
    { selector: "node:selected", style: { "border-width": 3, "border-color": themeValue("ink") } },
    {
      selector: "edge",
      style: {
        ...text,
        width: 1.5,
        "curve-style": "bezier",
        "control-point-step-size": 36,
        "line-color": themeValue("link"),
        color: themeValue("ink"),
        "font-size": 12,
        "text-max-width": "130px",
      },
    },
    {
      selector: "edge.mention",
      style: { "line-style": "dashed", "line-color": themeValue("story"), "line-opacity": 0.6 },
    },
    { selector: "edge.post", style: { "line-color": themeValue("minister") } },
    { selector: "edge.trait", style: { "line-color": themeValue("trait"), "line-opacity": 0.5 } },
    { selector: "edge.competition", style: { "line-style": "dotted", width: 2, "line-color": themeValue("person") } },
    {
      selector: "edge.investment, edge.ownership",
      style: {
        "line-color": themeValue("company"),
        "target-arrow-shape": "triangle",
        "target-arrow-color": themeValue("company"),
      },
    },
    { selector: "edge.ownership", style: { width: 3 } },
    { selector: "edge.identity", style: { width: 3, "line-color": themeValue("person") } },
    { selector: "edge[?undirected]", style: { "target-arrow-shape": "none" } },
    { selector: "edge:selected", style: { label: "data(label)", width: 3, "line-color": themeValue("ink") } },
  ];
}
