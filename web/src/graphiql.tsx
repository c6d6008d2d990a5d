import { GraphiQL } from "graphiql";
import "graphiql/style.css";
import { type ExecutionResult, getOperationAST } from "graphql";
import { createClient, type SubscribePayload } from "graphql-ws";
import { createRoot } from "react-dom/client";
import { apiKey, post } from "./api/transport";

const examples = import.meta.glob<string>("../examples/*.graphql", { query: "?raw", import: "default", eager: true });
const linked = new URLSearchParams(location.hash.slice(1));
const query = linked.get("query");
const variables = linked.get("variables") ?? undefined;
const tabs = query ? [{ query, variables }] : Object.values(examples).map((example) => ({ query: example }));

// Variables may hold ad IDs, so nothing typed here is stored.
const noStorage = { length: 0, getItem: () => null, setItem() {}, removeItem() {}, clear() {} };

function subscribe(body: SubscribePayload, given?: Record<string, string>) {
  const key = apiKey.get();
  const Authorization = new Headers(given).get("Authorization") ?? (key && `Bearer ${key}`);
  const url = `${location.origin.replace("http", "ws")}/graphql`;
  // A retry would skip the changes that were made meanwhile, and not say so.
  const socket = createClient({ url, connectionParams: { Authorization }, retryAttempts: 0 });
  return socket.iterate(body) as AsyncIterable<ExecutionResult>;
}

createRoot(document.getElementById("root")!).render(
  <GraphiQL
    fetcher={(body, { headers, documentAST } = {}) =>
      documentAST && getOperationAST(documentAST, body.operationName)?.operation === "subscription"
        ? subscribe(body, headers)
        : post(body, { headers }).then((response) => response.json())
    }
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
