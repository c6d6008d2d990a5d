/** Any node, as far as a link to it needs. */
export interface Named {
  id: string;
  name?: string;
  title?: string | null;
}

export const typeOf = (id: string) => id.slice(0, id.indexOf(":"));
export const keyOf = (id: string) => id.slice(id.indexOf(":") + 1);
export const nameOf = (node: Named) => node.name ?? node.title ?? keyOf(node.id);

export const kinds = ["company", "person", "minister", "story", "trait"] as const;
export type Kind = (typeof kinds)[number];
export const kindOf = (id: string): Kind => kinds.find((kind) => kind === typeOf(id).toLowerCase()) ?? "trait";

const traitFilters: Record<string, string> = {
  Industry: "industries",
  Product: "products",
  Hashtag: "hashtags",
  Technology: "technologies",
};

export const address = (path: string, params: Record<string, string>) => `${path}?${new URLSearchParams(params)}`;

/** Keys go in the query string, because a path cannot hold one such as `..`. */
export function addressOf({ id }: Named) {
  const filter = traitFilters[typeOf(id)];
  return filter
    ? address("/companies", { filter: JSON.stringify({ [filter]: [keyOf(id)] }) })
    : address(`/${kindOf(id)}`, { key: keyOf(id) });
}
