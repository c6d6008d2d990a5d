import { useRef, useState } from "react";
import { usePages } from "../api/hooks";
import { CompaniesDocument, CountCompaniesDocument, type CompanyFilter, type CompanyOrder } from "../generated/graphql";
import { Choice } from "../ui/Choice";
import { focusAround } from "../ui/focus";
import { ListPanel } from "../ui/ListPanel";
import { Problem } from "../ui/States";
import { useAddress } from "../ui/useAddress";
import { companyColumns } from "./companyColumns";
import { conditions, parseFilter, useWords, type Condition } from "./conditions";
import { Facet } from "./Facet";
import { traitFields } from "./filter";
import { FilterForm } from "./FilterForm";
import { Lifts } from "./Lifts";
import { discreet } from "./privacy";
import { useFilterDraft } from "./useFilterDraft";

const usualOrders: Record<string, CompanyOrder> = {
  Name: { field: "NAME", descending: false },
  Staff: { field: "HEADCOUNT", descending: true },
  Revenue: { field: "REVENUE", descending: true },
  Newest: { field: "FOUNDED", descending: true },
};

export function Ignored({ parts }: { parts: string[] }) {
  return (
    parts.length > 0 && (
      <span>
        Ignored:{" "}
        {parts.map((part, i) => (
          <s key={i}>{part}</s>
        ))}
      </span>
    )
  );
}

interface Props {
  asked?: CompanyFilter;
  askedOrder?: CompanyOrder | null;
  ignored?: string[];
}

/** Companies under a filter, which starts as the one that a question was understood as. */
export function CompanyFinder({ asked, askedOrder, ignored = [] }: Props) {
  const [param, change] = useAddress();
  // A filter that holds an e-mail address is kept here, and not in the page's.
  const [unshared, setUnshared] = useState("");
  const changed = unshared || param("filter");
  const given = changed ? parseFilter(changed) : (asked ?? {});
  const filter = given ?? {};
  const orders: Record<string, CompanyOrder> = askedOrder ? { "As asked": askedOrder, ...usualOrders } : usualOrders;
  const order = param("order") || (askedOrder ? "As asked" : filter.name ? "" : "Staff");
  const list = usePages(CompaniesDocument, { filter, orderBy: orders[order], first: 25 }, (data) => data.companies);
  const [refining, setRefining] = useState(false);
  const parts = useWords((name) => conditions(filter, name));
  const draft = useFilterDraft(filter);
  const form = useRef<HTMLFormElement>(null);
  function show(filter: CompanyFilter) {
    const json = JSON.stringify(filter);
    const isPrivate = json.includes('"employeeEmail":');
    setUnshared(isPrivate ? json : "");
    if (!isPrivate) change({ filter: json });
  }
  // What has been typed goes along with a tick or a removal. A fault in it holds up only the tick.
  const refine = (part?: CompanyFilter) => form.current?.reportValidity() && show({ ...draft.filter, ...part });
  const remove = (part: CompanyFilter) => show({ ...(form.current?.checkValidity() ? draft.filter : filter), ...part });
  return (
    <>
      {!given && <Problem error={new Error("The filter in this address is damaged, so all companies are shown.")} />}
      <div className="chips" role="group" aria-label="Filters" tabIndex={-1}>
        {asked && <span>{changed ? "Changed to" : "Understood as"}</span>}
        {parts.map(({ label, value, removal }, i) => (
          <button
            key={i}
            aria-label={`Remove ${label}: ${value}`}
            onClick={(event) => {
              focusAround(event.currentTarget);
              remove(removal);
            }}
          >
            <small>{label}</small> {value} ×
          </button>
        ))}
        <Ignored parts={ignored} />
      </div>
      <div className="finder">
        <button className="refine" aria-expanded={refining} onClick={() => setRefining(!refining)}>
          {refining ? "Hide filters" : "Show filters"}
        </button>
        <aside className="stack" aria-label="Refine">
          <FilterForm ref={form} draft={draft} onApply={refine} />
          {traitFields.map((field) => (
            <Facet key={field[0]} of={field} filter={filter} onChange={refine} />
          ))}
        </aside>
        <ListPanel
          title="Companies"
          list={discreet(list)}
          columns={companyColumns}
          empty={<NoCompany filter={filter} parts={parts} onChange={show} />}
          controls={
            <Choice
              label="Order"
              options={Object.keys(orders).map((name) => [name, name])}
              value={order}
              onChange={(order) => change({ order })}
            />
          }
        />
      </div>
    </>
  );
}

interface CauseProps {
  filter: CompanyFilter;
  parts: Condition[];
  onChange: (filter: CompanyFilter) => void;
}

function NoCompany({ filter, parts, onChange }: CauseProps) {
  const lift = (label: string, filter: CompanyFilter) => ({
    label,
    variables: { filter },
    apply: () => onChange(filter),
  });
  const labels = new Map(parts.map(({ field, label }) => [field, field === "mentionedIn" ? "In the news" : label]));
  return (
    <Lifts
      operation={CountCompaniesDocument}
      total={(data) => data.companies.totalCount}
      lifts={[...labels].map(([field, label]) =>
        lift(`without the “${label}” filter`, { ...filter, [field]: undefined }),
      )}
      all={lift("without any filter", {})}
      narrowed="No company passes every filter."
    >
      No company is on record yet.
    </Lifts>
  );
}
