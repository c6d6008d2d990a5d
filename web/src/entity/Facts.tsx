import type { ReactNode } from "react";
import { Link } from "react-router";
import { addressOf, type Named } from "../api/nodes";
import { disagrees, useClaims } from "../sources/claims";
import { fieldLabel } from "../sources/words";
import { Panel } from "../ui/Panel";
import { Problem } from "../ui/States";

/** The fields that are not listed under their own label. */
const listedUnder: Record<string, string> = {
  city: "Place",
  country: "Place",
  email: "Contact",
  phone: "Contact",
  person: "As a person",
};

interface Props {
  of: Named;
  facts: Record<string, ReactNode>;
  graphiql: string;
}

/** Lists the facts that are known, and marks those on which a dataset disagrees. */
export function Facts({ of, facts, graphiql }: Props) {
  const claims = useClaims(of.id);
  const disputed = new Set(claims.data?.filter(disagrees).map(({ field }) => listedUnder[field] ?? fieldLabel(field)));
  return (
    <Panel title="Facts" graphiql={graphiql}>
      <dl className="facts">
        {Object.entries(facts).map(([name, value]) =>
          value ? (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                {value}{" "}
                {disputed.has(name) && (
                  <Link className="disputed" to={`${addressOf(of)}&view=Sources`} aria-label={`${name} is disputed`}>
                    disputed
                  </Link>
                )}
              </dd>
            </div>
          ) : null,
        )}
      </dl>
      <Problem error={claims.error && new Error("The sources could not be compared.")} retry={claims.retry} />
    </Panel>
  );
}
