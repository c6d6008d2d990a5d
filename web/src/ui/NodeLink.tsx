import { useContext } from "react";
import { Link } from "react-router";
import { addressOf, keyOf, kindOf, nameOf, type Kind, type Named } from "../api/nodes";
import { Namesakes } from "./namesakes";

/** The shape and colour that a kind of node has in graphs. */
export function Mark({ kind }: { kind: Kind }) {
  return <span className={`mark ${kind}`} aria-hidden />;
}

export function NodeLink({ node }: { node: Named }) {
  return (
    <Link className="node" to={addressOf(node)}>
      <Mark kind={kindOf(node.id)} />
      {nameOf(node)}
      {useContext(Namesakes).has(node.id) && <small className="namesake"> ({keyOf(node.id)})</small>}
    </Link>
  );
}

export function NodeLinks({ nodes }: { nodes: Named[] }) {
  return (
    <span className="nodes">
      {nodes.map((node, i) => (
        <NodeLink key={i} node={node} />
      ))}
    </span>
  );
}
