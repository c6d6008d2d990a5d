import type { ColleagueFragment as Row, JobFragment } from "../generated/graphql";
import { joined, listed, years } from "../ui/format";
import { NodeLink } from "../ui/NodeLink";
import { fileColumns, nodeColumns, type Column } from "../ui/Table";

/** Each step of `via` is two jobs at one employer: that of the nearer person, then that of the further. */
const steps = ({ via }: Row) =>
  via.flatMap((near, i) => {
    const far = via[i + 1];
    return i % 2 === 0 && far ? [{ near, far }] : [];
  });
const theirJob = (row: Row) => row.via.at(-1);
const otherJob = (row: Row) => row.via.at(-2);

const role = (job: JobFragment) => joined([job.title, years(job)], ", ");
const holder = (job: JobFragment) => `${job.person.name} (${role(job)})`;
const reason = (row: Row) =>
  steps(row)
    .map(({ near, far }) => `${holder(near)} and ${holder(far)} at ${far.company.name}`)
    .join("; ");

function Job({ job }: { job?: JobFragment }) {
  return (
    job && (
      <>
        {job.title} <small className="below">{years(job)}</small>
      </>
    )
  );
}

/** Each shared employer, from the colleague back, and who else was there. They need not have met. */
function Tie(row: Row) {
  return steps(row)
    .toReversed()
    .map(({ near, far }, i) => (
      <div key={far.key} className="tie">
        {i > 0 && <small>who was also at </small>}
        <NodeLink node={far.company} />{" "}
        <small className="whole">{i === 0 ? far.company.domain : `(${role(far)})`}</small>
        <small className="below">
          as was {i < row.depth - 1 ? <NodeLink node={near.person} /> : near.person.name}{" "}
          <span className="whole">({role(near)})</span>
        </small>
      </div>
    ));
}

export const colleagueColumns: Column<Row>[] = [
  ...nodeColumns("Colleague", (row: Row) => row.node),
  { name: "Job", value: (row) => theirJob(row)?.title, cell: (row) => <Job job={theirJob(row)} /> },
  { name: "At", value: (row) => theirJob(row)?.company.name, cell: Tie },
  ...fileColumns<Row>({
    Domain: (row) => theirJob(row)?.company.domain,
    Start: (row) => theirJob(row)?.start,
    End: (row) => theirJob(row)?.end,
    Current: (row) => theirJob(row)?.current,
    "Colleague of": (row) => otherJob(row)?.person.name,
    "Their job": (row) => otherJob(row)?.title,
    "Their start": (row) => otherJob(row)?.start,
    "Their end": (row) => otherJob(row)?.end,
    "Jobs now": ({ node: { employments: jobs } }) =>
      listed(
        jobs.nodes.map(({ title, company }) => joined([title, company.name, company.domain], ", ")),
        jobs.totalCount,
      ),
    Reason: reason,
  }),
  { name: "Depth", value: (row) => row.depth, numeric: true },
];
