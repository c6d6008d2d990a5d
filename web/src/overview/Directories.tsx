import { usePages } from "../api/hooks";
import { AddNode } from "../edit/buttons";
import { MinistersDocument, StoriesDocument, type MinisterRowFragment } from "../generated/graphql";
import { CompanyFinder } from "../search/CompanyFinder";
import { PeopleFinder } from "../search/PeopleFinder";
import { Headlines } from "../story/Headlines";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { nodeColumns, type Column } from "../ui/Table";

const first = 30;
const ministerColumns: Column<MinisterRowFragment>[] = [
  ...nodeColumns("Name", (row: MinisterRowFragment) => row),
  { name: "Portfolio", value: (row) => row.portfolio },
  { name: "Party", value: (row) => row.party },
];

export function CompaniesPage() {
  return (
    <>
      <Heading title="Companies">
        <AddNode type="Company" />
      </Heading>
      <CompanyFinder />
    </>
  );
}

export function PeoplePage() {
  return (
    <>
      <Heading title="People">
        <AddNode type="Person" />
      </Heading>
      <PeopleFinder />
    </>
  );
}

export function MinistersPage() {
  const list = usePages(MinistersDocument, { first }, (data) => data.ministers);
  return (
    <>
      <Heading title="Ministers">
        <AddNode type="Minister" />
      </Heading>
      <ListPanel title="All ministers" list={list} columns={ministerColumns} empty="No minister is on record yet." />
    </>
  );
}

export function StoriesPage() {
  return (
    <>
      <Heading title="Stories">
        <AddNode type="Story" />
      </Heading>
      <LatestStories first={first} />
    </>
  );
}

export function LatestStories({ first }: { first: number }) {
  return (
    <Headlines
      title="Latest stories"
      list={usePages(StoriesDocument, { first }, (data) => data.stories)}
      empty="No story is on record yet."
    />
  );
}
