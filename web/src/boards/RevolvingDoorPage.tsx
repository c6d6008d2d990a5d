import { usePages } from "../api/hooks";
import { request } from "../api/request";
import { allRows, useGathered } from "../api/whole";
import { MinisterRecordsDocument, RevolvingDoorDocument, type MoveFragment } from "../generated/graphql";
import { seniorities } from "../search/jobs";
import { optionOf, SelectFilter } from "../search/Switches";
import { joined, plural, years } from "../ui/format";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { NodeLink } from "../ui/NodeLink";
import { nodeColumns, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";
import { dateColumns, isDay } from "./dates";
import { useNumber, wholeFrom } from "./useNumber";

/** Years and months give the least gap that they allow, and a missing date may give too long a one. */
function gap({ gapDays, post, employment: job }: MoveFragment) {
  if (gapDays === 0) return "No known gap";
  const days = Math.abs(gapDays);
  const length = days < 365 ? plural(days, "day") : plural(Math.floor(days / 36.5) / 10, "year");
  const facing = gapDays > 0 ? [post.end, job.start] : [job.end, post.start];
  const bound = !facing.every(Boolean) ? "Up to about " : facing.every(isDay) ? "" : "At least ";
  return `${bound}${length} ${gapDays > 0 ? "after" : "before"} office`;
}

const columns: Column<MoveFragment>[] = [
  ...nodeColumns("Minister", (row: MoveFragment) => row.post.minister),
  {
    name: "Post",
    value: (row) => row.post.title,
    cell: ({ post }) => (
      <>
        {post.title} <small className="under">{joined([post.organisation?.name, years(post)])}</small>
      </>
    ),
  },
  { name: "Organisation", value: (row) => row.post.organisation?.name, fileOnly: true },
  ...dateColumns((row: MoveFragment) => row.post, "Post "),
  ...nodeColumns("Company", (row: MoveFragment) => row.employment.company).map((each) => ({ ...each, fileOnly: true })),
  {
    name: "Job",
    value: (row) => row.employment.title,
    cell: ({ employment: job }) => (
      <>
        <NodeLink node={job.company} /> <small className="under">{joined([job.title, years(job)])}</small>
      </>
    ),
  },
  ...dateColumns((row: MoveFragment) => row.employment, "Job "),
  { name: "Days from post to job", value: (row) => row.gapDays, fileOnly: true },
  { name: "Gap", value: gap, numeric: true },
];

export function RevolvingDoorPage() {
  const [param] = useAddress();
  const [within, withinControl] = useNumber({
    name: "withinYears",
    label: "Within years",
    usual: Infinity,
    offered: [0, 1, 2, 5, Infinity],
    allows: wholeFrom(0),
    words: (n) => (n === Infinity ? "Any" : String(n)),
  });
  const seniority = optionOf(seniorities, param("seniority"));
  const list = usePages(
    RevolvingDoorDocument,
    {
      withinYears: within === Infinity ? undefined : within,
      filter: seniority && { seniorities: [seniority] },
      first: 20,
    },
    (data) => data.revolvingDoor,
  );
  return (
    <>
      <Heading
        kicker="The revolving door"
        title="Who moved between office and business?"
        lede="Jobs that ministers held before, during or after a post, shortest gap first."
      />
      <ListPanel
        title="Moves"
        list={list}
        columns={columns}
        empty={<WhyNone />}
        controls={
          <>
            {withinControl}
            <SelectFilter name="seniority" label="Seniority" options={seniorities} />
            <small className="caveat">
              A gap is only as exact as its dates: two that say 2019 leave no known gap, and a missing one can make it
              too long. Undated posts and jobs are left out.
            </small>
          </>
        }
      />
    </>
  );
}

async function cause(signal: AbortSignal) {
  const unfiltered = (await request(RevolvingDoorDocument, { first: 0 }, signal)).revolvingDoor?.totalCount;
  if (unfiltered) return `These filters leave out the ${plural(unfiltered, "move")} on record.`;
  const ministers = await allRows(
    async (after) => (await request(MinisterRecordsDocument, { after }, signal)).ministers,
  );
  const posted = ministers.filter((minister) => minister.posts.totalCount > 0);
  const careers = posted.flatMap((minister) => minister.person?.employments.totalCount ?? []);
  if (ministers.length === 0) return "No minister is on record.";
  if (posted.length === 0) return "No minister has a post on record, so there is nothing to compare their jobs with.";
  if (careers.length === 0) return "No minister with a post is tied to a person’s record. A shared name is not enough.";
  if (!careers.some(Boolean)) return "No minister with a post has a job on record.";
  return "Ministers have posts and jobs on record, but these lack dates, or the jobs are the posts themselves.";
}

function WhyNone() {
  return useGathered(MinisterRecordsDocument, {}, cause).data ?? "No move was found.";
}
