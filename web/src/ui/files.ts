import Papa from "papaparse";
import type { Column } from "./Table";

export function download(name: string, content: Blob) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(content) });
  link.click();
  URL.revokeObjectURL(link.href);
}

// Papa Parse's own pattern misses formulas that hold a line break or follow a space.
const formula = /^(\s*[=+\-@]|[\t\r])/;
// Without it, Excel reads UTF-8 as a legacy encoding.
const byteOrderMark = "\uFEFF";

export function downloadCsv<Row>(name: string, columns: Column<Row>[], rows: Row[]) {
  const table = {
    fields: columns.map((column) => column.name),
    data: rows.map((row) => columns.map((column) => column.value(row))),
  };
  download(
    `${name}.csv`,
    new Blob([byteOrderMark, Papa.unparse(table, { escapeFormulae: formula })], { type: "text/csv" }),
  );
}
