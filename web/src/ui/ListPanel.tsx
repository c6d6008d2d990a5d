import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { exportLimit, type List } from "../api/hooks";
import { Caption, captionOf } from "./captions";
import { downloadCsv } from "./files";
import { useFocusOnAdded } from "./focus";
import { count } from "./format";
import { Namesakes, namesakesAmong } from "./namesakes";
import { Panel } from "./Panel";
import { Empty, Kept, Problem } from "./States";
import { Table, type Column } from "./Table";

interface Props<Row> {
  title: string;
  /** Names its files and titles its picture, as in `Panel`. */
  caption?: string;
  list: List<Row>;
  columns: Column<Row>[];
  empty: ReactNode;
  actions?: ReactNode;
  controls?: ReactNode;
  /** Drawn above the rows. */
  figure?: (rows: Row[]) => ReactNode;
  /** The figure is given only this many of the first rows. */
  mostDrawn?: number;
  /** As in `Table`. */
  detail?: (row: Row) => ReactNode;
  /** Shows the rows as something other than a table. */
  children?: (rows: Row[]) => ReactNode;
}

export function ListPanel<Row>(props: Props<Row>) {
  const {
    title,
    caption,
    list,
    columns,
    empty,
    actions,
    controls,
    figure,
    mostDrawn = Infinity,
    detail,
    children,
  } = props;
  const named = () => caption ?? captionOf(title);
  const save = useMutation({
    mutationFn: async () => downloadCsv(named(), columns, await list.all()),
  });
  const [rowsElement, expectRows] = useFocusOnAdded(list.data?.length);
  function showMore() {
    expectRows();
    list.more?.();
  }
  const total = list.total ?? 0;
  function drawn(rows: Row[]) {
    // A picture travels without its table, so it says when it has only some of the rows.
    const part = rows.length < total ? ` (first ${rows.length} of ${count(total)})` : "";
    return <Caption.Provider value={() => named() + part}>{figure?.(rows)}</Caption.Provider>;
  }
  const saveButton = total > 0 && (
    <button aria-disabled={save.isPending} onClick={() => save.isPending || save.mutate()}>
      {total > exportLimit ? `CSV of the first ${count(exportLimit)}` : "CSV"}
    </button>
  );
  return (
    <Panel
      title={title}
      caption={caption}
      total={list.total}
      graphiql={list.graphiql}
      actions={
        <>
          {actions}
          {saveButton}
        </>
      }
    >
      <Problem error={save.error} retry={save.mutate} />
      {controls && <div className="controls">{controls}</div>}
      <Kept result={list}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty>{empty}</Empty>
          ) : (
            <>
              {drawn(rows.slice(0, mostDrawn))}
              {rows.length > mostDrawn && <p className="drawn-note">The graph draws the first {mostDrawn} rows.</p>}
              <div ref={rowsElement}>
                <Namesakes.Provider value={namesakesAmong(columns.flatMap(({ node }) => (node ? rows.map(node) : [])))}>
                  {children ? children(rows) : <Table columns={columns} rows={rows} detail={detail} />}
                </Namesakes.Provider>
              </div>
              {(list.more || rows.length === exportLimit) && (
                <p className="more">
                  {list.more && <button onClick={showMore}>Show more</button>}{" "}
                  {total > 0 && `${count(rows.length)} of ${count(total)}`}
                </p>
              )}
            </>
          )
        }
      </Kept>
    </Panel>
  );
}
