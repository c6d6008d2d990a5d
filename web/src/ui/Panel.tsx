import type { ReactNode } from "react";
import { Caption, captionOf } from "./captions";
import { count } from "./format";

interface Props {
  title: string;
  /** Says what is shown to someone who has not seen the page, as in "Colleagues of Pat Marlowick". */
  caption?: string;
  total?: number;
  graphiql?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, caption, total, graphiql, actions, children }: Props) {
  return (
    <section className="panel" aria-label={title} tabIndex={-1}>
      <header>
        <h2>
          {title} <span className="total">{count(total)}</span>
        </h2>
        <div className="tools">
          {actions}
          {graphiql && <a href={graphiql}>Open in GraphiQL</a>}
        </div>
      </header>
      <Caption.Provider value={() => caption ?? captionOf(title)}>{children}</Caption.Provider>
    </section>
  );
}
