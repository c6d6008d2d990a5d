import { GraphiQL, type GraphiQLProps } from "graphiql";
import "graphiql/style.css";
import { type ExecutionResult, getOperationAST } from "graphql";
import type { SubscribePayload } from "graphql-ws";
import { useCallback, useSyncExternalStore, type FormEvent } from "react";
import { createRoot } from "react-dom/client";
import { openSocket } from "./api/socket";
import { apiKey, post } from "./api/transport";
import "./styles/graphiql.css";

const examples = import.meta.glob<string>("../examples/*.graphql", { query: "?raw", import: "default", eager: true });
const linked = new URLSearchParams(location.hash.slice(1));
const query = linked.get("query");
const variables = linked.get("variables") ?? undefined;
const tabs = query ? [{ query, variables }] : Object.values(examples).map((example) => ({ query: example }));

// Variables may hold ad IDs, so nothing typed here is stored.
const noStorage = { length: 0, getItem: () => null, setItem() {}, removeItem() {}, clear() {} };

function subscribe(body: SubscribePayload, given?: Record<string, string>) {
  return openSocket(new Headers(given).get("Authorization")).iterate(body) as AsyncIterable<ExecutionResult>;
}

async function ask(body: SubscribePayload, headers?: Record<string, string>): Promise<ExecutionResult> {
  const { turn } = apiKey.standing();
  const result = await (await post(body, { headers })).json();
  // GraphiQL would show an earlier key's late refusal in place of the schema.
  const outdated = body.operationName === "IntrospectionQuery" && turn !== apiKey.standing().turn;
  return outdated ? ask(body, headers) : result;
}

const send: GraphiQLProps["fetcher"] = (body, { headers, documentAST } = {}) =>
  documentAST && getOperationAST(documentAST, body.operationName)?.operation === "subscription"
    ? subscribe(body, headers)
    : ask(body, headers);

/** A bar and not a reload, which would lose the queries that were typed. */
function KeyBar() {
  function use(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    apiKey.set(String(new FormData(event.currentTarget).get("key")).trim());
    document.querySelector<HTMLElement>(".graphiql-execute-button")?.focus();
  }
  return (
    <form className="key-bar" aria-label="Key needed" onSubmit={use}>
      <p role="alert">
        <b>{apiKey.get() ? "The server did not accept that key." : "This server needs a key."}</b> It is kept until you
        close this tab.
      </p>
      <label>
        API key or token
        <input name="key" type="password" autoComplete="off" autoFocus required pattern="\s*[!-~]+\s*" />
      </label>
      <button>Continue</button>
    </form>
  );
}

function Workbench() {
  const { refused, turn } = useSyncExternalStore(apiKey.subscribe, apiKey.standing);
  // With another fetcher, GraphiQL asks for the schema again.
  const fetcher = useCallback<typeof send>((...request) => send(...request), [turn]);
  return (
    <>
      {refused && <KeyBar />}
      <GraphiQL fetcher={fetcher} defaultTabs={tabs} variables={variables} storage={noStorage}>
        <GraphiQL.Logo>
          <a className="graphiql-logo-link" href="/">
            Interlock
          </a>
        </GraphiQL.Logo>
      </GraphiQL>
    </>
  );
}

createRoot(document.getElementById("root")!).render(<Workbench />);
