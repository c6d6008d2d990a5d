// Follows the changes with Apollo Client and graphql-ws, and resumes from its last cursor whenever the connection is lost.
import { ApolloClient, CombinedGraphQLErrors, gql, InMemoryCache, type TypedDocumentNode } from "@apollo/client";
import { GraphQLWsLink } from "@apollo/client/link/subscriptions";
import { createClient } from "graphql-ws";
import { defer, map, retry, throwError, timer } from "rxjs";
import WebSocket from "ws";

// Apollo's link needs this global, which browsers have, and Node.js from 22 on.
Object.assign(globalThis, { WebSocket: globalThis.WebSocket ?? WebSocket });

type Edge = { cursor: string; node: { kind: string; type: string; key: string | null } };
type Filter = { kinds?: string[]; types?: string[]; about?: string[] };

const NOW: TypedDocumentNode<{ status: { changeCursor: string } }> = gql`
  query Now { status { changeCursor } }
`;

const CHANGES: TypedDocumentNode<{ changes: Edge }, { filter: Filter; after: string }> = gql`
  subscription Changes($filter: ChangeFilter, $after: String) {
    changes(filter: $filter, after: $after) {
      cursor
      node { kind type key }
    }
  }
`;

/** Queries and mutations go over the same socket. `url` is like ws://127.0.0.1:8080/graphql. */
export function connectLive(url: string, key?: string) {
  const socket = createClient({
    url,
    connectionParams: key ? { Authorization: `Bearer ${key}` } : {},
    // Its own retries would subscribe with the first cursor again.
    retryAttempts: 0,
  });
  return new ApolloClient({ link: new GraphQLWsLink(socket), cache: new InMemoryCache() });
}

export async function now(client: ApolloClient) {
  const { data } = await client.query({ query: NOW, fetchPolicy: "no-cache" });
  return data!.status.changeCursor;
}

/** Gives each change after the cursor once. It fails if trying again cannot help, as with a revoked key or an expired cursor. */
export function follow(client: ApolloClient, filter: Filter, after: string) {
  return defer(() => client.subscribe({ query: CHANGES, variables: { filter, after }, fetchPolicy: "no-cache" })).pipe(
    map(({ data, error }) => {
      if (error) throw error;
      after = data!.changes.cursor;
      return data!.changes;
    }),
    retry({
      delay: (error, tries) => (mayPass(error) ? timer(Math.min(100 * 2 ** tries, 10_000)) : throwError(() => error)),
      resetOnSuccess: true,
    }),
  );
}

function mayPass(error: Error) {
  if (!CombinedGraphQLErrors.is(error)) return !error.message.includes("event 4403");
  const [{ message, extensions }] = error.errors;
  return ["UNAVAILABLE", "RATE_LIMITED", "TIMEOUT"].includes(String(extensions?.code)) || message.includes("stall-timeout");
}
