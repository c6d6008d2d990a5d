import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { type ApolloClient, CombinedGraphQLErrors, gql } from "@apollo/client";
import { createClient } from "graphql-ws";
import type { Observable } from "rxjs";
import { connectLive, follow, now } from "../apollo/changes";

const binary = "../../interlock";
const timeout = 60_000;

/** Makes a store with a key, whose servers the test may stop. */
function newStore(t: TestContext) {
  const folder = mkdtempSync(join(tmpdir(), "interlock-"));
  const store = ["--store", join(folder, "graph.db")];
  const run = (...args: string[]) => execFileSync(binary, [...args, ...store], { encoding: "utf8", stdio: "pipe" });
  const stops: (() => Promise<unknown>)[] = [];
  t.after(async () => {
    await Promise.all(stops.map((stop) => stop()));
    rmSync(folder, { recursive: true });
  });
  async function serve(address = "127.0.0.1:0") {
    const server = spawn(binary, ["serve", "--listen", address, ...store], { stdio: ["ignore", "pipe", "inherit"] });
    const exited = once(server, "exit");
    const stop = (signal: NodeJS.Signals = "SIGKILL") => (server.kill(signal), exited);
    stops.push(stop);
    address = String(await once(server.stdout, "data")).trim().split("://")[1];
    return { address, url: `ws://${address}/graphql`, stop };
  }
  return { run, serve, key: run("keys", "create", "partner", "--scopes", "read,write").match(/ilk_\w+/)![0] };
}

function readerOf<T>(t: TestContext, values: Observable<T>) {
  return new ReadableStream<T>({
    start(stream) {
      const subscription = values.subscribe({ next: (value) => stream.enqueue(value), error: (error) => stream.error(error) });
      t.after(() => subscription.unsubscribe());
    },
  }).getReader();
}

function addCompany(client: ApolloClient, key: string) {
  const mutation = gql`mutation ($key: String!) { upsertCompanies(inputs: [{ key: $key, name: $key }]) { key } }`;
  return client.mutate({ mutation, variables: { key } });
}

test("Apollo Client gets each change once across a stop and a crash, until its key is revoked", { timeout }, async (t) => {
  const { run, serve, key } = newStore(t);
  let server = await serve();
  const reader = connectLive(server.url, key);
  const writer = connectLive((await serve()).url, key);
  const changes = readerOf(t, follow(reader, { types: ["Company"] }, await now(reader)));
  const next = async () => (await changes.read()).value?.node.key;

  await addCompany(reader, "first");
  assert.equal(await next(), "first");
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    await server.stop(signal);
    await addCompany(writer, `during ${signal}`);
    server = await serve(server.address);
    await addCompany(writer, `after ${signal}`);
    assert.deepEqual([await next(), await next()], [`during ${signal}`, `after ${signal}`]);
  }

  run("keys", "revoke", "partner");
  await assert.rejects(next(), (error) => CombinedGraphQLErrors.is(error) && error.errors[0].extensions?.code === "UNAUTHENTICATED");
  await assert.rejects(readerOf(t, follow(reader, {}, "")).read(), /unknown or revoked/);
});

test("graphql-ws hears its cursor when the server stops, and comes back by itself", { timeout }, async (t) => {
  const { serve, key } = newStore(t);
  const server = await serve();
  const apollo = connectLive(server.url, key);
  const socket = createClient({ url: server.url, connectionParams: { headers: { authorization: `Bearer ${key}` } } });
  t.after(() => socket.dispose());
  const variables = { after: await now(apollo) };
  const query = "subscription ($after: String) { changes(after: $after) { node { key } } }";
  const results = socket.iterate({ query, variables });

  await addCompany(apollo, "before");
  assert.deepEqual((await results.next()).value.data, { changes: { node: { key: "before" } } });
  await server.stop("SIGTERM");
  variables.after = (await results.next()).value.errors[0].extensions.cursor;
  await serve(server.address);
  await addCompany(apollo, "after");
  assert.deepEqual((await results.next()).value.data, { changes: { node: { key: "after" } } });
  await results.return?.();
});
