import { keyOf } from "../api/nodes";
import { CountPeopleDocument, type JobStatus, type PersonFilter } from "../generated/graphql";
import { useAddress } from "../ui/useAddress";
import { addressLifts, withoutFilter, type Param } from "./addressLifts";
import { jobFunctions, seniorities } from "./jobs";
import { Lifts } from "./Lifts";
import { PeopleList } from "./PeopleList";
import { Picker } from "./Picker";
import { optionOf, SelectFilter } from "./Switches";
import { TextFilter } from "./TextFilter";
import { useNames } from "./useNames";

const statusNames = { current: "Held now", open: "Not known to have ended", former: "Ended" };
const statuses: Record<keyof typeof statusNames, JobStatus[]> = {
  current: ["CURRENT"],
  open: ["CURRENT", "UNKNOWN"],
  former: ["FORMER"],
};

const listOf = <Value,>(value: Value | undefined) => (value ? [value] : undefined);

function filterOf(param: Param): PersonFilter {
  const status = optionOf(statuses, param("status"));
  const job = {
    titles: listOf(param("title")),
    seniorities: listOf(optionOf(seniorities, param("seniority"))),
    functions: listOf(optionOf(jobFunctions, param("function"))),
    status: status && statuses[status],
    company: param("company") ? { keys: [keyOf(param("company"))] } : undefined,
  };
  return { name: param("name") || undefined, job: Object.values(job).some(Boolean) ? job : undefined };
}

export function PeopleFinder() {
  const [param, change] = useAddress();
  return (
    <>
      <div className="question thirds">
        <TextFilter name="name" label="Name" />
        <TextFilter name="title" label="Title" />
        <Picker label="Company" id={param("company")} types={["COMPANY"]} onChange={(company) => change({ company })} />
        <SelectFilter name="seniority" label="Seniority" options={seniorities} />
        <SelectFilter name="function" label="Function" options={jobFunctions} />
        <SelectFilter name="status" label="Job status" options={statusNames} />
      </div>
      <PeopleList filter={filterOf(param)} empty={<NoOne />} />
    </>
  );
}

function NoOne() {
  const [param, change] = useAddress();
  const company = param("company");
  const unknown = useNames([company]).isUnknown(company) && company !== "";
  const filters = ["name", "title", "company", "seniority", "function", "status"];
  return (
    <Lifts
      operation={CountPeopleDocument}
      total={(data) => data.people.totalCount}
      {...addressLifts([param, change], (param) => ({ filter: filterOf(param) }), filters.map(withoutFilter))}
      narrowed={unknown ? `There is no such company as “${keyOf(company)}”.` : "No one passes every filter."}
    >
      No one is on record yet.
    </Lifts>
  );
}
