import { useState } from "react";
import { usePages } from "../api/hooks";
import { RecentChangesDocument, type ChangeKind } from "../generated/graphql";
import { optionOf, SelectFilter } from "../search/Switches";
import { Heading } from "../ui/Heading";
import { useAddress } from "../ui/useAddress";
import { ChangeList } from "./ChangeList";
import type { Connection } from "./follow";
import { withNames } from "./log";
import { useLive } from "./useLive";

const types = {
  Company: "Companies",
  Person: "People",
  Minister: "Ministers",
  Story: "Stories",
  Employment: "Jobs",
  Ownership: "Stakes",
  Post: "Posts",
  Investment: "Investments",
  Competition: "Competitors",
  Mention: "Mentions",
};

const kinds: Record<ChangeKind, string> = {
  CREATED: "Added",
  UPDATED: "Changed",
  DELETED: "Removed",
  MERGED: "Merged",
  UNMERGED: "Parted",
  ERASED: "Erased",
  RELOADED: "Loaded in bulk",
};

const states: Record<Connection, string> = {
  connecting: "Connecting…",
  live: "Live",
  lost: "Not live: the connection was lost. Trying again…",
  refused: "Not live: the key was refused.",
};

export function ChangesPage() {
  const [param] = useAddress();
  const [paused, setPaused] = useState(false);
  const { connection, erasures } = useLive(paused);
  const [type, kind] = [optionOf(types, param("type")), optionOf(kinds, param("kind"))];
  const filter = { types: type && [type], kinds: kind && [kind] };
  const list = usePages(RecentChangesDocument, { filter, first: 30 }, (data) => withNames(data.changes));
  const isLive = connection === "live";
  return (
    <>
      <Heading
        kicker="Changes"
        title="What has changed?"
        lede="Every edit, import and link, newest first, as it happens."
      >
        <span role="status" className={isLive && !paused ? "pulse live" : "pulse"}>
          {isLive && paused ? "Paused" : states[connection]}
        </span>
        <button onClick={() => setPaused(!paused)}>{paused ? "Resume" : "Pause"}</button>
      </Heading>
      <div className="question narrow">
        <SelectFilter name="type" label="Records" options={types} />
        <SelectFilter name="kind" label="What happened" options={kinds} />
      </div>
      <ChangeList
        key={erasures}
        title="Recent changes"
        list={list}
        empty={
          type || kind
            ? "No change on record passes these filters. What was loaded in bulk is not listed one by one."
            : "No change is on record."
        }
      />
    </>
  );
}
