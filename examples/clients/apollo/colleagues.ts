// Pages through a person's colleagues with Apollo Client, using automatic persisted queries.
import { createHash } from "node:crypto";
import { ApolloClient, gql, HttpLink, InMemoryCache, type TypedDocumentNode } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";

type Colleague = { id: string; name: string };
type Page = { nodes: Colleague[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };

const COLLEAGUES: TypedDocumentNode<{ person: { colleagues: Page } | null }, { key: string; after: string | null }> = gql`
  query Colleagues($key: String!, $after: String) {
    person(key: $key) {
      id
      colleagues(first: 5, after: $after) {
        nodes { id name }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`;

/** The options are those of HttpLink: `uri`, and `headers` for an API key. */
export function connect(options: HttpLink.Options) {
  const persisted = new PersistedQueryLink({
    sha256: (query) => createHash("sha256").update(query).digest("hex"),
    useGETForHashedQueries: true,
  });
  return new ApolloClient({ link: persisted.concat(new HttpLink(options)), cache: new InMemoryCache() });
}

export async function colleaguesOf(client: ApolloClient, key: string) {
  const colleagues: Colleague[] = [];
  let page: Page | undefined;
  do {
    const after = page?.pageInfo.endCursor ?? null;
    const { data } = await client.query({ query: COLLEAGUES, variables: { key, after } });
    page = data?.person?.colleagues;
    colleagues.push(...(page?.nodes ?? []));
  } while (page?.pageInfo.hasNextPage);
  return colleagues;
}
