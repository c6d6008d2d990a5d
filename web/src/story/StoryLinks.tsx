import type { List } from "../api/hooks";
import type { Named } from "../api/nodes";
import { request } from "../api/request";
import { useCanWrite, useWrite } from "../edit/hooks";
import { SetMentionDocument, type MentionFragment, type MentionVerdict } from "../generated/graphql";
import { describe } from "../api/describe";
import { Typeahead } from "../search/Typeahead";
import { plural } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink } from "../ui/NodeLink";
import { Panel } from "../ui/Panel";
import { Problem } from "../ui/States";
import { nodeColumns, type Column } from "../ui/Table";
import type { Story } from "./StoryPage";

function reason({ origin, spans }: MentionFragment) {
  const named = spans.length === 1 ? "Named once" : `Named ${plural(spans.length, "time")}`;
  return { EDITOR: "Pinned by an editor", SYNC: "Linked by a sync", TEXT: named }[origin];
}

const columns: Column<MentionFragment>[] = [
  ...nodeColumns("Name", (row: MentionFragment) => row.node),
  { name: "Reason", value: reason },
];

export function StoryLinks({ story, mentions }: { story: Story; mentions: List<MentionFragment> }) {
  const canWrite = useCanWrite();
  const decide = useWrite(async ({ nodes, verdict }: { nodes: Named[]; verdict: MentionVerdict }) => {
    for (const { id } of nodes) await request(SetMentionDocument, { story: story.key, entity: id, verdict });
  });
  const ambiguous = new Map(story.ambiguousMentions.map(({ span, candidates }) => [span.text, candidates]));

  const row = (node: Named, note: string | null | undefined, verdicts: Record<string, MentionVerdict>) => (
    <li key={node.id}>
      <div>
        <NodeLink node={node} />
        <small>{note}</small>
      </div>
      {canWrite &&
        Object.entries(verdicts).map(([action, verdict]) => (
          <button key={action} disabled={decide.isPending} onClick={() => decide.mutate({ nodes: [node], verdict })}>
            {action}
          </button>
        ))}
    </li>
  );
  return (
    <>
      <Problem error={decide.error} />
      {[...ambiguous].map(([name, candidates]) => (
        <Panel key={name} title={`Which ${name}?`}>
          <ul className="verdicts">{candidates.map((node) => row(node, describe(node), { "This one": "PINNED" }))}</ul>
          {candidates.length === 0 && (
            <p className="empty">Too many records fit to list. Pin the right one under Mentions.</p>
          )}
          {canWrite && candidates.length > 0 && (
            <button
              disabled={decide.isPending}
              onClick={() => decide.mutate({ nodes: candidates, verdict: "BLOCKED" })}
            >
              None of these
            </button>
          )}
        </Panel>
      ))}
      <ListPanel
        title="Mentions"
        list={mentions}
        columns={columns}
        empty="This story names no one on record."
        controls={
          canWrite && (
            <Typeahead
              label="Pin a link"
              placeholder="Pin a link to…"
              onPick={(node) => decide.mutate({ nodes: [node], verdict: "PINNED" })}
            />
          )
        }
      >
        {(rows) => (
          <ul className="verdicts">
            {rows.map((mention) =>
              row(
                mention.node,
                reason(mention),
                mention.origin === "EDITOR"
                  ? { Unpin: "AUTOMATIC", Block: "BLOCKED" }
                  : { Pin: "PINNED", Block: "BLOCKED" },
              ),
            )}
          </ul>
        )}
      </ListPanel>
      {story.blockedMentions.length > 0 && (
        <Panel title="Blocked">
          <ul className="verdicts">{story.blockedMentions.map((node) => row(node, null, { Unblock: "AUTOMATIC" }))}</ul>
        </Panel>
      )}
    </>
  );
}
