import { keyOf } from "../api/nodes";
import type { InterlockPageFragment, JobFilter, JobFragment, SharingPairFragment } from "../generated/graphql";
import { count, joined, listed, percent, years } from "../ui/format";
import { NodeLink } from "../ui/NodeLink";
import { nodeColumns, type Column } from "../ui/Table";
import { jobsOf } from "./seats";

/** An interlock, and the jobs of its people by id. */
type Pair = SharingPairFragment & { jobs: Map<string, JobFragment[]> };

/** Adds to a page of interlocks the jobs that make them. */
export async function withJobs(page: InterlockPageFragment | null | undefined, filter: JobFilter | undefined) {
  if (!page) return null;
  const keys = [...new Set(page.rows.flatMap((pair) => [keyOf(pair.company.id), keyOf(pair.other.id)]))];
  const people = page.rows.flatMap((pair) => pair.people.map((person) => person.id));
  const jobs = await jobsOf(people, { ...filter, company: { keys } });
  return { ...page, rows: page.rows.map((pair): Pair => ({ ...pair, jobs })) };
}

const exactly = ({ start, end, current }: JobFragment) =>
  start || end ? `${start ?? "?"} to ${current ? "now" : (end ?? "?")}` : years({ current });

/** What a person did at each of the two. */
function roles(pair: Pair, person: string, dates: (job: JobFragment) => string) {
  const jobs = pair.jobs.get(person) ?? [];
  return [pair.company, pair.other].flatMap(({ id, name }) => {
    const there = jobs.filter((job) => job.company.id === id).map((job) => joined([job.title, dates(job)], ", "));
    return there.length > 0 ? [`${name}: ${there.join("; ")}`] : [];
  });
}

const names = (pair: Pair) => pair.people.map((person) => person.name);

const mostOpen = 3;

function People({ pair }: { pair: Pair }) {
  const list = (
    <ul className="shared">
      {pair.people.map((person) => (
        <li key={person.id}>
          <NodeLink node={person} />
          {roles(pair, person.id, years).map((role, i) => (
            <small key={i}>{role}</small>
          ))}
        </li>
      ))}
      {pair.count > pair.people.length && <li>and {count(pair.count - pair.people.length)} more</li>}
    </ul>
  );
  if (pair.count <= mostOpen) return list;
  return (
    <details>
      <summary>{listed(names(pair).slice(0, mostOpen), pair.count)}</summary>
      {list}
    </details>
  );
}

/** On a company's own page, only a file names that company. */
export const pairColumns = (ofOne: boolean): Column<Pair>[] => [
  ...nodeColumns("Company", (pair: Pair) => pair.company).map((each) => (ofOne ? { ...each, fileOnly: true } : each)),
  ...nodeColumns("With", (pair: Pair) => pair.other),
  {
    name: "People",
    value: (pair) => listed(names(pair), pair.count),
    cell: (pair) => <People pair={pair} />,
  },
  {
    name: "Their jobs",
    value: (pair) => pair.people.map(({ id, name }) => joined([name, ...roles(pair, id, exactly)], " | ")).join("\n"),
    fileOnly: true,
  },
  { name: "Shared", value: (pair) => pair.count, numeric: true },
  { name: "Overlap", value: (pair) => pair.overlap, cell: (pair) => percent(pair.overlap), numeric: true },
];
