import { EntityRow } from "../review/EntityRow";
import { PickedVerdict } from "../review/PickedVerdict";
import { digit } from "../review/Shortcut";
import { Verdict } from "../review/Verdict";
import type { Judge } from "../review/verdicts";
import { plural } from "../ui/format";
import type { Ambiguity, Doubt, Suggestion } from "./doubts";
import { answerAmbiguity, answerSuggestion } from "./judgements";
import { Sentence } from "./Sentence";

const sentencesShown = 3;

/** A doubtful mention in its sentences, with the verdicts that it can be given. */
export function DoubtCard({ doubt, judge }: { doubt: Doubt; judge: Judge<Doubt> }) {
  const sentences = [...new Map(doubt.quotes.toReversed().map((quote) => [quote.sentence, quote.text]))].toReversed();
  const unshown = sentences.length - sentencesShown;
  return (
    <div className="doubt">
      <div>
        {sentences.slice(0, sentencesShown).map(([sentence, name]) => (
          <Sentence key={sentence} text={sentence} name={name} />
        ))}
        {unshown > 0 && <small>The story has {plural(unshown, "more such sentence")}.</small>}
      </div>
      <div>
        {"name" in doubt ? <Candidates doubt={doubt} judge={judge} /> : <Suggested doubt={doubt} judge={judge} />}
      </div>
    </div>
  );
}

function Candidates({ doubt, judge }: { doubt: Ambiguity; judge: Judge<Doubt> }) {
  const { candidates } = doubt;
  return (
    <>
      <ul className="verdicts">
        {candidates.map((node, i) => (
          <EntityRow key={node.id} node={node} among={candidates}>
            <Verdict judge={judge} shortcut={digit(i)} verdict={() => answerAmbiguity(doubt, node.id)}>
              This one
            </Verdict>
          </EntityRow>
        ))}
      </ul>
      {candidates.length === 0 && (
        <>
          <p className="empty">Too many records bear this name to list them.</p>
          <PickedVerdict
            label="Who is meant"
            action="This one"
            judge={judge}
            verdict={(id) => answerAmbiguity(doubt, id)}
          />
        </>
      )}
      <Verdict judge={judge} shortcut="N" verdict={() => answerAmbiguity(doubt, null)}>
        None of these
      </Verdict>
    </>
  );
}

function Suggested({ doubt, judge }: { doubt: Suggestion; judge: Judge<Doubt> }) {
  return (
    <ul className="verdicts">
      <EntityRow node={doubt.suggested} among={[]} note="Suggested, but too doubtful to link">
        <Verdict judge={judge} shortcut="L" verdict={() => answerSuggestion(doubt, "PINNED")}>
          Link
        </Verdict>
        <Verdict judge={judge} shortcut="B" verdict={() => answerSuggestion(doubt, "BLOCKED")}>
          Block
        </Verdict>
      </EntityRow>
    </ul>
  );
}
