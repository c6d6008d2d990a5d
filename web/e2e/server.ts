import { expect } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { neo4jLogin } from "./stores";

const binary = resolve(process.env.INTERLOCK_BIN ?? "../interlock");
const env = { ...process.env, ...neo4jLogin };

export const interlock = (...args: string[]) => execFileSync(binary, args, { encoding: "utf8", env }).trim();

/** Lends `use` the address of a running server. */
export async function serving(args: string[], use: (url: string) => Promise<void>) {
  const server = spawn(binary, ["serve", "--listen", "127.0.0.1:0", ...args], {
    stdio: ["ignore", "pipe", "pipe"],
    env,
  });
  const closed = once(server, "close");
  let log = "";
  server.stderr.on("data", (chunk) => (log += chunk));
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    if (!line) throw new Error(`interlock did not start: ${log}`);
    await use(line.slice(line.indexOf("http://")));
  } finally {
    server.kill();
    await closed;
  }
}

/** Sends an operation as another client would, and gives its data. */
export async function mutate(url: string, query: string, variables = {}, key?: string) {
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(`${url}/graphql`, {
    method: "POST",
    headers,
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(JSON.stringify(errors));
  return data;
}

/** Writes, and waits until stories are linked and duplicates listed. */
export async function seed(url: string, fields: string) {
  await mutate(url, `mutation { ${fields} }`);
  const pending = async () => (await mutate(url, "{ status { pendingJobs } }")).status.pendingJobs;
  // A Neo4j that has just started is slow to plan its first statements.
  await expect.poll(pending, { timeout: 45_000 }).toBe(0);
}
