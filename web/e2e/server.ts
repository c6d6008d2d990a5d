import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const binary = resolve(process.env.INTERLOCK_BIN ?? "../interlock");

export const interlock = (...args: string[]) => execFileSync(binary, args, { encoding: "utf8" }).trim();

/** Lends `use` the address of a running server. */
export async function serving(args: string[], use: (url: string) => Promise<void>) {
  const server = spawn(binary, ["serve", "--listen", "127.0.0.1:0", ...args], { stdio: ["ignore", "pipe", "pipe"] });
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

export async function mutate(url: string, query: string, variables = {}, key?: string) {
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(`${url}/graphql`, {
    method: "POST",
    headers,
    body: JSON.stringify({ query, variables }),
  });
  const { errors } = await response.json();
  if (errors) throw new Error(JSON.stringify(errors));
}
