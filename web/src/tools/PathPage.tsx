import { asList, useApi } from "../api/hooks";
import { PathDocument, type LinkKind, type StepFragment } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { jobLink, mentionLink, pairLink, rivalLink } from "../graph/links";
import { Picker } from "../search/Picker";
import { Choice } from "../ui/Choice";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { Empty } from "../ui/States";
import { nodeColumns, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";

const routes: Record<string, LinkKind[]> = {
  jobs: ["EMPLOYMENT"],
  stories: ["MENTION"],
  business: ["INVESTMENT", "COMPETITION"],
};

function linkOf({ kind, from, to, employment }: StepFragment) {
  if (employment) return jobLink(employment);
  if (kind === "MENTION") return mentionLink(from, to);
  // A step does not say which end invested.
  return kind === "COMPETITION"
    ? rivalLink(from, to)
    : { ...pairLink("investment", from, to, "investment"), undirected: true };
}

const columns: Column<StepFragment>[] = [
  ...nodeColumns("From", (step: StepFragment) => step.from),
  { name: "Link", value: (step) => (step.kind === "MENTION" ? "mention" : linkOf(step).label) },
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
        lede="The shortest chain of jobs, stories, investments and rivalries between any two names."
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
      empty="No chain of eight links or fewer joins them."
      figure={(steps) => <Graph chain focus={[steps[0]!.from, steps.at(-1)!.to]} links={steps.map(linkOf)} />}
    />
  );
}
