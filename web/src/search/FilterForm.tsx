import type { FormEvent } from "react";
import type { CompanyFilter } from "../generated/graphql";
import { rangeFields } from "./filter";

export function FilterForm({ filter, onChange }: { filter: CompanyFilter; onChange: (change: CompanyFilter) => void }) {
  const since = filter.mentionedIn?.since?.slice(0, 10);
  function apply(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const text = (name: string) => String(form.get(name)).trim() || undefined;
    const number = (name: string) => (text(name) ? Number(text(name)) : undefined);
    const change: CompanyFilter = {
      name: text("name"),
      countries: text("countries")
        ?.split(/[,;]/)
        .map((country) => country.trim())
        .filter(Boolean),
    };
    for (const [field] of rangeFields) {
      const [min, max] = [number(`${field}-min`), number(`${field}-max`)];
      change[field] = min === undefined && max === undefined ? undefined : { min, max };
    }
    if (text("since") !== since) change.mentionedIn = { ...filter.mentionedIn, since: text("since") };
    onChange(change);
  }
  return (
    <form className="stack" onSubmit={apply}>
      <label className="field">
        Name
        <input name="name" defaultValue={filter.name ?? ""} />
      </label>
      <label className="field">
        Countries
        <input name="countries" placeholder="US, GB" defaultValue={filter.countries?.join(", ")} />
      </label>
      {rangeFields.map(([field, label]) => (
        <fieldset key={field} className="range">
          <legend>{label}</legend>
          {(["min", "max"] as const).map((end) => (
            <input
              key={end}
              name={`${field}-${end}`}
              type="number"
              step="any"
              placeholder={end}
              aria-label={`${label} ${end}`}
              defaultValue={filter[field]?.[end] ?? ""}
            />
          ))}
        </fieldset>
      ))}
      <label className="field">
        In the news since
        <input name="since" type="date" defaultValue={since} />
      </label>
      <button>Apply</button>
    </form>
  );
}
