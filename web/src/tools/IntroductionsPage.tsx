import { Link } from "react-router";
import { useApi, usePages } from "../api/hooks";
import { address, keyOf } from "../api/nodes";
import {
  CountIntroductionsDocument,
  IntroductionsDocument,
  PresentStaffDocument,
  type IntroductionFragment,
  type JobStatus,
} from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { jobLink } from "../graph/links";
import { addressLifts, withoutFilter, type Param } from "../search/addressLifts";
import { seniorities } from "../search/jobs";
import { Lifts } from "../search/Lifts";
import { Picker } from "../search/Picker";
import { optionOf, SelectFilter, TickFilter } from "../search/Switches";
import { TextFilter } from "../search/TextFilter";
import { useNames } from "../search/useNames";
import { joined } from "../ui/format";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { Empty } from "../ui/States";
import { useAddress } from "../ui/useAddress";
import { introductionColumns } from "./introductionColumns";

function questionOf(param: Param) {
  const seniority = optionOf(seniorities, param("seniority"));
  return {
    from: keyOf(param("from")),
    to: keyOf(param("to")),
    skill: param("skill") || undefined,
    filter: { titles: param("title") ? [param("title")] : undefined, seniorities: seniority && [seniority] },
    includeUnknown: param("unknown") !== "",
  };
}

const heldNow = (includeUnknown: boolean): JobStatus[] => (includeUnknown ? ["CURRENT", "UNKNOWN"] : ["CURRENT"]);

export function IntroductionsPage() {
  const [param, change] = useAddress();
  const [from = "", to = ""] = ["from", "to"].map((end) => param(end) && `Company:${keyOf(param(end))}`);
  const names = useNames([from, to]);
  const unknown = [from, to].find((id) => id && names.isUnknown(id));
  return (
    <>
      <Heading
        kicker="Introductions"
        title="Who can introduce us?"
        lede="People on your side who have worked with someone on theirs, longest time together first."
      />
      <div className="question">
        <Picker label="Our company" id={from} types={["COMPANY"]} onChange={(from) => change({ from, grown: "" })} />
        <Picker label="Their company" id={to} types={["COMPANY"]} onChange={(to) => change({ to, grown: "" })} />
        <TextFilter name="title" label="Contact’s title" />
        <SelectFilter name="seniority" label="Contact’s seniority" options={seniorities} />
        <TextFilter name="skill" label="Contact’s skill" />
        <div className="options">
          <TickFilter name="unknown" label="Count jobs that are not known to have ended" />
        </div>
      </div>
      {unknown ? (
        <Empty>There is no such company as “{keyOf(unknown)}”. It may have been deleted. Choose another.</Empty>
      ) : from && to ? (
        <Introductions caption={`Introductions from ${names.name(from)} to ${names.name(to)}`} />
      ) : (
        <Empty>Choose your company and the one that you want to reach.</Empty>
      )}
    </>
  );
}

function Introductions({ caption }: { caption: string }) {
  const [param] = useAddress();
  const question = questionOf(param);
  const status = heldNow(question.includeUnknown);
  const ours = { status, company: { keys: [question.from] } };
  const theirs = { ...question.filter, status, company: { keys: [question.to] } };
  const list = usePages(IntroductionsDocument, { ...question, ours, theirs, first: 20 }, (data) => data.introductions);
  const figure = (rows: IntroductionFragment[]) => (
    <Graph focus={rows.map((row) => row.introducer)} links={rows.flatMap((row) => row.via.map(jobLink))} />
  );
  return (
    <ListPanel
      title="Introductions"
      caption={caption}
      list={list}
      columns={introductionColumns}
      figure={figure}
      mostDrawn={10}
      empty={<NoIntroduction />}
    />
  );
}

/** The company's name, if nobody is known to work there now. */
function useDeserted(key: string, includeUnknown: boolean) {
  const company = useApi(PresentStaffDocument, { key, status: heldNow(includeUnknown) }).data?.company;
  return company?.employments.totalCount === 0 ? company.name : undefined;
}

function NoIntroduction() {
  const [param, change] = useAddress();
  const { from, to, includeUnknown } = questionOf(param);
  const deserted = joined([useDeserted(from, includeUnknown), useDeserted(to, includeUnknown)], " or at ");
  const nobody = deserted && `Nobody is known to work at ${deserted} now.`;
  const lifts = addressLifts([param, change], questionOf, [
    ...["title", "seniority", "skill"].map(withoutFilter),
    { name: "unknown", value: "yes", label: "if jobs that are not known to have ended count" },
  ]);
  return (
    <Lifts
      operation={CountIntroductionsDocument}
      total={(data) => data.introductions?.totalCount ?? 0}
      {...lifts}
      narrowed={nobody || "No introduction fits these choices."}
    >
      {nobody || "No one known to work at your company now has a tie to someone there."}{" "}
      <Link to={address("/path", { from: `Company:${from}`, to: `Company:${to}` })}>Look for a longer chain.</Link>
    </Lifts>
  );
}
