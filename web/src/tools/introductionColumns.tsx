import type { IntroductionFragment as Introduction, JobFragment, PresentJobFragment } from "../generated/graphql";
import { joined, years } from "../ui/format";
import { NodeLink, NodeLinks } from "../ui/NodeLink";
import { fileColumns, nodeColumns, type Column } from "../ui/Table";

type Side = "introducer" | "contact";

const presentTitle = ({ title, current }: PresentJobFragment) =>
  joined([title, current ? "" : "(may have ended)"], " ");
const titlesOf = (person: Introduction[Side]) => joined(person.employments.nodes.map(presentTitle), "; ");
const jobInWords = (job: JobFragment) => `${job.title ?? "A job"}, ${years(job)}`;
/** The job of this side that ties the two. */
const tieOf = (row: Introduction, side: Side) => row.via.find((job) => job.person.id === row[side].id);
const otherEmployers = ({ together, via }: Introduction) =>
  together.map(({ company }) => company).filter(({ id }) => id !== via[0]?.company.id);
const knownDays = (row: Introduction) => (row.dated && row.kind === "WORKED_TOGETHER" ? row.daysTogether : undefined);
const lead = ({ kind }: Introduction) => (kind === "ALUMNUS" ? "Both have worked at" : "Worked together at");

function yearsTogether(row: Introduction) {
  const days = knownDays(row);
  return days && Math.round(days / 3.6525) / 100;
}

function timeTogether(row: Introduction) {
  const time = yearsTogether(row);
  if (time === undefined) return row.kind === "ALUMNUS" ? "No known overlap" : "Dates unknown";
  return time < 0.1 ? "under 0.1" : time.toFixed(1);
}

function reason(row: Introduction) {
  const companies = joined([row.via[0]?.company.name, ...otherEmployers(row).map(({ name }) => name)], "; ");
  return `${lead(row)} ${companies}${row.kind === "ALUMNUS" ? ", with no known overlap" : ""}`;
}

function Tie(row: Introduction) {
  const others = otherEmployers(row);
  return (
    <div className="lines">
      <span>
        {lead(row)} {row.via[0] && <NodeLink node={row.via[0].company} />}
      </span>
      {row.via.map((job) => (
        <small key={job.key}>
          {job.person.name}: {jobInWords(job)}
        </small>
      ))}
      {others.length > 0 && (
        <small>
          Also at <NodeLinks nodes={others} />
        </small>
      )}
    </div>
  );
}

const personColumns = (name: string, side: Side) => [
  ...nodeColumns(
    name,
    (row: Introduction) => row[side],
    (row) => titlesOf(row[side]),
  ),
  ...fileColumns<Introduction>({
    [`${name} title`]: (row) => titlesOf(row[side]),
    [`${name} company`]: (row) => row[side].employments.nodes[0]?.company.name,
    [`${name} domain`]: (row) => row[side].employments.nodes[0]?.company.domain,
  }),
];

const tieColumns = (name: string, side: Side) =>
  fileColumns<Introduction>({
    [`${name} title there`]: (row) => tieOf(row, side)?.title,
    [`${name} start there`]: (row) => tieOf(row, side)?.start,
    [`${name} end there`]: (row) => tieOf(row, side)?.end,
  });

export const introductionColumns: Column<Introduction>[] = [
  ...personColumns("Introducer", "introducer"),
  ...personColumns("Contact", "contact"),
  { name: "Reason", value: reason, cell: Tie },
  ...fileColumns<Introduction>({ "Shared employer": (row) => row.via[0]?.company.name }),
  ...tieColumns("Introducer", "introducer"),
  ...tieColumns("Contact", "contact"),
  { name: "Years together", value: yearsTogether, cell: timeTogether, numeric: true },
  ...fileColumns({ "Days together": knownDays }),
];
