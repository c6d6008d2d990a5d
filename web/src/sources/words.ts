import { capitalised, exact, exactMoney } from "../ui/format";

const labels: Record<string, string> = {
  aliases: "Also called",
  amount: "Amount in US dollars",
  body: "Text",
  cited: "Only cited",
  company: "Company’s key",
  competitors: "Competitors’ keys",
  email: "E-mail",
  formerProducts: "Former products",
  headcount: "Staff",
  maids: "Ad IDs",
  minister: "Minister’s key",
  organisation: "Organisation’s key",
  origin: "Linked by",
  owner: "Owner’s key",
  person: "Person’s key",
  url: "Address",
};

export const fieldLabel = (field: string) => labels[field] ?? capitalised(field);

const lowered = (value: string) => value.toLowerCase().replaceAll("_", " ");
const yesOrNo = (value: string) => (value === "true" ? "yes" : "no");

// Nothing is rounded: two values that differ must not read alike.
const spellings: Record<string, (value: string) => string | undefined> = {
  amount: (value) => exact(Number(value)),
  cited: yesOrNo,
  current: yesOrNo,
  headcount: (value) => exact(Number(value)),
  linking: lowered,
  origin: lowered,
  published: (value) => value.replace("T00:00:00Z", "").replace("T", " ").replace("Z", " UTC"),
  revenue: (value) => exactMoney(Number(value)),
  share: (value) => `${exact(Number(value))}%`,
};

export const spelled = (field: string, values: string[]) =>
  values.map((value) => spellings[field]?.(value) ?? value).join(" · ");

export const ownDataset = "default";
export const datasetLabel = (name: string) => (name === ownDataset ? "Own records" : name);

const moments = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "UTC" });
export const moment = (time: string) => `${moments.format(new Date(time))} UTC`;
