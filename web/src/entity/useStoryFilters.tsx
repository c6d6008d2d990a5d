import type { EntityType, StoryFilter } from "../generated/graphql";
import { DayField, isDay } from "../ui/DayField";
import { day, joined } from "../ui/format";
import { useAddress } from "../ui/useAddress";

const typeNames: [EntityType, string][] = [
  ["COMPANY", "Companies"],
  ["PERSON", "People"],
  ["MINISTER", "Ministers"],
];
const either = new Intl.ListFormat("en-GB");
const dayLength = 24 * 60 * 60 * 1000;

/** The dates and kinds in the address that limit connections through stories, and the controls that set them. */
export function useStoryFilters() {
  const [param, change] = useAddress();
  const [since = "", until = ""] = [param("since"), param("until")].map((text) => (isDay(text) ? text : ""));
  const chosen = typeNames.filter(([type]) => param("types").split(",").includes(type));
  const types = chosen.map(([type]) => type);
  const filter: StoryFilter = {
    since: since || undefined,
    // A reader's last day is included, and the API's is not.
    until: until ? new Date(Date.parse(until) + dayLength).toISOString() : undefined,
  };
  const toggle = (type: EntityType) =>
    change({ types: (types.includes(type) ? types.filter((other) => other !== type) : [...types, type]).join(",") });
  const period = joined([since && `from ${day(since)}`, until && `to ${day(until)}`], " ");
  return {
    filter,
    types: types.length > 0 ? types : undefined,
    period,
    isBackwards: Boolean(since && until && since > until),
    /** Empty without a filter. */
    summary: joined(
      [
        types.length > 0 && `only ${either.format(chosen.map(([, name]) => name.toLowerCase()))}`,
        period && `stories ${period}`,
      ],
      ", ",
    ),
    clear: () => change({ since: "", until: "", types: "" }),
    controls: (
      <>
        <div className="choice ticks" role="group" aria-label="Only">
          <span>Only</span>
          {typeNames.map(([type, name]) => (
            <label key={type}>
              <input type="checkbox" checked={types.includes(type)} onChange={() => toggle(type)} /> {name}
            </label>
          ))}
        </div>
        <div className="choice period">
          <DayField label="From" value={since} onChange={(since) => change({ since })} />
          <DayField label="To" value={until} onChange={(until) => change({ until })} />
        </div>
      </>
    ),
  };
}
