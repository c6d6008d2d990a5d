import type { SideFragment } from "../generated/graphql";
import { count, exactMoney, identifierText, joined, years } from "../ui/format";

/** `text` is what is compared. */
export interface Value {
  text: string;
  note?: string;
}

export interface Fact {
  values: Value[];
  /** How many there are, where not all were read. */
  total?: number;
}

const fact = (...texts: (string | null | undefined)[]): Fact => ({
  values: texts.flatMap((text) => (text ? [{ text }] : [])),
});

function stints<Stint extends Parameters<typeof years>[0] & { title?: string | null }>(
  { nodes, totalCount }: { nodes: Stint[]; totalCount: number },
  farEnd: (stint: Stint) => string | undefined,
): Fact {
  const values = nodes.map((stint) => ({
    text: farEnd(stint) ?? "No organisation",
    note: joined([stint.title, years(stint)], ", "),
  }));
  return { values, total: totalCount };
}

function ownFacts(side: SideFragment): Record<string, Fact> {
  if ("staff" in side)
    return {
      Domain: fact(side.domain),
      City: fact(side.city),
      Country: fact(side.country),
      Staff: fact(count(side.headcount)),
      Revenue: fact(side.revenue == null ? undefined : exactMoney(side.revenue)),
      Founded: fact(side.founded?.toString()),
      Industries: fact(...side.industries.map(({ name }) => name)),
      People: stints(side.staff, (job) => job.person.name),
    };
  if ("career" in side)
    return {
      "E-mail": fact(side.email),
      Phone: fact(side.phone),
      Skills: fact(...side.skills),
      "Already tied to": fact(side.minister?.name),
      "Jobs and posts": stints(side.career, (job) => job.company.name),
    };
  return {
    Portfolio: fact(side.portfolio),
    Party: fact(side.party),
    "Already tied to": fact(side.person?.name),
    "Jobs and posts": stints(side.posts, (post) => post.organisation?.name),
  };
}

/** What speaks for or against two records being one. */
export const evidenceOf = (side: SideFragment): Record<string, Fact> => ({
  Name: fact(side.name),
  "Also called": fact(...side.aliases),
  Identifiers: fact(...side.identifiers.map(identifierText)),
  ...ownFacts(side),
});

/** What differs between any two records. */
export const originOf = (side: SideFragment): Record<string, Fact> => ({
  Description: fact("description" in side ? side.description : null),
  Stories: fact(count(side.stories.totalCount)),
  Datasets: fact(...side.datasets.map(({ name }) => name)),
  Keys: fact(side.key, ...side.mergedKeys),
});
