import type { ReactNode } from "react";
import { describe } from "../api/describe";
import type { DescribedFragment } from "../generated/graphql";
import { NodeLink } from "../ui/NodeLink";

interface Props {
  node: DescribedFragment;
  /** The entities that it must be told from. */
  among: DescribedFragment[];
  note?: ReactNode;
  children?: ReactNode;
}

/** A row of a list of `verdicts`: who it is, and what can be said of them. */
export function EntityRow({ node, among, note, children }: Props) {
  return (
    <li tabIndex={-1}>
      <div>
        <NodeLink node={node} />
        <small>{describe(node, among)}</small>
        {note && <small>{note}</small>}
      </div>
      {children}
    </li>
  );
}
