import type { ReactNode } from "react";
import { usePages } from "../api/hooks";
import { PeopleDocument, type JobFilter, type PersonFilter, type PersonRowFragment } from "../generated/graphql";
import { joined, plural, years } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink } from "../ui/NodeLink";
import { nodeColumns, type Column } from "../ui/Table";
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

function ofLatest(name: string, value: (job: Job) => string | boolean | null | undefined): Column<PersonRowFragment> {
  return { name, value: ({ employments: { nodes } }) => nodes[0] && value(nodes[0]), fileOnly: true };
}

const jobInWords = (job: Job) => joined([job.title, job.company.name, years(job)], ", ");

const columnsFor = (jobs: string): Column<PersonRowFragment>[] => [
  ...nodeColumns("Name", (row: PersonRowFragment) => row),
  ofLatest("Title", (job) => job.title),
  ofLatest("Company", (job) => job.company.name),
  ofLatest("Domain", (job) => job.company.domain),
  ofLatest("Start", (job) => job.start),
  ofLatest("End", (job) => job.end),
  ofLatest("Current", (job) => job.current),
  { name: "Number of jobs", value: (row) => row.employments.totalCount, fileOnly: true },
  { name: jobs, value: (row) => row.employments.nodes.map(jobInWords).join("; "), cell: Jobs },
];

/** The jobs by which a person passes a filter. */
function jobsOf({ job, employers }: PersonFilter): JobFilter | undefined {
  return job ?? (employers?.length ? { status: ["CURRENT"], company: { keys: employers } } : undefined);
}

export function PeopleList({ filter, ...panel }: { filter: PersonFilter; controls?: ReactNode; empty: ReactNode }) {
  const job = jobsOf(filter);
  const list = usePages(PeopleDocument, { filter, job, first: 30 }, (data) => data.people);
  return (
    <ListPanel title="People" list={discreet(list)} columns={columnsFor(job ? "Matching jobs" : "Jobs")} {...panel} />
  );
}
