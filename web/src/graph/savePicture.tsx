import type { Core } from "cytoscape";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { download } from "../ui/files";
import { Picture } from "./Picture";

/** Phones refuse a canvas of more pixels. */
const mostPixels = 16_000_000;
const notInXml = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

function svgOf(cy: Core, title: string) {
  const holder = document.createDocumentFragment();
  const root = createRoot(holder);
  // The selection has a look of its own, which the legend does not explain.
  const selected = cy.elements(":selected").unselect();
  flushSync(() => root.render(<Picture cy={cy} title={title} />));
  selected.select();
  const svg = new XMLSerializer().serializeToString(holder).replace(notInXml, "");
  root.unmount();
  return svg;
}

async function pngOf(svg: string) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(2, Math.sqrt(mostPixels / (image.width * image.height)));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function savePicture(cy: Core, title: string, format: "png" | "svg") {
  const svg = svgOf(cy, title);
  download(title, format, format === "png" ? await pngOf(svg) : new Blob([svg], { type: "image/svg+xml" }));
}
