import { GraphiQL } from "graphiql";
import "graphiql/style.css";
import { createRoot } from "react-dom/client";
import { post } from "./api/transport";

const examples = import.meta.glob<string>("../examples/*.graphql", { query: "?raw", import: "default", eager: true });
const linked = new URLSearchParams(location.hash.slice(1));
const query = linked.get("query");
const variables = linked.get("variables") ?? undefined;
const tabs = query ? [{ query, variables }] : Object.values(examples).map((example) => ({ query: example }));

// Variables may hold ad IDs, so nothing typed here is stored.
const noStorage = { length: 0, getItem: () => null, setItem() {}, removeItem() {}, clear() {} };

createRoot(document.getElementById("root")!).render(
  <GraphiQL
    fetcher={async (body, options) => (await post(body, { headers: options?.headers })).json()}
    defaultTabs={tabs}
    variables={variables}
    storage={noStorage}
  >
    <GraphiQL.Logo>
      <a className="graphiql-logo-link" href="/">
        Interlock
      </a>
    </GraphiQL.Logo>
  </GraphiQL>,
);
