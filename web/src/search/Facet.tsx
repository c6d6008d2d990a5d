import { useState } from "react";
import { useApi } from "../api/hooks";
import { FacetsDocument, TraitsDocument, type CompanyFilter, type TraitKind } from "../generated/graphql";
import { count } from "../ui/format";
import { Problem } from "../ui/States";
import { without, type traitFields } from "./filter";
import { whyPrivate } from "./privacy";

const mostCommon = 6;
const mostFound = 12;
const mostCounted = 500;

const traitKey = (name: string) => name.trim().replace(/\s+/g, " ").toLowerCase();

/** The commonest traits, or with `text` all that begin with it and the common ones that contain it. */
function useTraits(kind: TraitKind, filter: CompanyFilter, text: string) {
  const counted = useApi(FacetsDocument, { kind, filter, first: text ? mostCounted : mostCommon });
  const begun = useApi(TraitsDocument, { kind, prefix: text, first: mostFound + 1 }, { enabled: text !== "" });
  const common = (counted.data?.companies.facets ?? []).map(({ trait, count }) => ({ ...trait, count }));
  const containing = common.filter(({ key }) => key.includes(text));
  const rest = (text && begun.data?.traits.nodes) || [];
  const found: { key: string; name: string; count?: number }[] = [
    ...containing,
    ...rest.filter(({ key }) => !containing.some((trait) => trait.key === key)),
  ];
  const settled = Boolean(counted.data && begun.data);
  return { found, settled, failed: [counted, begun].find((result) => result.error) };
}

interface Props {
  of: (typeof traitFields)[number];
  filter: CompanyFilter;
  onChange: (change: CompanyFilter) => void;
}

export function Facet({ of: [field, label, kind], filter, onChange }: Props) {
  const [typed, setTyped] = useState("");
  const refusal = whyPrivate(typed);
  const text = refusal ? "" : traitKey(typed);
  // Any value of a list will do, so a facet is counted without its own choices.
  const { found, settled, failed } = useTraits(kind, { ...filter, [field]: undefined }, text);
  const any = useApi(TraitsDocument, { kind, first: 1 }).data?.traits.nodes.length;
  const chosen = filter[field] ?? [];
  if (any === 0 && chosen.length === 0) return null;

  const offered = found.slice(0, mostFound).map((trait) => ({
    ...trait,
    value: chosen.find((name) => traitKey(name) === trait.key || name === trait.name),
  }));
  const rare = chosen
    .filter((name) => !offered.some(({ value }) => value === name))
    .map((name) => ({ key: traitKey(name), name, value: name, count: undefined }));
  return (
    <fieldset className="facet">
      <legend>{label}</legend>
      <input
        type="search"
        aria-label={`Find ${field}`}
        placeholder={`Find ${field}`}
        autoComplete="off"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      {[...offered, ...rare].map(({ key, name, value, count: companies }) => (
        <label key={key}>
          <input
            type="checkbox"
            checked={value !== undefined}
            onChange={() => onChange({ [field]: value ? without(chosen, value) : [...chosen, name] })}
          />
          {name} <small>{count(companies)}</small>
        </label>
      ))}
      <small aria-live="polite">
        {refusal}
        {text && settled && found.length === 0 && "None by that name."}
        {found.length > mostFound && "There are more. Keep typing."}
      </small>
      {text && failed && <Problem error={failed.error} retry={failed.retry} />}
    </fieldset>
  );
}
