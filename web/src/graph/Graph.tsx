import { lazy, Suspense, useState } from "react";
import { kindOf, kinds, nameOf, type Named } from "../api/nodes";
import { capitalised, count, plural } from "../ui/format";
import { Mark, NodeLink } from "../ui/NodeLink";
import { Problem } from "../ui/States";
import { describeLink, linkKinds, linkName, type Link } from "./links";
import { useGrowth } from "./useGrowth";

const Canvas = lazy(() => import("./Canvas"));
const longestLabel = 44;

function labelOf(node: Named, undrawn?: number) {
  const letters = [...nameOf(node)];
  const name =
    letters.length > longestLabel
      ? `${letters
          .slice(0, longestLabel - 1)
          .join("")
          .replace(/\s+\S{0,12}$/, "")}…`
      : letters.join("");
  return undrawn ? `${name}\n+${count(undrawn)} more` : name;
}

interface Props {
  /** The nodes that the graph is about. */
  focus: Named[];
  /** Left out, the graph starts with the neighbours of `focus`. */
  links?: Link[];
  /** The links form one chain, which is drawn in order until it is grown. */
  chain?: boolean;
}

export function Graph({ focus, links: given, chain }: Props) {
  const focusIds = focus.map((node) => node.id);
  const { links, undrawn, isFull, pending, error, retry, grow, reset } = useGrowth(given ?? [], given ? [] : focusIds);
  const [selected, select] = useState("");
  const nodes = new Map([...focus, ...links.flatMap((link) => [link.from, link.to])].map((node) => [node.id, node]));
  const elements = [
    ...[...nodes].map(([id, node]) => ({
      data: { id, label: labelOf(node, undrawn.get(id)) },
      classes: focusIds.includes(id) ? `${kindOf(id)} focus` : kindOf(id),
    })),
    ...links.map(({ id, kind, from, to, label, undirected }) => ({
      data: { id, label, undirected, source: from.id, target: to.id },
      classes: kind,
    })),
  ];
  function tap(id: string) {
    select(id);
    if (nodes.has(id)) grow(id);
  }
  return (
    <figure className={chain && !reset ? "graph chain" : "graph"} aria-busy={pending} tabIndex={-1}>
      <Suspense fallback={<div className="canvas" />}>
        <Canvas
          elements={pending ? undefined : elements}
          chainFrom={chain && !reset ? focusIds[0] : undefined}
          selected={selected}
          onTap={tap}
          onReset={reset}
        />
      </Suspense>
      <figcaption>
        <Selection
          node={nodes.get(selected)}
          link={links.find((link) => link.id === selected)}
          undrawn={undrawn.get(selected)}
          full={isFull(selected)}
        />
        <Legend nodeIds={[...nodes.keys()]} links={links} />
        <Problem error={error} retry={retry} />
        <details>
          <summary>
            {plural(nodes.size, "node")} and {plural(links.length, "link")} as a list
          </summary>
          <ul>
            {[...nodes].map(([id, node]) => (
              <li key={id}>
                <button onClick={() => tap(id)}>
                  <Mark kind={kindOf(id)} />
                  {nameOf(node)}
                </button>
              </li>
            ))}
            {links.map((link) => (
              <li key={link.id}>
                <button onClick={() => tap(link.id)}>{describeLink(link)}</button>
              </li>
            ))}
          </ul>
        </details>
      </figcaption>
    </figure>
  );
}

function Selection({ node, link, undrawn, full }: { node?: Named; link?: Link; undrawn?: number; full: boolean }) {
  const advice = full ? "The graph has no room for them." : "Click it again to see more.";
  return (
    <p className="selection" aria-live="polite">
      {node && (
        <>
          <NodeLink node={node} /> {undrawn ? `has ${plural(undrawn, "more link")}. ${advice}` : null}
        </>
      )}
      {link && (
        <>
          <NodeLink node={link.from} /> {link.label} <NodeLink node={link.to} />
        </>
      )}
      {!node && !link && (
        <>
          Click a node to grow the graph, or a line to read it.{" "}
          <span className="for-touch">Two fingers zoom and move it.</span>
        </>
      )}
    </p>
  );
}

function Legend({ nodeIds, links }: { nodeIds: string[]; links: Link[] }) {
  return (
    <p className="legend">
      {kinds
        .filter((kind) => nodeIds.some((id) => kindOf(id) === kind))
        .map((kind) => (
          <span key={kind}>
            <Mark kind={kind} />
            {capitalised(kind)}
          </span>
        ))}
      {linkKinds
        .filter((kind) => links.some((link) => link.kind === kind))
        .map((kind) => (
          <span key={kind}>
            <i className={`line ${kind}`} />
            {linkName(kind)}
          </span>
        ))}
    </p>
  );
}
