import { useState } from "react";
import { useCaller } from "../api/caller";
import { describe } from "../api/describe";
import { usePages } from "../api/hooks";
import { keyOf, nameOf, type Named } from "../api/nodes";
import { request } from "../api/request";
import { AddLink, EditInvestment } from "../edit/buttons";
import { ConfirmRemoval } from "../edit/Confirm";
import { useCanWrite } from "../edit/hooks";
import {
  CompetitorsDocument,
  FundingReceivedDocument,
  InvestmentsMadeDocument,
  SetCompetitionDocument,
  type DescribedFragment,
  type FundingFragment,
} from "../generated/graphql";
import { LinkSources } from "../sources/LinkSources";
import { money } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { nodeColumns, toolsColumn, type Column } from "../ui/Table";

const first = 10;

const dealColumns = (other: Column<FundingFragment>[]): Column<FundingFragment>[] => [
  ...other,
  { name: "Date", value: (deal) => deal.date },
  { name: "Amount", value: (deal) => deal.amount, cell: (deal) => money(deal.amount), numeric: true },
  toolsColumn((deal) => (
    <>
      <LinkSources kind="investment" link={deal} whose={`of ${deal.investor.name} in ${deal.company.name}`} />
      <EditInvestment deal={deal} />
    </>
  )),
];

/** A company's competitors, its funding and its investments. */
export function Deals({ company }: { company: Named }) {
  const key = keyOf(company.id);
  const rivals = usePages(CompetitorsDocument, { key, first }, (data) => data.company?.competitors);
  const received = usePages(FundingReceivedDocument, { key, first }, (data) => data.company?.funding);
  const made = usePages(InvestmentsMadeDocument, { key, first }, (data) => data.company?.investments);
  return (
    <>
      <ListPanel<DescribedFragment>
        title="Competitors"
        list={rivals}
        columns={[
          ...nodeColumns("Company", (rival: DescribedFragment) => rival),
          { name: "Details", value: (rival) => describe(rival, rivals.data) },
          toolsColumn((rival) => <RemoveRival company={company} rival={rival} />),
        ]}
        empty="No competitor is on record."
        actions={<AddLink type="Competitor" label="Add a competitor" at={company} as="company" />}
      />
      <ListPanel
        title="Funding received"
        list={received}
        columns={dealColumns(nodeColumns("Investor", (deal) => deal.investor))}
        empty="No funding is on record."
        actions={<AddLink type="Investment" label="Add funding" at={company} as="company" />}
      />
      <ListPanel
        title="Investments made"
        list={made}
        columns={dealColumns(nodeColumns("Company", (deal) => deal.company))}
        empty="No investment is on record."
        actions={<AddLink type="Investment" label="Add an investment" at={company} as="investor" />}
      />
    </>
  );
}

function RemoveRival({ company, rival }: { company: Named; rival: Named }) {
  // The row may hold another rival by the time of the answer.
  const [asked, ask] = useState<Named>();
  const dataset = useCaller().data?.dataset;
  const close = () => ask(undefined);
  const remove = ({ id }: Named) =>
    request(SetCompetitionDocument, { company: keyOf(company.id), competitor: keyOf(id), compete: false }).then(close);
  return (
    <>
      {useCanWrite() && <button onClick={() => ask(rival)}>Remove</button>}
      {asked && (
        <ConfirmRemoval question="Remove this competitor?" yes="Remove" remove={() => remove(asked)} onNo={close}>
          {nameOf(company)} and {nameOf(asked)} will no longer count as competitors, on either’s page.
          {dataset && ` Your key withdraws only what ${dataset} says: if another dataset has it too, it stays.`}
        </ConfirmRemoval>
      )}
    </>
  );
}
