import { asList, useApi, usePages } from "../api/hooks";
import { Likenesses, tooLittleKnown } from "../entity/Likenesses";
import {
  LookalikesDocument,
  StoriesDocument,
  type AskQuery,
  type CompanyOrder,
  type PersonFilter,
  type StoryFilter,
} from "../generated/graphql";
import { Headlines } from "../story/Headlines";
import { joined } from "../ui/format";
import { CompanyFinder, Ignored } from "./CompanyFinder";
import { companyInWords, conditions, personInWords, storyInWords, useWords, type Namer } from "./conditions";
import { PeopleList } from "./PeopleList";

type Ask = NonNullable<AskQuery["ask"]>;

const first = 25;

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
  if (ask.subject === "PEOPLE") return <People filter={ask.personFilter as PersonFilter} ignored={ask.ignored} />;
  if (ask.subject === "STORIES") return <Stories filter={ask.storyFilter as StoryFilter} ignored={ask.ignored} />;
  return <Lookalikes ask={ask} />;
}

function Understood({ as, ignored }: { as: (name: Namer) => string; ignored: string[] }) {
  return (
    <div className="chips">
      <span>Understood as · {useWords(as)}</span>
      <Ignored parts={ignored} />
    </div>
  );
}

function People({ filter, ignored }: { filter: PersonFilter; ignored: string[] }) {
  return (
    <>
      <Understood as={(name) => personInWords(filter, name)} ignored={ignored} />
      <PeopleList filter={filter} empty="No one on record fits all of that. Try a shorter question." />
    </>
  );
}

function Stories({ filter, ignored }: { filter: StoryFilter; ignored: string[] }) {
  const list = usePages(StoriesDocument, { filter, first }, (data) => data.stories);
  return (
    <>
      <Understood as={(name) => storyInWords(filter, name)} ignored={ignored} />
      <Headlines title="Stories" list={list} empty="No story on record fits all of that. Try a shorter question." />
    </>
  );
}

function Lookalikes({ ask: { similarTo, filter, ignored } }: { ask: Ask }) {
  const to = similarTo.map(({ key }) => key);
  const list = asList(useApi(LookalikesDocument, { to, filter, first }), (data) => data.similarCompanies);
  const unlimited = useApi(LookalikesDocument, { to, first: 1 }, { enabled: list.total === 0 }).data?.similarCompanies;
  const inWords = (name: Namer) =>
    `Like ${joined(
      to.map((key) => name(`Company:${key}`)),
      " or ",
    )}: ${companyInWords(filter, name)}`;
  return (
    <>
      <Understood as={inWords} ignored={ignored} />
      <Likenesses
        title="Most alike"
        list={list}
        ofMany={to.length > 1}
        controls={list.total === first && <small>These are the {first} most alike.</small>}
        empty={unlimited?.length ? "Some are alike, but none fits the rest of the question." : tooLittleKnown}
      />
    </>
  );
}
