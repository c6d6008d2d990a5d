import { keyOf, kindOf, nameOf, type Named } from "../api/nodes";
import type { FundingFragment, JobFragment, PostFragment, StakeFragment } from "../generated/graphql";
import { useOpenForm, type Task } from "./Editor";
import type { NodeType, RecordType } from "./forms";
import { useCanWrite } from "./hooks";

/** Only callers with the write scope see it. */
function FormButton({ label, ...task }: Task & { label: string }) {
  const open = useOpenForm();
  return useCanWrite() && <button onClick={() => open(task)}>{label}</button>;
}

interface AddProps extends Pick<Task, "onAdded"> {
  type: NodeType;
  label?: string;
  initial?: Record<string, string>;
}

export function AddNode({ type, label, initial, onAdded }: AddProps) {
  const title = `Add a ${type.toLowerCase()}`;
  return <FormButton label={label ?? title} subject={{ type, title, given: {}, initial }} onAdded={onAdded} />;
}

export function EditNode({ type, node }: { type: NodeType; node: Named }) {
  const title = type === "Story" ? "Edit the story" : `Edit ${nameOf(node)}`;
  return <FormButton label="Edit" subject={{ type, title, name: nameOf(node), given: { key: keyOf(node.id) } }} />;
}

interface LinkProps {
  type: RecordType;
  label: string;
  at: Named;
  /** The input's field that `at` fills. */
  as: string;
}

/** Adds a link of which one end is given, and asks for the other. */
export function AddLink({ type, label, at, as }: LinkProps) {
  const given = { [as]: as === "owner" ? at.id : keyOf(at.id) };
  return <FormButton label={label} subject={{ type, title: `${label}: ${nameOf(at)}`, given }} />;
}

export const AddJob = ({ at }: { at: Named }) => <AddLink type="Job" label="Add a job" at={at} as={kindOf(at.id)} />;
export const AddOwner = ({ of }: { of: Named }) => <AddLink type="Stake" label="Add an owner" at={of} as="company" />;
export const AddHolding = ({ of }: { of: Named }) => <AddLink type="Stake" label="Add a holding" at={of} as="owner" />;
export const AddPost = ({ minister }: { minister: Named }) => (
  <AddLink type="Post" label="Add a post" at={minister} as="minister" />
);

function editLink(type: RecordType, key: string, title: string) {
  const noun = type.toLowerCase();
  return <FormButton label={`Edit ${noun}`} subject={{ type, title, name: `this ${noun}`, given: { key } }} />;
}

export const EditJob = ({ job }: { job: JobFragment }) =>
  editLink("Job", job.key, `${job.person.name} at ${job.company.name}`);
export const EditStake = ({ stake }: { stake: StakeFragment }) =>
  editLink("Stake", stake.key, `${stake.owner.name}’s stake in ${stake.company.name}`);
export const EditPost = ({ post }: { post: PostFragment }) =>
  editLink("Post", post.key, `${post.minister.name} as ${post.title}`);
export const EditInvestment = ({ deal }: { deal: FundingFragment }) =>
  editLink("Investment", deal.key, `${deal.investor.name}’s investment in ${deal.company.name}`);
