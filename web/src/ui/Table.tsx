import { Fragment, type ReactNode } from "react";
import { keyOf, nameOf, type Named } from "../api/nodes";
import { NodeLink, NodeLinks } from "./NodeLink";

export interface Column<Row> {
  name: string;
  /** What a file holds, and the table too unless there is a `cell`. */
  value: (row: Row) => string | number | boolean | null | undefined;
  cell?: (row: Row) => ReactNode;
  /** The node that it names. */
  node?: (row: Row) => Named;
  numeric?: boolean;
  fileOnly?: boolean;
  /** It holds buttons, has no visible heading, and is in no file. */
  tools?: boolean;
}

/** A node's name and, in a file, its key. The table shows a `note` under the name. */
export function nodeColumns<Row>(
  name: string,
  pick: (row: Row) => Named,
  note?: (row: Row) => ReactNode,
): Column<Row>[] {
  const cell = (row: Row) => (
    <>
      <NodeLink node={pick(row)} />
      {note && <small className="below">{note(row)}</small>}
    </>
  );
  return [
    { name, value: (row) => nameOf(pick(row)), cell, node: pick },
    { name: `${name} key`, value: (row) => keyOf(pick(row).id), fileOnly: true },
  ];
}

/** Columns that only a file has, by name. */
export function fileColumns<Row>(values: Record<string, Column<Row>["value"]>): Column<Row>[] {
  return Object.entries(values).map(([name, value]) => ({ name, value, fileOnly: true }));
}

export function nodesColumn<Row>(name: string, pick: (row: Row) => Named[]): Column<Row> {
  return { name, value: (row) => pick(row).map(nameOf).join("; "), cell: (row) => <NodeLinks nodes={pick(row)} /> };
}

export function toolsColumn<Row>(buttons: (row: Row) => ReactNode): Column<Row> {
  return {
    name: "Actions",
    value: () => null,
    cell: (row) => <div className="tools">{buttons(row)}</div>,
    tools: true,
  };
}

interface Props<Row> {
  columns: Column<Row>[];
  rows: Row[];
  /** What a row has been opened to show beneath it, if anything. */
  detail?: (row: Row) => ReactNode;
}

export function Table<Row>({ columns, rows, detail }: Props<Row>) {
  const shown = columns.filter((column) => !column.fileOnly);
  const align = (column: Column<Row>) => (column.tools ? "row-tools" : column.numeric ? "numeric" : undefined);
  return (
    <table>
      <thead>
        <tr>
          {shown.map((column) => (
            <th key={column.name} className={align(column)}>
              {column.name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, i) => (
          <Fragment key={i}>
            <tr>
              {shown.map((column) => (
                <td key={column.name} className={align(column)} data-label={column.name}>
                  {(column.cell ?? column.value)(row)}
                </td>
              ))}
            </tr>
            <Detail span={shown.length}>{detail?.(row)}</Detail>
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

function Detail({ span, children }: { span: number; children: ReactNode }) {
  return (
    children && (
      <tr className="detail">
        <td colSpan={span}>{children}</td>
      </tr>
    )
  );
}
