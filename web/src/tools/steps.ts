import { kindOf } from "../api/nodes";
import type { StepFragment } from "../generated/graphql";
import {
  describeLink,
  fundingLink,
  identityLink,
  jobLink,
  mentionLink,
  postLink,
  rivalLink,
  stakeLink,
} from "../graph/links";
import { day, joined, percent } from "../ui/format";
import { nodeColumns, type Column } from "../ui/Table";

/** A step, with its chain's number and its own. */
export type Step = StepFragment & { chain: number; step: number };

export function linkOf({ kind, from, to, employment, investment, ownership, post }: StepFragment) {
  if (employment) return jobLink(employment);
  if (investment) return fundingLink(investment);
  if (ownership) return stakeLink(ownership);
  if (post) return postLink(post, from.id === post.minister.id ? to : from);
  if (kind === "MENTION") return mentionLink(from, to);
  return kind === "SAME_PERSON" ? identityLink(from, to) : rivalLink(from, to);
}

/** A row reads in the chain's order, which says nothing of who owns or funds whom. */
export function describeStep(step: StepFragment) {
  const link = linkOf(step);
  if (step.kind === "MENTION") return kindOf(step.from.id) === "story" ? "mentions" : "is mentioned in";
  return step.investment || step.ownership ? describeLink(link) : link.label;
}

const stintOf = (step: StepFragment) => step.employment ?? step.ownership ?? step.post;
const publishedOf = ({ from, to }: Record<"from" | "to", { id: string; published?: string | null }>) =>
  from.published ?? to.published;
const startOf = (step: StepFragment) => stintOf(step)?.start ?? step.investment?.date ?? publishedOf(step);

/** The headline is already the story's name, so a sentence of the body says more. */
export const sentenceOf = ({ spans }: StepFragment) =>
  (spans.find(({ field }) => field === "BODY") ?? spans[0])?.sentence;

/** What the link's own words leave out: whole dates, the source, and any doubt. */
export function evidenceOf(step: StepFragment) {
  if (step.kind === "MENTION") {
    const doubt = step.confidence != null && step.confidence < 1 ? `${percent(step.confidence)} sure` : "";
    return joined([
      kindOf(step.to.id) === "story" ? day(publishedOf(step)) : "",
      doubt,
      step.spans.length ? "" : "linked, but not named in the text",
    ]);
  }
  const { start, end, source } = stintOf(step) ?? {};
  const exact = [start, end].some((date) => date?.includes("-"));
  const dates = exact ? joined([start && `from ${start}`, end && `until ${end}`], " ") : "";
  return joined([dates, source && `source: ${source}`]);
}

export const stepColumns: Column<Step>[] = [
  { name: "Chain", value: (step) => step.chain },
  { name: "Step", value: (step) => step.step },
  ...nodeColumns("From", (step: Step) => step.from),
  { name: "Link", value: describeStep },
  ...nodeColumns("To", (step: Step) => step.to),
  { name: "Start or date", value: startOf },
  { name: "End", value: (step) => stintOf(step)?.end },
  { name: "Current", value: (step) => stintOf(step)?.current },
  { name: "Source", value: (step) => stintOf(step)?.source },
  { name: "Sentence", value: sentenceOf },
  { name: "Confidence", value: (step) => step.confidence },
];
