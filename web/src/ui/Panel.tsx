import type { ReactNode } from "react";
import { count } from "./format";

interface Props {
  title: string;
  total?: number;
  graphiql?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, total, graphiql, actions, children }: Props) {
  return (
    <section className="panel" aria-label={title}>
      <header>
        <h2>
          {title} <span className="total">{count(total)}</span>
        </h2>
        <div className="tools">
          {actions}
          {graphiql && <a href={graphiql}>Open in GraphiQL</a>}
        </div>
      </header>
      {children}
    </section>
  );
}
