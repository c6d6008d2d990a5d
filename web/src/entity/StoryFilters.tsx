import type { EntityType, StoryFilter } from "../generated/graphql";
import type { Param } from "../search/addressLifts";
import { DayField, isDay } from "../ui/DayField";
import { day, joined } from "../ui/format";
import { useAddress } from "../ui/useAddress";

const typeNames: [EntityType, string][] = [
  ["COMPANY", "Companies"],
  ["PERSON", "People"],
  ["MINISTER", "Ministers"],
];
const andList = new Intl.ListFormat("en-GB");
const dayLength = 24 * 60 * 60 * 1000;

/** The types and dates in an address that limit connections through stories: for the API, and in words. */
export function storyFiltersIn(param: Param) {
  const [since = "", until = ""] = [param("since"), param("until")].map((text) => (isDay(text) ? text : ""));
  const chosen = typeNames.filter(([type]) => param("types").split(",").includes(type));
  const filter: StoryFilter = {
    since: since || undefined,
    // A reader's last day is included, and the API's is not.
    until: until ? new Date(Date.parse(until) + dayLength).toISOString() : undefined,
  };
  return {
    since,
    until,
    limits: { filter, types: chosen.length > 0 ? chosen.map(([type]) => type) : undefined },
    only: chosen.length > 0 && `only ${andList.format(chosen.map(([, name]) => name.toLowerCase()))}`,
    period: joined([since && `from ${day(since)}`, until && `to ${day(until)}`], " "),
    isBackwards: Boolean(until) && since > until,
  };
}

export function StoryFilters() {
  const [param, change] = useAddress();
  const { since, until, period, limits } = storyFiltersIn(param);
  const { types = [] } = limits;
  const toggle = (type: EntityType) =>
    change({ types: (types.includes(type) ? types.filter((other) => other !== type) : [...types, type]).join(",") });
  return (
    <>
      <div className="choice types" role="group" aria-label="Only">
        <span>Only</span>
        {typeNames.map(([type, name]) => (
          <label key={type} className="tick">
            <input type="checkbox" checked={types.includes(type)} onChange={() => toggle(type)} />
            {name}
          </label>
        ))}
      </div>
      <div className="choice period">
        <DayField label="From" value={since} onChange={(since) => change({ since })} />
        <DayField label="To" value={until} onChange={(until) => change({ until })} />
        {period && <small>Undated stories are left out.</small>}
      </div>
    </>
  );
}
