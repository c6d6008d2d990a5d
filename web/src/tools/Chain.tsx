import { kindOf, nameOf, type Named } from "../api/nodes";
import { plural } from "../ui/format";
import { NodeLink } from "../ui/NodeLink";
import { describeStep, evidenceOf, sentenceOf, type Step } from "./steps";

/** One chain from top to bottom, with the evidence for each link between its two ends. */
export function Chain({ steps, onAvoid }: { steps: Step[]; onAvoid: (node: Named) => void }) {
  const [first] = steps;
  if (!first) return null;
  return (
    <article className="route" aria-label={`Chain ${first.chain}`}>
      <h3 className="kicker">
        Chain {first.chain} · {plural(steps.length, "link")}
      </h3>
      <NodeLink node={first.from} />
      <ol>
        {steps.map((step, i) => (
          <li key={step.step}>
            <div className="lines">
              {describeStep(step)}
              <Sentence step={step} before={steps[i - 1]} />
              <small>{evidenceOf(step)}</small>
            </div>
            <div className="stop">
              <NodeLink node={step.to} />
              {step.step < steps.length && (
                <button className="quiet" aria-label={`Avoid ${nameOf(step.to)}`} onClick={() => onAvoid(step.to)}>
                  Avoid
                </button>
              )}
            </div>
          </li>
        ))}
      </ol>
    </article>
  );
}

function Sentence({ step, before }: { step: Step; before?: Step }) {
  const sentence = sentenceOf(step);
  const isRepeated = before && kindOf(step.from.id) === "story" && sentenceOf(before) === sentence;
  return sentence && (isRepeated ? <small>In the same sentence</small> : <q>{sentence}</q>);
}
