import { Link } from "react-router";
import { useApi } from "../api/hooks";
import { address } from "../api/nodes";
import { StatusDocument, type StatusQuery } from "../generated/graphql";
import { joined, plural } from "../ui/format";
import { Heading } from "../ui/Heading";
import { Panel } from "../ui/Panel";
import { Loaded } from "../ui/States";
import { LatestStories } from "./Directories";
import { Model } from "./Model";

const refreshEvery = 5000;
const question = "companies with over 1,000 employees";
const starts = [
  ["/path", "How are these two connected?", "The shortest chain between any two names."],
  ["/introductions", "Who can introduce us?", "Former colleagues who can open a door."],
  ["/whitespace", "Who should we call next?", "Companies like the accounts you have."],
  ["/interlocks", "Which boards overlap?", "Companies that share directors."],
  ["/sources", "Who says so?", "The datasets behind the facts, and their imports."],
  [address("/search", { q: question }), "Ask in plain English", `“${question}”`],
] as const;

const isEmpty = ({ status }: StatusQuery) => status.companies + status.people + status.ministers + status.stories === 0;

export function OverviewPage() {
  const result = useApi(StatusDocument, {}, { refetchInterval: refreshEvery });
  return (
    <Loaded result={result}>
      {({ status }) => (
        <>
          {isEmpty({ status }) ? (
            <Heading
              kicker="Overview"
              title="This store is empty"
              lede="Import your companies, people and stories, and this page fills by itself."
            />
          ) : (
            <Heading
              kicker="Overview"
              title="See who is tied to whom"
              lede="Companies, the people who run them, ministers, and the stories that name them together."
            />
          )}
          <div className="columns">
            <div>
              {isEmpty({ status }) && <HowToImport />}
              <Panel title="The graph now" graphiql={result.graphiql}>
                <Model status={status} />
                <small>
                  {joined([
                    `On the ${status.store} store`,
                    status.pendingJobs
                      ? `${plural(status.pendingJobs, "background task")} to go`
                      : "links and likenesses are up to date",
                    status.failedJobs ? `${plural(status.failedJobs, "background task")} failed` : "",
                  ])}
                </small>
              </Panel>
              {!isEmpty({ status }) && (
                <ul className="starts">
                  {starts.map(([to, title, note]) => (
                    <li key={to}>
                      <Link to={to}>{title}</Link>
                      <small>{note}</small>
                    </li>
                  ))}
                </ul>
              )}
            </div>
            <aside>
              <LatestStories key={status.stories} first={7} />
            </aside>
          </div>
        </>
      )}
    </Loaded>
  );
}

function HowToImport() {
  return (
    <Panel title="Import your data">
      <p>
        Put tables such as <code>companies.csv</code>, <code>people.csv</code>, <code>employments.csv</code> and{" "}
        <code>stories.csv</code> in a folder, then run this with the server’s <code>--store</code>:
      </p>
      <pre>interlock import my-folder</pre>
      <p>To see the columns, or to try a fictional graph first:</p>
      <pre>{"interlock generate sample --people 2000\ninterlock import sample"}</pre>
    </Panel>
  );
}
