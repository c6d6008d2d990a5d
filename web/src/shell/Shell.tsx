import { QueryClient, QueryClientProvider, useQueryClient } from "@tanstack/react-query";
import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { Outlet, ScrollRestoration, useLocation } from "react-router";
import { apiKey } from "../api/transport";
import { Editor, KeptNotice, useTask } from "../edit/Editor";
import { useFocusOnArrival } from "../ui/focus";
import { Heading } from "../ui/Heading";
import { KeyDialog } from "./KeyDialog";
import { Masthead } from "./Masthead";

// The server may well be on this machine, so being offline is no reason to hold requests back.
const newClient = () =>
  new QueryClient({
    defaultOptions: {
      queries: { retry: false, staleTime: 30_000, refetchOnWindowFocus: false, networkMode: "always" },
      mutations: { networkMode: "always" },
    },
  });

export function Shell() {
  useFocusOnArrival();
  const standing = useSyncExternalStore(apiKey.subscribe, apiKey.standing);
  const { turn, refused } = standing;
  // A new key, or a refusal, drops everything that the previous key was allowed to see.
  const client = useMemo(newClient, [standing]);
  const editing = useTask();
  const [asking, setAsking] = useState(false);
  useEffect(() => setAsking(refused), [standing, refused]);
  return (
    <>
      <button className="skip" onClick={() => document.querySelector("main")?.focus()}>
        Skip to content
      </button>
      <QueryClientProvider key={`${turn} ${refused}`} client={client}>
        <Masthead onAskKey={() => setAsking(true)} />
        <main tabIndex={-1}>
          {refused ? (
            <>
              <Heading
                kicker="Key needed"
                title="This graph is private"
                lede="The server shows it only to those who hold an API key or a token."
              >
                <button className="primary" onClick={() => setAsking(true)}>
                  Enter a key
                </button>
              </Heading>
              <KeptNotice state={editing} />
            </>
          ) : (
            <Editor state={editing}>
              <Page />
            </Editor>
          )}
        </main>
      </QueryClientProvider>
      {asking && (
        <KeyDialog refused={refused} unsaved={editing[0]?.work !== undefined} onClose={() => setAsking(false)} />
      )}
      <ScrollRestoration />
    </>
  );
}

/** A page may come wholly from the cache, so the key is tried again on each. */
function Page() {
  const client = useQueryClient();
  const { key } = useLocation();
  useEffect(() => void client.refetchQueries({ queryKey: ["caller"] }, { cancelRefetch: false }), [client, key]);
  return <Outlet />;
}
