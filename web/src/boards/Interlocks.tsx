import { usePages } from "../api/hooks";
import { keyOf, type Named } from "../api/nodes";
import { request } from "../api/request";
import { useGathered } from "../api/whole";
import { AllInterlocksDocument, CompanyInterlocksDocument, type JobFilter } from "../generated/graphql";
import { TickFilter, useTick } from "../search/Switches";
import { count, percent, plural } from "../ui/format";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { pairColumns, withJobs } from "./pairs";
import { onBoard } from "./seats";
import { useNumber, wholeFrom } from "./useNumber";

interface Question {
  minShared: number;
  sameTime: boolean;
  maxOverlap: number;
  filter?: JobFilter;
}

export function InterlocksPage() {
  return (
    <>
      <Heading
        kicker="Interlocks"
        title="Which companies share people?"
        lede="Pairs of companies with the same people on their boards or their staff, most shared first."
      />
      <Interlocks />
    </>
  );
}

/** One company's pairs, or all pairs. */
export function Interlocks({ company }: { company?: Named }) {
  const key = company && keyOf(company.id);
  const [question, controls] = useQuestion(company ? 1 : 2);
  const paged = { ...question, first: company ? 10 : 20 };
  const all = usePages(AllInterlocksDocument, paged, (data) => withJobs(data.interlocks, question.filter), !company);
  const own = usePages(
    CompanyInterlocksDocument,
    { ...paged, key: key ?? "" },
    (data) => withJobs(data.company?.interlocks, question.filter),
    company !== undefined,
  );
  return (
    <ListPanel
      title="Interlocks"
      list={company ? own : all}
      columns={pairColumns(company !== undefined)}
      controls={controls}
      empty={<WhyNone question={question} companyKey={key} />}
    />
  );
}

function useQuestion(usuallyShared: number) {
  const [minShared, sharedControl] = useNumber({
    name: "minShared",
    label: "Sharing at least",
    usual: usuallyShared,
    offered: [1, 2, 3, 5],
    allows: wholeFrom(1),
    words: String,
  });
  const [maxOverlap, overlapControl] = useNumber({
    name: "maxOverlap",
    label: "Overlap up to",
    usual: 1,
    offered: [0.5, 0.8, 1],
    allows: (n) => n >= 0 && n <= 1,
    words: percent,
  });
  const sameTime = useTick("sameTime", true);
  const filter = useTick("board", true) ? onBoard : undefined;
  const question: Question = { minShared, maxOverlap, sameTime, filter };
  return [
    question,
    <>
      {sharedControl}
      {overlapControl}
      <TickFilter name="board" usually label="Board seats only" />
      <TickFilter name="sameTime" usually label="Only at the same time" />
      <small className="caveat">
        {sameTime
          ? "Only jobs that are known to overlap count, so most undated ones are left out. "
          : "A person may have left one company before joining the other. "}
        Overlap is how much of the smaller {filter ? "board" : "staff"} is shared: near 100%, the two are often one
        family.
      </small>
    </>,
  ] as const;
}

const loosenings: [Partial<Question>, string][] = [
  [{ maxOverlap: 1 }, "with any overlap"],
  [{ minShared: 1 }, "with just one person shared"],
  [{ sameTime: false }, "with jobs that are undated or were held at different times"],
  [{ filter: undefined }, "with jobs outside the board"],
];

/** Loosens one condition at a time, and then all, until some pair passes. */
function WhyNone({ question, companyKey: key }: { question: Question; companyKey?: string }) {
  async function total(looser: Question, signal: AbortSignal) {
    const variables = { ...looser, first: 0 };
    const holder = key
      ? (await request(CompanyInterlocksDocument, { ...variables, key }, signal)).company
      : await request(AllInterlocksDocument, variables, signal);
    return holder?.interlocks?.totalCount ?? 0;
  }
  async function cause(signal: AbortSignal) {
    const loosest = { minShared: 1, sameTime: false, maxOverlap: 1 };
    const ever = await total(loosest, signal);
    if (ever === 0) return `Nobody on record has had jobs ${key ? "here and at another company" : "at two companies"}.`;
    for (const [change, words] of loosenings) {
      const looser = { ...question, ...change };
      const found = JSON.stringify(looser) === JSON.stringify(question) ? 0 : await total(looser, signal);
      if (found > 0) return `No pair passes these filters. ${count(found)} would ${words}.`;
    }
    return `No pair passes these filters. Without any, there ${ever === 1 ? "is" : "are"} ${plural(ever, "pair")}.`;
  }
  return (
    useGathered(AllInterlocksDocument, { ...question, first: 0 }, cause, key).data ?? "No pair passes these filters."
  );
}
