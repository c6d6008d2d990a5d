import type { ReactNode } from "react";
import type { List } from "../api/hooks";
import type { LikenessFragment as Row } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { likenessLinks } from "../graph/links";
import { count, joined, listed, money, percent } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { NodeLinks } from "../ui/NodeLink";
import { fileColumns, nodeColumns, nodesColumn, type Column } from "../ui/Table";

const mostTraits = 4;
const mostWords = 6;

const whereabouts = ({ company }: Row) => (
  <>
    <div>{company.domain}</div>
    {joined([company.city, company.country], ", ")}
  </>
);

/** What ties two companies that share no trait. */
const otherReasons = ({ sharedWords, closeInMeaning }: Row) =>
  joined(
    [
      sharedWords
        .slice(0, mostWords)
        .map((word) => `“${word}”`)
        .join(", "),
      closeInMeaning ? "Close in meaning" : null,
    ],
    " · ",
  );

function InCommon(row: Row) {
  const { sharedTraits } = row;
  if (sharedTraits.length === 0) return otherReasons(row);
  const rest = sharedTraits.slice(mostTraits);
  return (
    <>
      <NodeLinks nodes={sharedTraits.slice(0, mostTraits)} />
      {rest.length > 0 && (
        <details className="rest">
          <summary>{rest.length} more</summary>
          <NodeLinks nodes={rest} />
        </details>
      )}
    </>
  );
}

/** `ofMany` also says which account each company is most like. */
export const likenessColumns = (ofMany?: boolean): Column<Row>[] => [
  ...nodeColumns("Company", (row: Row) => row.company, whereabouts),
  ...fileColumns<Row>({
    Domain: (row) => row.company.domain,
    City: (row) => row.company.city,
    Country: (row) => row.company.country,
  }),
  { name: "Staff", value: (row) => row.company.headcount, cell: (row) => count(row.company.headcount), numeric: true },
  { name: "Revenue", value: (row) => row.company.revenue, cell: (row) => money(row.company.revenue), numeric: true },
  ...(ofMany ? nodeColumns("Most like", (row: Row) => row.similarTo) : []),
  { ...nodesColumn("In common", (row: Row) => row.sharedTraits), cell: InCommon },
  ...fileColumns<Row>({
    "Shared words": (row) => row.sharedWords.join("; "),
    "Close in meaning": (row) => (row.closeInMeaning ? "yes" : null),
  }),
  { name: "Likeness", value: (row) => row.score, cell: (row) => percent(row.score), numeric: true },
];

interface Props {
  title: string;
  list: List<Row>;
  ofMany?: boolean;
  controls?: ReactNode;
  empty?: ReactNode;
}

export const tooLittleKnown = "Too little is known to compare. Add industries, products or technologies.";

const mostNamed = 3;

function captionFor(rows: Row[]) {
  const accounts = [...new Set(rows.map((row) => row.similarTo.name))];
  return `Companies like ${listed(accounts.slice(0, mostNamed), accounts.length)}`;
}

/** Similar companies, drawn with the traits that tie them. */
export function Likenesses({ ofMany, empty = tooLittleKnown, ...panel }: Props) {
  return (
    <ListPanel
      {...panel}
      caption={ofMany ? captionFor(panel.list.data ?? []) : undefined}
      columns={likenessColumns(ofMany)}
      mostDrawn={8}
      figure={(rows) => <Graph focus={rows.map((row) => row.similarTo)} links={rows.flatMap(likenessLinks)} />}
      empty={empty}
    />
  );
}
