import { useApi } from "../api/hooks";
import { request } from "../api/request";
import { useCanWrite } from "../edit/hooks";
import { AddNode } from "../edit/buttons";
import { NameContextDocument, UnknownNameQueueDocument, type UnknownFragment } from "../generated/graphql";
import { Sentence } from "../story/Sentence";
import { plural } from "../ui/format";
import { Empty, Loaded } from "../ui/States";
import type { Queue } from "./Desk";
import { EntityRow } from "./EntityRow";
import { addAlias, added } from "./naming";
import { passage } from "./passage";
import { PickedVerdict } from "./PickedVerdict";
import { digit, Shortcut } from "./Shortcut";
import { StoryLine } from "./StoryLine";
import { pageOf } from "./useQueue";
import { Verdict } from "./Verdict";
import type { Judge } from "./verdicts";

type Name = UnknownFragment & { id: string };

export const nameQueue = (minStories: number): Queue<Name> => ({
  name: "names",
  empty: `No unknown name is in ${plural(minStories, "story", "stories")} or more.`,
  async load(after, signal) {
    const { queue } = await request(UnknownNameQueueDocument, { minStories, after }, signal);
    return pageOf(queue, (name) => [{ ...name, id: name.text }]);
  },
  question: ({ text }) => `Who is “${text}”?`,
  Card,
  Preload,
});

/** The queue's candidates are as old as its page. A search hit this good, such as a record just added, joins them. */
const closeScore = 0.8;

const useNameContext = ({ text, stories }: Name) =>
  useApi(NameContextDocument, { text, stories: stories.map(({ id }) => id) });

function Preload({ item }: { item: Name }) {
  useNameContext(item);
  return null;
}

function Card({ item, judge }: { item: Name; judge: Judge<Name> }) {
  const context = useNameContext(item);
  const canWrite = useCanWrite();
  const hits = [...item.candidates, ...(context.data?.search.filter(({ score }) => score >= closeScore) ?? [])];
  const candidates = [...new Map(hits.map(({ node }) => [node.id, node])).values()];
  return (
    <div className="doubt">
      <div>
        <p className="reasons">
          In {plural(item.storyCount, "story", "stories")}
          {item.storyCount > item.stories.length && ". The newest:"}
        </p>
        <Loaded result={context}>
          {({ nodes }) =>
            nodes.map((story) => {
              if (!story || !("id" in story)) return null;
              const quoted = passage(story.body ?? "", item.text);
              return (
                <div key={story.id}>
                  <StoryLine story={story} />
                  {quoted && <Sentence {...quoted} />}
                </div>
              );
            })
          }
        </Loaded>
      </div>
      <div>
        {canWrite && (
          <div className="actions">
            {(["Company", "Person", "Minister"] as const).map((type) => (
              <Shortcut key={type} by={type.charAt(0)}>
                <AddNode
                  type={type}
                  initial={{ name: item.text }}
                  onAdded={(id) => judge.give(() => added(id, item.text))}
                />
              </Shortcut>
            ))}
          </div>
        )}
        <ul className="verdicts">
          {candidates.map((node, i) => (
            <EntityRow key={node.id} node={node} among={candidates}>
              <Verdict judge={judge} shortcut={digit(i)} verdict={() => addAlias(node.id, item.text)}>
                Add as alias
              </Verdict>
            </EntityRow>
          ))}
        </ul>
        {candidates.length === 0 && <Empty>No record has a name like it.</Empty>}
        <PickedVerdict
          label="Another record"
          action="Add as alias"
          judge={judge}
          verdict={(id) => addAlias(id, item.text)}
        />
      </div>
    </div>
  );
}
