import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { follow, type Connection } from "./follow";

/** However fast changes come, what is shown is read again at most this often. */
const breath = 700;

/**
 * Reads what is shown again whenever the graph changes. No event is kept: the server's log stays the only list,
 * so memory does not grow, and an erasure, which rewrites the log, holds here too.
 */
export function useLive(paused: boolean) {
  const client = useQueryClient();
  const [connection, setConnection] = useState<Connection>("connecting");
  const [erasures, setErasures] = useState(0);
  const due = useRef({ changed: false, erased: false });

  useEffect(
    () =>
      follow({
        connection: setConnection,
        changed: (erased) => (due.current = { changed: true, erased: erased || due.current.erased }),
      }),
    [],
  );
  useEffect(() => {
    const timer = setInterval(() => {
      const { changed, erased } = due.current;
      if (!erased && (!changed || paused || client.isFetching())) return;
      due.current = { changed: false, erased: false };
      void (erased ? client.resetQueries() : client.invalidateQueries());
      if (erased) setErasures((n) => n + 1);
    }, breath);
    return () => clearInterval(timer);
  }, [client, paused]);
  // A request that is refused too makes the explorer ask for a key.
  useEffect(() => void (connection === "refused" && client.invalidateQueries()), [client, connection]);

  return { connection, erasures };
}
