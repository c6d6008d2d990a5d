import type { ReactNode } from "react";
import { Panel } from "../ui/Panel";

/** Lists the facts that are known. */
export function Facts({ facts, graphiql }: { facts: Record<string, ReactNode>; graphiql: string }) {
  return (
    <Panel title="Facts" graphiql={graphiql}>
      <dl className="facts">
        {Object.entries(facts).map(([name, value]) =>
          value ? (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ) : null,
        )}
      </dl>
    </Panel>
  );
}
