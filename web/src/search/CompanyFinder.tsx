import { useState } from "react";
import { usePages } from "../api/hooks";
import {
  CompaniesDocument,
  type CompanyFilter,
  type CompanyOrder,
  type CompanyRowFragment,
} from "../generated/graphql";
import { Choice } from "../ui/Choice";
import { count, joined, money } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { Problem } from "../ui/States";
import { nodeColumns, type Column } from "../ui/Table";
import { useAddress } from "../ui/useAddress";
import { Facet } from "./Facet";
import { conditions, parseFilter, traitFields } from "./filter";
import { FilterForm } from "./FilterForm";

const mostIndustries = 2;

function Industries({ industries }: CompanyRowFragment) {
  const names = industries.map((industry) => industry.name);
  const rest = names.slice(mostIndustries);
  return (
    names.length > 0 && (
      <>
        {joined(names.slice(0, mostIndustries))} {rest.length > 0 && <small title={joined(rest)}>+{rest.length}</small>}
      </>
    )
  );
}

const columns: Column<CompanyRowFragment>[] = [
  ...nodeColumns("Company", (row: CompanyRowFragment) => row),
  { name: "Industry", value: (row) => joined(row.industries.map((industry) => industry.name)), cell: Industries },
  { name: "Place", value: (row) => joined([row.city, row.country], ", ") },
  { name: "Staff", value: (row) => row.headcount, cell: (row) => count(row.headcount), numeric: true },
  { name: "Revenue", value: (row) => row.revenue, cell: (row) => money(row.revenue), numeric: true },
  { name: "Founded", value: (row) => row.founded, numeric: true },
];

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
  const given = param("filter") ? parseFilter(param("filter")) : (asked ?? {});
  const filter = given ?? {};
  const orders: Record<string, CompanyOrder> = askedOrder ? { "As asked": askedOrder, ...usualOrders } : usualOrders;
  const order = param("order") || (askedOrder ? "As asked" : filter.name ? "" : "Staff");
  const list = usePages(CompaniesDocument, { filter, orderBy: orders[order], first: 25 }, (data) => data.companies);
  const [refining, setRefining] = useState(false);
  const refine = (part: CompanyFilter) => change({ filter: JSON.stringify({ ...filter, ...part }) });
  return (
    <>
      {!given && <Problem error={new Error("The filter in this address is damaged, so all companies are shown.")} />}
      <div className="chips" role="group" aria-label="Filters">
        {asked && <span>{param("filter") ? "Changed to" : "Understood as"}</span>}
        {conditions(filter).map(({ label, value, removal }) => (
          <button key={label + value} aria-label={`Remove ${label}: ${value}`} onClick={() => refine(removal)}>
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
          <FilterForm key={JSON.stringify(filter)} filter={filter} onChange={refine} />
          {traitFields.map((field) => (
            <Facet key={field[0]} of={field} filter={filter} onChange={refine} />
          ))}
        </aside>
        <ListPanel
          title="Companies"
          list={list}
          columns={columns}
          empty={
            conditions(filter).length > 0
              ? "No company passes every filter. Remove one to see more."
              : "No company is on record yet."
          }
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
