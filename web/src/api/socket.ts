import { createClient } from "graphql-ws";
import { apiKey } from "./transport";

const patience = 10_000;

/** A client for subscriptions, which fails when the server falls silent. */
export function openSocket(authorization?: string | null) {
  const key = apiKey.get();
  const socket = createClient({
    url: `${location.origin.replace("http", "ws")}/graphql`,
    connectionParams: { Authorization: authorization ?? (key && `Bearer ${key}`) },
    // Its own retry would skip or repeat changes, and not say so.
    retryAttempts: 0,
    connectionAckWaitTimeout: patience,
    keepAlive: patience,
  });
  let silence: number | undefined;
  socket.on("ping", (received) => received || (silence = window.setTimeout(socket.terminate, patience)));
  socket.on("message", () => clearTimeout(silence));
  socket.on("closed", () => clearTimeout(silence));
  return socket;
}
