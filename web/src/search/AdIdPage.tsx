import { asList, useApi } from "../api/hooks";
import { graphiqlAddress } from "../api/request";
import { AdIdDocument } from "../generated/graphql";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { Empty } from "../ui/States";
import { nodeColumns, nodesColumn } from "../ui/Table";
import { wholeAdId } from "./adIds";
import { useSearch } from "./useSearch";

const invalid =
  "This is not one valid ad ID, so nothing was looked up. An ID has 32 characters, each a digit or a letter from a to f.";

export function AdIdPage() {
  const { text } = useSearch();
  const maid = wholeAdId(text);
  return (
    <>
      <Heading
        kicker="Mobile ad ID"
        title="Who is behind this ID?"
        lede="The ID stays out of this page’s address, and the server records that a lookup was made."
      >
        {maid && <code>{maid}</code>}
      </Heading>
      {maid ? <Holders maid={maid} /> : <Empty>{text ? invalid : "Paste an ad ID into the search box."}</Empty>}
    </>
  );
}

function Holders({ maid }: { maid: string }) {
  const result = useApi(AdIdDocument, { maid });
  const list = {
    ...asList(result, (data) => data.resolveMaid?.people),
    graphiql: graphiqlAddress(AdIdDocument, { maid: "" }),
  };
  if (result.data?.denied.length) return <Empty>Looking up an ad ID needs a key with the identity scope.</Empty>;
  type Holder = NonNullable<typeof list.data>[number];
  return (
    <ListPanel
      title="People"
      list={list}
      empty="No one is known by this ID."
      columns={[
        ...nodeColumns("Person", (row: Holder) => row),
        nodesColumn("Works at", (row: Holder) => row.employers.nodes),
      ]}
    />
  );
}
