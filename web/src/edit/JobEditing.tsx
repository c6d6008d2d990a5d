import { keyOf, kindOf, type Named } from "../api/nodes";
import { request } from "../api/request";
import { DeleteJobDocument, SaveJobDocument, type JobFragment } from "../generated/graphql";
import { capitalised } from "../ui/format";
import { EditButton } from "./EditButton";
import { jobFields, type Changes } from "./fields";

const saveJob = (changes: Changes, personId: string, companyId: string) =>
  request(SaveJobDocument, { input: { ...changes, person: keyOf(personId), company: keyOf(companyId) } });

/** Adds a job to a person or at a company, and asks for its other end. */
export function AddJob({ at }: { at: Named }) {
  const other = kindOf(at.id) === "person" ? "company" : "person";
  async function add(changes: Changes) {
    const chosen = changes[other];
    if (typeof chosen !== "string") throw new Error(`Choose a ${other} from the suggestions.`);
    await (other === "company" ? saveJob(changes, at.id, chosen) : saveJob(changes, chosen, at.id));
  }
  return (
    <EditButton
      label="Add a job"
      title="Add a job"
      fields={[{ name: other, label: capitalised(other), kind: other }, ...jobFields]}
      save={add}
    />
  );
}

export function EditJob({ job }: { job: JobFragment }) {
  const { key, person, company } = job;
  return (
    <EditButton
      label="Edit job"
      title={`${person.name} at ${company.name}`}
      record={job}
      fields={jobFields}
      save={(changes) => saveJob({ ...changes, key }, person.id, company.id)}
      remove={{
        question: "Delete this job?",
        warning: `${person.name} and ${company.name} stay on record. This cannot be undone.`,
        run: () => request(DeleteJobDocument, { key }),
      }}
    />
  );
}
