// Asks who can introduce one company to another, with types that graphql-codegen derives from the query.
import { graphql } from "./generated";
import type { TypedDocumentString } from "./generated/graphql";

const INTRODUCTIONS = graphql(`
  query Introductions($from: String!, $to: String!) {
    introductions(from: $from, to: $to) {
      nodes {
        kind
        introducer { name }
        contact { name }
      }
    }
  }
`);

async function execute<Data, Variables>(url: string, query: TypedDocumentString<Data, Variables>, variables: Variables) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = (await response.json()) as { data: Data; errors?: { message: string }[] };
  if (errors) throw new Error(errors.map((error) => error.message).join("; "));
  return data;
}

export async function introductions(url: string, from: string, to: string) {
  const data = await execute(url, INTRODUCTIONS, { from, to });
  return data.introductions?.nodes ?? [];
}
