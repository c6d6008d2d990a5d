const keyName = "interlock.key";

/** `turn` counts the keys that this page has been given. */
let standing = { turn: 0, refused: false };
const listeners = new Set<() => void>();

function announce(next: typeof standing) {
  standing = next;
  for (const listener of listeners) listener();
}

/** The API key lives as long as the tab, and never enters an address. */
export const apiKey = {
  get: () => sessionStorage.getItem(keyName),
  set(key: string | null) {
    if (key) sessionStorage.setItem(keyName, key);
    else sessionStorage.removeItem(keyName);
    announce({ turn: standing.turn + 1, refused: false });
  },
  standing: () => standing,
  subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
};

export async function post(body: object, options: { signal?: AbortSignal; headers?: Record<string, string> }) {
  const headers = new Headers(options.headers);
  const key = apiKey.get();
  const sentUnder = headers.has("Authorization") ? undefined : standing;
  headers.set("Content-Type", "application/json");
  if (key && sentUnder) headers.set("Authorization", `Bearer ${key}`);
  const response = await fetch("/graphql", {
    method: "POST",
    body: JSON.stringify(body),
    headers,
    signal: options.signal,
  });
  // A late refusal of the previous key says nothing of this one.
  if (response.status === 401 && sentUnder === standing && !standing.refused) announce({ ...standing, refused: true });
  return response;
}
