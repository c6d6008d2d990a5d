const keyName = "interlock.key";

/** The API key lives as long as the tab, and never enters an address. */
export const apiKey = {
  get: () => sessionStorage.getItem(keyName),
  set: (key: string) => sessionStorage.setItem(keyName, key),
  forget: () => sessionStorage.removeItem(keyName),
};

export function post(body: object, options: { signal?: AbortSignal; headers?: Record<string, string> }) {
  const headers = new Headers(options.headers);
  const key = apiKey.get();
  headers.set("Content-Type", "application/json");
  if (key && !headers.has("Authorization")) headers.set("Authorization", `Bearer ${key}`);
  return fetch("/graphql", { method: "POST", body: JSON.stringify(body), headers, signal: options.signal });
}
