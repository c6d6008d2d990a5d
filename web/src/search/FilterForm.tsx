import { forwardRef } from "react";
import { rangeFields } from "./filter";
import type { FilterDraft } from "./useFilterDraft";

interface Props {
  draft: FilterDraft;
  onApply: () => void;
}

export const FilterForm = forwardRef<HTMLFormElement, Props>(({ draft, onApply }, ref) => (
  <form
    ref={ref}
    className="stack"
    autoComplete="off"
    onSubmit={(event) => {
      event.preventDefault();
      onApply();
    }}
  >
    <label className="field">
      Name
      <input {...draft.input("name")} />
    </label>
    <label className="field">
      Countries
      <input placeholder="US, GB" {...draft.input("countries")} />
    </label>
    {rangeFields.map(([field, label]) => (
      <fieldset key={field} className="range">
        <legend>{label}</legend>
        {(["min", "max"] as const).map((end) => (
          <input
            key={end}
            type="number"
            step="any"
            placeholder={end}
            aria-label={`${label} ${end}`}
            {...draft.input(`${field}-${end}`)}
          />
        ))}
      </fieldset>
    ))}
    <label className="field">
      In the news since
      <input type="date" max="9999-12-31" {...draft.input("since")} />
    </label>
    <button className={draft.isChanged ? "primary" : undefined}>Apply</button>
    {draft.isChanged && <small>Your changes are not applied yet.</small>}
  </form>
));
