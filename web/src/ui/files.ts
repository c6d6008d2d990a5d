import Papa from "papaparse";
import type { Column } from "./Table";

const longestName = 100;

/** A caption as a name that every file system takes. */
function fileName(caption: string) {
  const plain = caption.replace(/: /g, " - ").replace(/[\s\p{C}<>:"/\\|?*]+/gu, " ");
  return (
    [...plain]
      .slice(0, longestName)
      .join("")
      .replace(/^[ .]+|[ .]+$/g, "") || "Interlock"
  );
}

export function download(caption: string, extension: string, content: Blob) {
  const name = `${fileName(caption)}.${extension}`;
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(content) });
  link.click();
  URL.revokeObjectURL(link.href);
}

// Papa Parse's own pattern misses formulas that hold a line break or follow a space.
const formula = /^(\s*[=+\-@]|[\t\r])/;
// Without it, Excel reads UTF-8 as a legacy encoding.
const byteOrderMark = "\uFEFF";

export function downloadCsv<Row>(caption: string, all: Column<Row>[], rows: Row[]) {
  const columns = all.filter((column) => !column.tools);
  const table = {
    fields: columns.map((column) => column.name),
    data: rows.map((row) => columns.map((column) => column.value(row))),
  };
  download(
    caption,
    "csv",
    new Blob([byteOrderMark, Papa.unparse(table, { escapeFormulae: formula })], { type: "text/csv" }),
  );
}
