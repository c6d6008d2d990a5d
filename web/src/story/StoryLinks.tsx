import { describe } from "../api/describe";
import type { List } from "../api/hooks";
import type { Named } from "../api/nodes";
import { useCanWrite } from "../edit/hooks";
import type { MentionFragment, MentionVerdict } from "../generated/graphql";
import { EntityRow } from "../review/EntityRow";
import { PickedVerdict } from "../review/PickedVerdict";
import { Verdict } from "../review/Verdict";
import type { Judge } from "../review/verdicts";
import { joined, plural } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { Panel } from "../ui/Panel";
import { nodeColumns, type Column } from "../ui/Table";
import { DoubtCard } from "./DoubtCard";
import { doubtsOf, questionOf } from "./doubts";
import { reopenName, setMention } from "./judgements";
import { SettleAnyName } from "./SettleAnyName";
import type { Story } from "./StoryPage";

function reason({ origin, cited, spans }: MentionFragment) {
  const named = spans.length === 1 ? "Named once" : `Named ${plural(spans.length, "time")}`;
  if (origin === "TEXT") return joined([named, cited ? "only cited as a source" : ""], ", ");
  if (origin === "SYNC") return "Linked by a sync";
  return spans.length > 0 ? `${named}, settled by an editor` : "Pinned by an editor";
}

const columns: Column<MentionFragment>[] = [
  ...nodeColumns("Name", (row: MentionFragment) => row.node),
  { name: "Known as", value: (row) => describe(row.node) },
  { name: "Reason", value: reason },
];

export function StoryLinks({
  story,
  mentions,
  judge,
}: {
  story: Story;
  mentions: List<MentionFragment>;
  judge: Judge;
}) {
  const canWrite = useCanWrite();
  const listed = [...(mentions.data ?? []).map(({ node }) => node), ...story.blockedMentions];
  const settledOnNoOne = story.settledNames.filter(({ entity }) => !entity);
  const offer = (action: string, node: Named, verdict: MentionVerdict) => (
    <Verdict judge={judge} verdict={() => setMention(story.key, node, verdict)}>
      {action}
    </Verdict>
  );
  return (
    <>
      {doubtsOf(story).map((doubt) => (
        <Panel key={doubt.id} title={questionOf(doubt)}>
          <DoubtCard doubt={doubt} judge={judge} />
        </Panel>
      ))}
      <ListPanel title="Mentions" list={mentions} columns={columns} empty="This story is linked to no one on record.">
        {(rows) => (
          <ul className="verdicts">
            {rows.map((mention) => (
              <EntityRow key={mention.node.id} node={mention.node} among={listed} note={reason(mention)}>
                {mention.origin === "EDITOR"
                  ? offer(mention.spans.length > 0 ? "Reopen" : "Unpin", mention.node, "AUTOMATIC")
                  : offer("Pin", mention.node, "PINNED")}
                {offer("Block", mention.node, "BLOCKED")}
              </EntityRow>
            ))}
          </ul>
        )}
      </ListPanel>
      {settledOnNoOne.length > 0 && (
        <Panel title="Linked to no one">
          <ul className="verdicts">
            {settledOnNoOne.map(({ text }) => (
              <li key={text} tabIndex={-1}>
                <div>{text}</div>
                <Verdict judge={judge} verdict={() => reopenName(story.key, text)}>
                  Reopen
                </Verdict>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {story.blockedMentions.length > 0 && (
        <Panel title="Blocked">
          <ul className="verdicts">
            {story.blockedMentions.map((node) => (
              <EntityRow key={node.id} node={node} among={listed}>
                {offer("Unblock", node, "AUTOMATIC")}
              </EntityRow>
            ))}
          </ul>
        </Panel>
      )}
      {canWrite && (
        <Panel title="Add a link">
          <PickedVerdict
            label="Pin a link"
            action="Pin"
            judge={judge}
            verdict={(id) => setMention(story.key, { id }, "PINNED")}
          />
          <SettleAnyName story={story.key} judge={judge} />
        </Panel>
      )}
    </>
  );
}
