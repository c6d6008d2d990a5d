import type { List } from "../api/hooks";
import type { LikenessFragment } from "../generated/graphql";
import { Graph } from "../graph/Graph";
import { likenessLinks } from "../graph/links";
import { percent } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { nodeColumns, nodesColumn, type Column } from "../ui/Table";

const mostDrawn = 8;

/** Similar companies, drawn with the traits that tie them. `ofMany` also says which account each is most like. */
export function Likenesses({ title, list, ofMany }: { title: string; list: List<LikenessFragment>; ofMany?: boolean }) {
  const columns: Column<LikenessFragment>[] = [
    ...nodeColumns("Company", (row: LikenessFragment) => row.company),
    ...(ofMany ? nodeColumns("Most like", (row: LikenessFragment) => row.similarTo) : []),
    nodesColumn("In common", (row: LikenessFragment) => row.sharedTraits.slice(0, 5)),
    { name: "Likeness", value: (row) => row.score, cell: (row) => percent(row.score), numeric: true },
  ];
  function figure(rows: LikenessFragment[]) {
    const drawn = rows.slice(0, mostDrawn);
    return <Graph focus={drawn.map((row) => row.similarTo)} links={drawn.flatMap(likenessLinks)} />;
  }
  return (
    <ListPanel
      title={title}
      list={list}
      columns={columns}
      figure={figure}
      empty="Too little is known to compare. Add industries, products or technologies."
    />
  );
}
