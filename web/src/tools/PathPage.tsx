import { asList, useApi } from "../api/hooks";
import { PathDocument, type LinkKind, type StepFragment } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import {
  describeLink,
  stakeLink,
  identityLink,
  jobLink,
  mentionLink,
  postLink,
  rivalLink,
  fundingLink,
} from "../graph/links";
import { Picker } from "../search/Picker";
import { Choice } from "../ui/Choice";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { Empty } from "../ui/States";
import { nodeColumns, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";

const routes: Record<string, LinkKind[]> = {
  jobs: ["EMPLOYMENT", "POST", "SAME_PERSON"],
  stories: ["MENTION"],
  business: ["INVESTMENT", "OWNERSHIP", "COMPETITION"],
};

function linkOf({ kind, from, to, employment, investment, ownership, post }: StepFragment) {
  if (employment) return jobLink(employment);
  if (investment) return fundingLink(investment);
  if (ownership) return stakeLink(ownership);
  if (post) return postLink(post, from.id === post.minister.id ? to : from);
  if (kind === "MENTION") return mentionLink(from, to);
  return kind === "SAME_PERSON" ? identityLink(from, to) : rivalLink(from, to);
}

/** A row reads in the chain's order, which says nothing of who owns or funds whom. */
function describeStep(step: StepFragment) {
  const link = linkOf(step);
  if (step.kind === "MENTION") return "mention";
  return step.investment || step.ownership ? describeLink(link) : link.label;
}

const columns: Column<StepFragment>[] = [
  ...nodeColumns("From", (step: StepFragment) => step.from),
  { name: "Link", value: describeStep },
  ...nodeColumns("To", (step: StepFragment) => step.to),
];

export function PathPage() {
  const [param, change] = useAddress();
  const [from, to, through] = [param("from"), param("to"), param("through")];
  return (
    <>
      <Heading
        kicker="Connections"
        title="How are these two connected?"
        lede="The shortest chain of jobs, posts, stories, stakes, investments and rivalries between any two names."
      />
      <div className="question">
        <Picker label="From" id={from} onChange={(from) => change({ from, grown: "" })} />
        <Picker label="To" id={to} onChange={(to) => change({ to, grown: "" })} />
        <Choice
          label="Through"
          options={[["", "anything"], ...Object.keys(routes).map((name): [string, string] => [name, name])]}
          value={through}
          onChange={(through) => change({ through, grown: "" })}
        />
      </div>
      {from && to && from !== to ? (
        <Chain from={from} to={to} through={routes[through]} />
      ) : (
        <Empty>Choose two different companies, people or ministers.</Empty>
      )}
    </>
  );
}

function Chain(variables: { from: string; to: string; through?: LinkKind[] }) {
  const list = asList(useApi(PathDocument, variables), (data) => data.path?.steps);
  return (
    <ListPanel
      title="Steps"
      list={list}
      columns={columns}
      empty="No chain of 24 links or fewer joins them."
      figure={(steps) => <Graph chain focus={[steps[0]!.from, steps.at(-1)!.to]} links={steps.map(linkOf)} />}
    />
  );
}
