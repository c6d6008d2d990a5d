import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { exportLimit, type List } from "../api/hooks";
import { downloadCsv } from "./files";
import { count } from "./format";
import { Panel } from "./Panel";
import { Empty, Loaded, Problem } from "./States";
import { Table, type Column } from "./Table";

interface Props<Row> {
  title: string;
  list: List<Row>;
  columns: Column<Row>[];
  empty: ReactNode;
  actions?: ReactNode;
  controls?: ReactNode;
  /** Drawn above the rows. */
  figure?: (rows: Row[]) => ReactNode;
  /** Shows the rows as something other than a table. */
  children?: (rows: Row[]) => ReactNode;
}

export function ListPanel<Row>({ title, list, columns, empty, actions, controls, figure, children }: Props<Row>) {
  const save = useMutation({ mutationFn: async () => downloadCsv(title, columns, await list.all()) });
  const total = list.total ?? 0;
  const saveButton = total > 0 && (
    <button disabled={save.isPending} onClick={() => save.mutate()}>
      {total > exportLimit ? `CSV of the first ${count(exportLimit)}` : "CSV"}
    </button>
  );
  return (
    <Panel
      title={title}
      total={list.total}
      graphiql={list.graphiql}
      actions={
        <>
          {actions}
          {saveButton}
        </>
      }
    >
      <Problem error={save.error} />
      {controls && <div className="controls">{controls}</div>}
      <Loaded result={list}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty>{empty}</Empty>
          ) : (
            <>
              {figure?.(rows)}
              {children ? children(rows) : <Table columns={columns} rows={rows} />}
              {list.more && (
                <p className="more">
                  <button onClick={list.more}>Show more</button> {count(rows.length)} of {count(total)}
                </p>
              )}
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
