import { useEffect, useState } from "react";
import type { CompanyFilter } from "../generated/graphql";
import { rangeFields, withNews } from "./filter";
import { whyPrivate } from "./privacy";

type RangeField = (typeof rangeFields)[number][0];
type Input = "name" | "countries" | "since" | `${RangeField}-${"min" | "max"}`;
type Texts = Partial<Record<Input, string>>;

function textsOf(filter: CompanyFilter) {
  const texts: Texts = {
    name: filter.name ?? "",
    countries: filter.countries?.join(", "),
    since: filter.mentionedIn?.since?.slice(0, 10),
  };
  for (const [field] of rangeFields)
    for (const end of ["min", "max"] as const) texts[`${field}-${end}`] = filter[field]?.[end]?.toString();
  return texts;
}

/** Only what was typed changes, so no value is altered by passing through the form. */
function withTyped(filter: CompanyFilter, typed: Texts) {
  const next = { ...filter };
  if (typed.name !== undefined) next.name = typed.name.trim() || undefined;
  if (typed.countries !== undefined) next.countries = typed.countries.match(/[^,;\s]([^,;]*[^,;\s])?/g) ?? undefined;
  for (const [field] of rangeFields) {
    const [min, max] = (["min", "max"] as const).map((end) => {
      const text = typed[`${field}-${end}`];
      return text === undefined ? filter[field]?.[end] : text === "" ? undefined : Number(text);
    });
    next[field] = min == null && max == null ? undefined : { min, max };
  }
  return typed.since === undefined ? next : { ...next, ...withNews(filter, { since: typed.since || undefined }) };
}

/** A filter with what has been typed over it and not yet applied. */
export function useFilterDraft(filter: CompanyFilter) {
  const [typed, setTyped] = useState<Texts>({});
  useEffect(() => setTyped({}), [JSON.stringify(filter)]);
  const applied = textsOf(filter);
  const drafted = withTyped(filter, typed);
  const faults: Texts = { name: whyPrivate(typed.name ?? ""), countries: whyPrivate(typed.countries ?? "") };
  for (const [field] of rangeFields)
    if ((drafted[field]?.min ?? -Infinity) > (drafted[field]?.max ?? Infinity))
      faults[`${field}-max`] = "The maximum is below the minimum.";
  const inputs = { ...applied, ...typed };
  return {
    filter: drafted,
    isChanged: JSON.stringify(textsOf(drafted)) !== JSON.stringify(applied),
    input: (name: Input) => ({
      value: inputs[name] ?? "",
      onChange: (event: { target: { value: string } }) => setTyped({ ...typed, [name]: event.target.value }),
      // The browser then refuses to submit, and says why beside the field.
      ref: (element: HTMLInputElement | null) => element?.setCustomValidity(faults[name] ?? ""),
    }),
  };
}

export type FilterDraft = ReturnType<typeof useFilterDraft>;
