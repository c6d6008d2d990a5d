import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { CombinedGraphQLErrors, gql } from "@apollo/client";
import { auditServer } from "graphql-http";
import { colleaguesOf, connect } from "../apollo/colleagues";
import { introductions } from "../codegen/introductions";

const url = process.env.INTERLOCK_URL!;

test("Apollo Client sends a query's text once, and pages by its hash", async () => {
  const sent: string[] = [];
  const client = connect({
    uri: url,
    fetch: (target, request) => {
      sent.push(/query(\s|%20|\+)Colleagues/.test(`${target} ${request?.body}`) ? "text" : `hash by ${request?.method}`);
      return fetch(target, request);
    },
  });
  const colleagues = await colleaguesOf(client, "pat");

  assert.ok(colleagues.some(({ name }) => name === "Sam Okonvale"));
  assert.equal(new Set(colleagues.map(({ id }) => id)).size, colleagues.length);
  const laterPages = Math.ceil(colleagues.length / 5) - 1;
  assert.ok(laterPages > 0);
  assert.deepEqual(sent, ["hash by GET", "text", ...Array(laterPages).fill("hash by GET")]);
});

test("Apollo Client sees an error's code", async () => {
  await assert.rejects(
    connect({ uri: url }).query({ query: gql`{ people(first: 501) { totalCount } }` }),
    (error) => CombinedGraphQLErrors.is(error) && error.errors[0].extensions?.code === "LIMIT_EXCEEDED",
  );
});

test("graphql-codegen's types describe the answer", async () => {
  const found = await introductions(url, "northwind", "harbourlight");
  const best = found.find(({ introducer, contact }) => introducer.name === "Pat Marlowick" && contact.name === "Sam Okonvale");
  assert.ok(best);
  assert.equal(best.kind satisfies "WORKED_TOGETHER" | "ALUMNUS", "WORKED_TOGETHER");
  // @ts-expect-error The query does not select it.
  assert.equal(best.daysTogether, undefined);
});

test("Python's gql adds a story and reads its mentions", () => {
  const story = ["example", "Pat Marlowick of Northwind Logistics opened a depot."];
  const printed = execFileSync(process.env.PYTHON!, ["python/link_story.py", url, ...story], { encoding: "utf8", timeout: 120_000 });
  assert.equal(printed, "Company:northwind\nPerson:pat\n");
});

test("graphql-http's audit finds every MUST and SHOULD met", async (t) => {
  const results = await auditServer({ url });
  for (const level of ["MUST", "SHOULD", "MAY"]) {
    const audits = results.filter(({ name }) => name.startsWith(level));
    const unmet = audits.flatMap((audit) => (audit.status === "ok" ? [] : `${audit.name}: ${audit.reason}`));
    t.diagnostic([`${level}: ${audits.length - unmet.length} of ${audits.length}`, ...unmet].join("; "));
    assert.ok(audits.length > 0);
    if (level !== "MAY") assert.deepEqual(unmet, []);
  }
});
