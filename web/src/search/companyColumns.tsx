import type { CompanyRowFragment } from "../generated/graphql";
import { count, exactMoney, joined, money } from "../ui/format";
import { fileColumns, nodeColumns, type Column } from "../ui/Table";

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

function Revenue({ revenue }: CompanyRowFragment) {
  return revenue != null && <span title={exactMoney(revenue)}>{money(revenue)}</span>;
}

export const companyColumns: Column<CompanyRowFragment>[] = [
  ...nodeColumns("Company", (row: CompanyRowFragment) => row),
  ...fileColumns<CompanyRowFragment>({ Domain: (row) => row.domain }),
  { name: "Industry", value: (row) => joined(row.industries.map((industry) => industry.name)), cell: Industries },
  { name: "Place", value: (row) => joined([row.city, row.country], ", ") },
  { name: "Staff", value: (row) => row.headcount, cell: (row) => count(row.headcount), numeric: true },
  { name: "Revenue", value: (row) => row.revenue, cell: Revenue, numeric: true },
  { name: "Founded", value: (row) => row.founded, numeric: true },
];
