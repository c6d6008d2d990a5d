import { useApi } from "../api/hooks";
import { FacetsDocument, type CompanyFilter } from "../generated/graphql";
import { count } from "../ui/format";
import { without, type traitFields } from "./filter";

interface Props {
  of: (typeof traitFields)[number];
  filter: CompanyFilter;
  onChange: (change: CompanyFilter) => void;
}

export function Facet({ of: [field, label, kind], filter, onChange }: Props) {
  // Any value of a list will do, so a facet is counted without its own choices.
  const facets = useApi(FacetsDocument, { kind, filter: { ...filter, [field]: undefined } }).data?.companies.facets;
  if (!facets?.length) return null;
  const chosen = filter[field] ?? [];
  return (
    <fieldset className="facet">
      <legend>{label}</legend>
      {facets.map(({ trait, count: companies }) => {
        const value = chosen.find((name) => name.toLowerCase() === trait.key || name === trait.name);
        return (
          <label key={trait.key}>
            <input
              type="checkbox"
              checked={value !== undefined}
              onChange={() => onChange({ [field]: value ? without(chosen, value) : [...chosen, trait.name] })}
            />
            {trait.name} <small>{count(companies)}</small>
          </label>
        );
      })}
    </fieldset>
  );
}
