import type { ReactNode } from "react";
import { usePages } from "../api/hooks";
import { PeopleDocument, type JobFilter, type PersonFilter, type PersonRowFragment } from "../generated/graphql";
import { joined, plural, years } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink } from "../ui/NodeLink";
import { fileColumns, nodeColumns, type Column } from "../ui/Table";
import { discreet } from "./privacy";

type Job = PersonRowFragment["employments"]["nodes"][number];

const mostJobs = 3;

function Jobs({ employments: { nodes, totalCount } }: PersonRowFragment) {
  return (
    totalCount > 0 && (
      <ul className="jobs">
        {nodes.slice(0, mostJobs).map((job, i) => (
          <li key={i}>
            {job.title && `${job.title} at `}
            <NodeLink node={job.company} /> <small>{years(job)}</small>
          </li>
        ))}
        {totalCount > mostJobs && (
          <li>
            <small>and {plural(totalCount - mostJobs, "more job")}</small>
          </li>
        )}
      </ul>
    )
  );
}

const latest = (row: PersonRowFragment) => row.employments.nodes[0];
const jobInWords = (job: Job) => joined([job.title, job.company.name, years(job)], ", ");

const columnsFor = (jobs: string): Column<PersonRowFragment>[] => [
  ...nodeColumns("Name", (row: PersonRowFragment) => row),
  ...fileColumns<PersonRowFragment>({
    Title: (row) => latest(row)?.title,
    Company: (row) => latest(row)?.company.name,
    Domain: (row) => latest(row)?.company.domain,
    Start: (row) => latest(row)?.start,
    End: (row) => latest(row)?.end,
    Current: (row) => latest(row)?.current,
    "Number of jobs": (row) => row.employments.totalCount,
  }),
  { name: jobs, value: (row) => row.employments.nodes.map(jobInWords).join("; "), cell: Jobs },
];

/** The jobs by which a person passes a filter. */
function jobsOf({ job, employers }: PersonFilter): JobFilter | undefined {
  return job ?? (employers?.length ? { status: ["CURRENT"], company: { keys: employers } } : undefined);
}

export function PeopleList({ filter, empty }: { filter: PersonFilter; empty: ReactNode }) {
  const job = jobsOf(filter);
  const list = usePages(PeopleDocument, { filter, job, first: 30 }, (data) => data.people);
  return (
    <ListPanel
      title="People"
      list={discreet(list)}
      columns={columnsFor(job ? "Matching jobs" : "Jobs")}
      empty={empty}
    />
  );
}
