import Papa from "papaparse";
import { holdsAdId } from "../search/adIds";
import { phone } from "../search/privacy";

const site = /^(https?:\/\/|@)?([\p{L}\p{N}-]+\.)+\p{L}{2,}(:\d+)?(\/\S*)?$/iu;
const legalForm = /^(inc|incorporated|corp|co|ltd|limited|llc|llp|lp|plc|gmbh|ag|sa|nv|bv|na|pc|pbc)($| ?\()/i;
const bullet = /^([-–—*•·]|\d{1,4}[.)])\s+/;
const phoneInText = new RegExp(`(\\b(tel|phone|mobile|fax)\\.?:? ?)?(${phone.source})( ?(x|ext\\.?) ?\\d+)?`, "gi");
const onlyDigits = /^\+?(\d[\s().-]*){7,}$/;

export const isSite = (cell: string) => site.test(cell);
const isPrivate = (cell: string) => holdsAdId(cell) || onlyDigits.test(cell.replace(/^\(/, ""));

/** Takes the mailbox off e-mail addresses, and the parameters and passwords off web addresses. */
function cleaned(cell: string) {
  return cell
    .replace(/\s+/g, " ")
    .trim()
    .replace(bullet, "")
    .replace(/(\/\/)[^\s/]*@/g, "$1")
    .replace(/[^\s@<([]+@(?=[^\s@]+\.)/g, "@")
    .replace(/(\.\p{L}{2,}(?:\/[^\s?#]*)?)[?#][^\s)>\]]*/gu, "$1")
    .replace(/^[<“‘'](.*)[>”’']$/, "$1");
}

export function linesOf(text: string) {
  // A spreadsheet quotes a cell that has line breaks.
  const unbroken = text.replace(/(?<=^|[\t,;])"[^"\t]*"(?=$|[\t,;])/gm, (cell) => cell.replace(/[\r\n]+/g, " "));
  return unbroken.split(/[\r\n]+/).filter((line) => line.trim());
}

export const delimiterOf = (line: string) =>
  ["\t", ";", "|"].find((each) => line.replace(/"[^"]*"/g, "").includes(each)) ?? ",";

/** A line's cells, with the private ones blank. "Acme, Inc." is one, unless two make up the number of `columns`. */
export function cellsOf(line: string, delimiter: string, columns = 0) {
  const { data, errors } = Papa.parse<string[]>(line.replace(/([,;|]) +"/g, '$1"'), { delimiter });
  const row = errors.length > 0 ? line.replaceAll('"', "").split(delimiter) : (data[0] ?? []);
  const mayJoin = delimiter === "," && row.length > columns;
  const cells: string[] = [];
  for (const cell of row.map(cleaned)) {
    if (mayJoin && cells.length > 0 && legalForm.test(cell.replaceAll(".", ""))) cells.push(`${cells.pop()}, ${cell}`);
    else cells.push(isPrivate(cell) ? "" : isSite(cell) ? cell : cell.replace(phoneInText, "").trim());
  }
  return cells;
}
