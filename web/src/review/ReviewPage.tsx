import { useQuery } from "@tanstack/react-query";
import { Fragment } from "react";
import { request, type Operation } from "../api/request";
import { useCanWrite } from "../edit/hooks";
import {
  DoubtCountDocument,
  DuplicateCountDocument,
  UnknownNameCountDocument,
  type EntityType,
} from "../generated/graphql";
import { Choice } from "../ui/Choice";
import { count, plural } from "../ui/format";
import { Heading } from "../ui/Heading";
import { useAddress } from "../ui/useAddress";
import { useVisit } from "../ui/useVisit";
import { Desk } from "./Desk";
import { doubtQueue } from "./doubtQueue";
import { duplicateQueue } from "./duplicateQueue";
import { nameQueue } from "./nameQueue";

const entityTypes: [EntityType, string][] = [
  ["COMPANY", "Companies"],
  ["PERSON", "People"],
  ["MINISTER", "Ministers"],
];
const storyCounts = [1, 2, 5];
/** Background work changes the counts a moment after a verdict, and so do other editors. */
const recountPause = 5000;

/** It is static so that no form waits for it after a write. */
function useCount<Variables>(
  operation: Operation<{ queue?: { totalCount: number } | null }, Variables>,
  variables: NoInfer<Variables>,
) {
  const { data, refetch } = useQuery({
    queryKey: [operation.toString(), variables],
    queryFn: ({ signal }) => request(operation, variables, signal),
    staleTime: "static",
    gcTime: 0,
    refetchInterval: recountPause,
  });
  return { total: data?.queue?.totalCount, recount: () => void refetch({ cancelRefetch: false }) };
}

export function ReviewPage() {
  const canWrite = useCanWrite();
  const [param, change] = useAddress();
  const type = entityTypes.find(([type]) => type === param("type"))?.[0];
  const minStories = storyCounts.find((least) => String(least) === param("stories")) ?? 2;
  const counts = {
    duplicates: useCount(DuplicateCountDocument, { types: type && [type] }),
    mentions: useCount(DoubtCountDocument, {}),
    names: useCount(UnknownNameCountDocument, { minStories }),
  };
  const { duplicates, mentions, names } = counts;
  const tabs = [
    ["duplicates", "Duplicates", count(duplicates.total)],
    [
      "mentions",
      "Doubtful mentions",
      mentions.total ? `in ${plural(mentions.total, "story", "stories")}` : count(mentions.total),
    ],
    ["names", "Unknown names", count(names.total)],
  ] as const;
  const [queue] = tabs.find(([name]) => name === param("queue")) ?? tabs[0];

  const open = (changes: Record<string, string>) => change({ after: "", item: "", ...changes });
  const pass = useVisit();
  const desk = { onJudged: counts[queue].recount, onRestart: () => open({}) };
  return (
    <>
      <Heading title="Review desk">{!canWrite && <small>Deciding needs a key that may write.</small>}</Heading>
      <div className="queues">
        <nav className="tabs" aria-label="Queues">
          {tabs.map(([name, label, total]) => (
            <button key={name} aria-pressed={name === queue} onClick={() => open({ queue: name })}>
              {label} <span className="total">{total}</span>
            </button>
          ))}
        </nav>
        {queue === "duplicates" && (
          <Choice
            label="Show"
            options={[["", "All"], ...entityTypes]}
            value={type ?? ""}
            onChange={(type) => open({ type })}
          />
        )}
        {queue === "names" && (
          <Choice
            label="In at least"
            options={storyCounts.map((least) => [String(least), plural(least, "story", "stories")])}
            value={String(minStories)}
            onChange={(stories) => open({ stories })}
          />
        )}
      </div>
      <Fragment key={pass}>
        {queue === "duplicates" && <Desk queue={duplicateQueue(type)} {...desk} />}
        {queue === "mentions" && <Desk queue={doubtQueue} {...desk} />}
        {queue === "names" && <Desk queue={nameQueue(minStories)} {...desk} />}
      </Fragment>
    </>
  );
}
