import type { ReactNode } from "react";
import { Link } from "react-router";
import { address } from "../api/nodes";
import type { SaidFragment } from "../generated/graphql";
import { day, joined } from "../ui/format";
import { disagrees } from "./claims";
import { Value } from "./Value";
import { datasetLabel, fieldLabel } from "./words";

const leading = ["name", "title", "share", "start", "end", "current"];

interface Props {
  claims: SaidFragment[];
  /** The record's key. A claim that was made under another names that. */
  recordKey: string;
  tools?: (claim: SaidFragment, ofField: SaidFragment[]) => ReactNode;
}

/** What each dataset says, fact by fact. Disputed facts come first. */
export function ClaimList({ claims, recordKey, tools }: Props) {
  const fields = new Set(
    [
      ...claims.filter(disagrees),
      ...leading.flatMap((field) => claims.filter((claim) => claim.field === field)),
      ...claims,
    ].map((claim) => claim.field),
  );
  return (
    <dl className="facts claims">
      {[...fields].map((field) => (
        <div key={field}>
          <dt>{fieldLabel(field)}</dt>
          {claims
            .filter((claim) => claim.field === field)
            .map((claim, _, ofField) => (
              <dd key={`${claim.dataset.name} ${claim.key}`} className={disagrees(claim) ? "outranked" : undefined}>
                <div>
                  {claim.values.length > 0 ? <Value {...claim} /> : <i>Cleared</i>}{" "}
                  {disagrees(claim) && <small className="disputed">differs, not shown</small>}
                </div>
                <small>
                  <Link to={address("/sources", { dataset: claim.dataset.name })}>
                    {datasetLabel(claim.dataset.name)}
                  </Link>{" "}
                  <span className="under">
                    {joined([
                      claim.since && `recorded ${day(claim.since)}`,
                      claim.key !== recordKey && `under the key ${claim.key}`,
                    ])}
                  </span>
                  <span className="tools">{tools?.(claim, ofField)}</span>
                </small>
              </dd>
            ))}
        </div>
      ))}
    </dl>
  );
}
