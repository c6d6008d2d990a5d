import { Link } from "react-router";
import { addressOf, kindOf, nameOf, type Kind, type Named } from "../api/nodes";

/** The shape and colour that a kind of node has in graphs. */
export function Mark({ kind }: { kind: Kind }) {
  return <span className={`mark ${kind}`} aria-hidden />;
}

export function NodeLink({ node }: { node: Named }) {
  return (
    <Link className="node" to={addressOf(node)}>
      <Mark kind={kindOf(node.id)} />
      {nameOf(node)}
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
