import type { CompanyFilter, InputMaybe, StoryFilter } from "../generated/graphql";
import { exact, exactMoney } from "../ui/format";

export const traitFields = [
  ["industries", "Industry", "INDUSTRY"],
  ["products", "Product", "PRODUCT"],
  ["technologies", "Technology", "TECHNOLOGY"],
  ["hashtags", "Hashtag", "HASHTAG"],
] as const;

export const rangeFields = [
  ["headcount", "Staff", exact],
  ["revenue", "Revenue", exactMoney],
  ["founded", "Founded", String],
] as const;

export const without = (values: InputMaybe<string[]> | undefined, value: string) =>
  (values ?? []).filter((other) => other !== value);

/** Changes the condition on stories. With its last part it goes too, as an empty one still asks for a story. */
export function withNews({ mentionedIn }: CompanyFilter, change: StoryFilter): CompanyFilter {
  const news = { ...mentionedIn, ...change };
  const { since, until, text, topics, mentions } = news;
  return { mentionedIn: since || until || text || topics?.length || mentions?.length ? news : undefined };
}
