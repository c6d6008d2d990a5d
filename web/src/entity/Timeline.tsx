import { usePages } from "../api/hooks";
import { kindOf, type Named } from "../api/nodes";
import { dateColumns } from "../boards/dates";
import { AddJob, EditJob } from "../edit/buttons";
import { JobsDocument, type JobFragment } from "../generated/graphql";
import { LinkSources } from "../sources/LinkSources";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink } from "../ui/NodeLink";
import { nodeColumns, type Column } from "../ui/Table";
import { TimeAxis } from "./TimeAxis";

export const jobColumns: Column<JobFragment>[] = [
  ...nodeColumns("Person", (job: JobFragment) => job.person),
  ...nodeColumns("Company", (job: JobFragment) => job.company),
  { name: "title", value: (job) => job.title },
  ...dateColumns((job: JobFragment) => job),
];

/** A person's career or a company's staff. */
export function Timeline({ of }: { of: Named }) {
  const isCareer = kindOf(of.id) === "person";
  const list = usePages(JobsDocument, { id: of.id, first: 10 }, ({ node }) =>
    node && "employments" in node ? node.employments : null,
  );
  return (
    <ListPanel
      title={isCareer ? "Career" : "Jobs"}
      list={list}
      columns={jobColumns}
      empty="No job is on record."
      actions={<AddJob at={of} />}
    >
      {(jobs) => <JobAxis jobs={jobs} naming={isCareer ? "company" : "person"} />}
    </ListPanel>
  );
}

export function JobAxis({ jobs, naming }: { jobs: JobFragment[]; naming: "company" | "person" }) {
  return (
    <TimeAxis
      rows={jobs}
      label={(job) => (
        <>
          <NodeLink node={job[naming]} />
          <small>{job.title}</small>
        </>
      )}
      tools={(job) => (
        <>
          <LinkSources kind="job" link={job} whose={`of ${job.person.name} at ${job.company.name}`} />
          <EditJob job={job} />
        </>
      )}
    />
  );
}
