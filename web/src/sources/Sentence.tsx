import type { ReactNode } from "react";
import { keyOf, kindOf } from "../api/nodes";
import type { ChangeKind } from "../generated/graphql";
import { Mark, NodeLink } from "../ui/NodeLink";
import type { Change } from "./log";

export const verbs: Record<ChangeKind, string> = {
  CREATED: "added",
  UPDATED: "changed",
  DELETED: "removed",
  MERGED: "merged",
  UNMERGED: "parted",
  ERASED: "erased",
  RELOADED: "reloaded",
};

/** Each kind of link, and the words before each of its ends. */
const links: Record<string, [what: string, first: string, second: string]> = {
  Employment: ["A job", "of", "at"],
  Investment: ["An investment", "by", "in"],
  Competition: ["Competition", "between", "and"],
  Ownership: ["A stake", "of", "in"],
  Post: ["A post", "of", "at"],
  Mention: ["A mention", "of", "in"],
};

export const isLink = (change: Change) => change.type in links;

/** A record that is gone has no page, and only the name that this change gives it, if any. */
function End({ change, place }: { change: Change; place: number }) {
  const [id = "", node] = [change.about[place], change.nodes[place]];
  const isAbsorbed = place === 1 && (change.kind === "MERGED" || change.kind === "UNMERGED") && node?.id !== id;
  if (node && !isAbsorbed) return <NodeLink node={node} />;
  const name = isLink(change) ? undefined : change.fields.find(({ field }) => field === "name" || field === "title");
  return (
    <span className="node">
      <Mark kind={kindOf(id)} />
      {name?.after[0] ?? name?.before[0] ?? <code>{keyOf(id)}</code>}
    </span>
  );
}

/** What happened, in words. */
export function Sentence({ change }: { change: Change }): ReactNode {
  const { kind, type, about } = change;
  const [first, second] = (type === "Mention" ? [1, 0] : [0, 1]).map((place) => <End change={change} place={place} />);
  const link = links[type];
  if (kind === "RELOADED") return "Much was loaded at once, as by a first import. Those changes are not listed.";
  if (kind === "ERASED") return type === "Maid" ? "An ad ID was opted out." : "A person was erased.";
  if (about.length === 0) return `${link?.[0] ?? "A record"} was ${verbs[kind]}. The details have been erased.`;
  if (kind === "MERGED")
    return (
      <>
        {second} was merged into {first}
      </>
    );
  if (kind === "UNMERGED")
    return (
      <>
        {second} was parted from {first}
      </>
    );
  if (!link)
    return (
      <>
        {first} was {verbs[kind]}
      </>
    );
  return (
    <>
      {link[0]} {link[1]} {first}{" "}
      {about.length > 1 && (
        <>
          {link[2]} {second}
        </>
      )}{" "}
      was {verbs[kind]}
    </>
  );
}
