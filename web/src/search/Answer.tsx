import { asList, useApi, usePages } from "../api/hooks";
import {
  LookalikesDocument,
  StoriesDocument,
  type AskQuery,
  type CompanyOrder,
  type LookalikesQuery,
  type PersonFilter,
  type StoryFilter,
} from "../generated/graphql";
import { Headlines } from "../story/Headlines";
import { ListPanel } from "../ui/ListPanel";
import { nodeColumns } from "../ui/Table";
import { CompanyFinder, Ignored } from "./CompanyFinder";
import { conditions, personInWords, useWords } from "./conditions";
import { PeopleList } from "./PeopleList";

type Ask = NonNullable<AskQuery["ask"]>;
type Lookalike = NonNullable<LookalikesQuery["similarCompanies"]>[number];

const first = 25;
const lookalikeColumns = nodeColumns("Company", (row: Lookalike) => row.company);

/** False where nothing was understood, and for a mere name, which the list of names answers. */
export function isQuestion(ask: Ask) {
  const says = (filter: unknown, name = "") => Object.keys(filter ?? {}).some((part) => part !== name);
  if (ask.subject === "PEOPLE") return says(ask.personFilter, "name");
  if (ask.subject === "STORIES") return says(ask.storyFilter);
  if (ask.subject === "SIMILAR") return ask.similarTo.length > 0;
  return Boolean(ask.orderBy) || (conditions(ask.filter).length > 0 && says(ask.filter, "keys"));
}

export function Answer({ ask }: { ask: Ask }) {
  if (ask.subject === "COMPANIES")
    return <CompanyFinder asked={ask.filter} askedOrder={ask.orderBy as CompanyOrder | null} ignored={ask.ignored} />;
  return (
    <>
      <div className="chips">
        <Ignored parts={ask.ignored} />
      </div>
      {ask.subject === "PEOPLE" && <People filter={ask.personFilter as PersonFilter} />}
      {ask.subject === "STORIES" && <Stories filter={ask.storyFilter as StoryFilter} />}
      {ask.subject === "SIMILAR" && <Lookalikes ask={ask} />}
    </>
  );
}

function People({ filter }: { filter: PersonFilter }) {
  const words = useWords((name) => personInWords(filter, name));
  return (
    <PeopleList filter={filter} controls={<small>Understood as · {words}</small>} empty="No one on record fits." />
  );
}

function Stories({ filter }: { filter: StoryFilter }) {
  const list = usePages(StoriesDocument, { filter, first }, (data) => data.stories);
  return <Headlines title="Stories" list={list} empty="No story on record fits." />;
}

function Lookalikes({ ask }: { ask: Ask }) {
  const found = useApi(LookalikesDocument, { to: ask.similarTo.map(({ key }) => key), filter: ask.filter, first });
  const list = asList(found, (data) => data.similarCompanies);
  return <ListPanel title="Most alike" list={list} columns={lookalikeColumns} empty="No company on record is alike." />;
}
