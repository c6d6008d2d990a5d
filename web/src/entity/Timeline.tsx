import { usePages } from "../api/hooks";
import { kindOf, type Named } from "../api/nodes";
import { AddJob, EditJob } from "../edit/JobEditing";
import { JobsDocument, type JobFragment } from "../generated/graphql";
import { years } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink } from "../ui/NodeLink";
import { nodeColumns, type Column } from "../ui/Table";

const columns: Column<JobFragment>[] = [
  ...nodeColumns("Person", (job: JobFragment) => job.person),
  ...nodeColumns("Company", (job: JobFragment) => job.company),
  ...(["title", "start", "end", "current", "source"] as const).map((name) => ({
    name,
    value: (job: JobFragment) => job[name],
  })),
];

/** A job's known span in milliseconds, as the schema defines it. */
function span({ start, end, current }: JobFragment) {
  const time = (date?: string | null) => (date ? Date.parse(date) : undefined);
  const today = current ? Date.now() : undefined;
  const from = time(start) ?? (today ? Math.min(time(end) ?? today, today) : time(end));
  return from === undefined ? undefined : { from, to: today ?? time(end) ?? from };
}

const mostTicks = 5;

/** The starts of a few round years between two times. */
function newYears(first: number, last: number) {
  const [from, to] = [new Date(first - 1).getUTCFullYear() + 1, new Date(last).getUTCFullYear()];
  const step = [1, 2, 5, 10, 20, 50, 100].find((step) => to - from < step * mostTicks) ?? 1000;
  return Array.from({ length: to - from + 1 }, (_, i) => from + i)
    .filter((year) => year % step === 0)
    .map((year) => ({ year, time: new Date(0).setUTCFullYear(year) }));
}

/** A person's career or a company's staff, on one time axis. */
export function Timeline({ of }: { of: Named }) {
  const isCareer = kindOf(of.id) === "person";
  const list = usePages(JobsDocument, { id: of.id, first: 10 }, ({ node }) =>
    node && "employments" in node ? node.employments : null,
  );
  const spans = (list.data ?? []).map(span);
  const times = spans.flatMap((known) => (known ? [known.from, known.to] : []));
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const share = (duration: number) => `${(98 * duration) / (last - first || 1)}%`;
  return (
    <ListPanel
      title={isCareer ? "Career" : "Jobs"}
      list={list}
      columns={columns}
      empty="No job is on record."
      actions={<AddJob at={of} />}
    >
      {(jobs) => (
        <ol className="timeline">
          {first < last && (
            <li className="axis" aria-hidden>
              <div className="track">
                {newYears(first, last).map(({ year, time }) => (
                  <span key={year} style={{ left: share(time - first) }}>
                    {year}
                  </span>
                ))}
              </div>
            </li>
          )}
          {jobs.map((job, i) => (
            <li key={job.key}>
              <div>
                <NodeLink node={isCareer ? job.company : job.person} />
                <small>{job.title}</small>
              </div>
              <div className="track">
                {spans[i] && (
                  <i
                    className={job.current ? "current" : undefined}
                    style={{ left: share(spans[i].from - first), width: share(spans[i].to - spans[i].from) }}
                  />
                )}
              </div>
              <span>{years(job)}</span>
              <div className="tools">
                <EditJob job={job} />
              </div>
            </li>
          ))}
        </ol>
      )}
    </ListPanel>
  );
}
