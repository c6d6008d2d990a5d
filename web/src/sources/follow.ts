import { request } from "../api/request";
import { openSocket } from "../api/socket";
import { ChangeCursorDocument, LiveChangesDocument, type LiveChangesSubscription } from "../generated/graphql";

export type Connection = "connecting" | "live" | "lost" | "refused";

interface Listener {
  connection(state: Connection): void;
  /** With `erased`, what has been read so far may name someone who is gone. */
  changed(erased: boolean): void;
}

const refusedKey = 4403;
const firstPause = 500;
const longestPause = 10_000;

/** The code that the socket was closed with, or that the server's error has. */
function codeOf(failure: unknown): unknown {
  if (Array.isArray(failure)) return failure[0]?.extensions?.code;
  return failure instanceof Object && "code" in failure ? failure.code : undefined;
}

/** Tells of every change until the function that it gives is called. A lost connection resumes where it broke off. */
export function follow(listener: Listener) {
  const stop = new AbortController();
  let cursor: string | undefined;
  let hasGap = false;
  let pause = firstPause;
  let timer: number | undefined;
  let socket: ReturnType<typeof openSocket> | undefined;

  async function listen() {
    if (!cursor) {
      cursor = (await request(ChangeCursorDocument, {}, stop.signal)).status.changeCursor;
      // What was read before there was a cursor may lack changes from before it.
      listener.changed(hasGap);
    }
    stop.signal.throwIfAborted();
    socket = openSocket();
    socket.on("connected", () => listener.connection("live"));
    socket.on("pong", () => (pause = firstPause));
    const payload = { query: LiveChangesDocument.toString(), variables: { after: cursor } };
    for await (const { data, errors } of socket.iterate<LiveChangesSubscription>(payload)) {
      if (!data) throw errors;
      const { kind, type } = data.changes.node;
      [cursor, pause] = [data.changes.cursor, firstPause];
      listener.changed(kind === "ERASED" && type === "Person");
    }
  }

  function ended(failure?: unknown) {
    if (stop.signal.aborted) return;
    const code = codeOf(failure);
    if (code === refusedKey || code === "UNAUTHENTICATED" || code === "FORBIDDEN")
      return listener.connection("refused");
    if (code === "CURSOR_EXPIRED") [cursor, hasGap] = [undefined, true];
    listener.connection("lost");
    timer = window.setTimeout(connect, pause);
    pause = Math.min(2 * pause, longestPause);
  }

  const connect = () => void listen().then(ended, ended);
  listener.connection("connecting");
  connect();
  return () => {
    stop.abort();
    clearTimeout(timer);
    socket?.terminate();
  };
}
