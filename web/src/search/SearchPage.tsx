import { useEffect } from "react";
import { asList, useApi } from "../api/hooks";
import { describe } from "../api/describe";
import { typeOf } from "../api/nodes";
import { AskDocument, SearchDocument, type SearchQuery } from "../generated/graphql";
import { Heading } from "../ui/Heading";
import { ListPanel } from "../ui/ListPanel";
import { Empty, Loaded } from "../ui/States";
import { nodeColumns, type Column } from "../ui/Table";
import { Answer, isQuestion } from "./Answer";
import { discreet, holdsContact } from "./privacy";
import { useSearch } from "./useSearch";

type Hit = SearchQuery["search"][number];

const mostNames = 50;
const mostNamesAboveAnswer = 8;

const columns: Column<Hit>[] = [
  ...nodeColumns("Name", (hit: Hit) => hit.node),
  { name: "Type", value: (hit) => typeOf(hit.node.id) },
  { name: "Details", value: (hit) => describe(hit.node) },
];

export function SearchPage() {
  const { text, exposed, search } = useSearch();
  useEffect(() => {
    if (exposed) search(text, { replace: true });
  }, [exposed, text]);
  if (exposed) return null;
  return text ? <Results key={text} text={text} /> : <Empty>Type a name or a question into the search box.</Empty>;
}

function Results({ text }: { text: string }) {
  const hits = useApi(SearchDocument, { text, first: mostNames });
  const answer = useApi(AskDocument, { question: text });
  const ask = answer.data?.ask;
  const understood = ask && isQuestion(ask);
  const most = understood ? mostNamesAboveAnswer : mostNames;
  const names = asList(hits, (data) => data.search.slice(0, most));
  return (
    <>
      <Heading kicker="Search" title={holdsContact(text) ? "Search" : text} shown={text} />
      {(!understood || Boolean(names.total)) && (
        <ListPanel
          title="Names"
          list={discreet(names)}
          columns={columns}
          controls={
            names.total === most && <small>These are the {most} best matches. A fuller name may find others.</small>
          }
          empty="No name matches, and nothing here reads as a question. Try “companies with over 500 employees”."
        />
      )}
      <Loaded result={answer}>{() => understood && <Answer ask={ask} />}</Loaded>
    </>
  );
}
