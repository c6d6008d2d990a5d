import { usePages } from "../api/hooks";
import type { Named } from "../api/nodes";
import { HistoryDocument } from "../generated/graphql";
import { ChangeList } from "./ChangeList";
import { withNames } from "./log";

const unlisted = "What a first or a very large import brought is not listed, nor changes too old to be kept.";

/** The changes to a record and its links, newest first. */
export function History({ of: { id } }: { of: Named }) {
  const list = usePages(HistoryDocument, { id, first: 15 }, ({ node }) =>
    withNames(node && "history" in node ? node.history : null),
  );
  return (
    <ChangeList
      title="History"
      list={list}
      empty={`No change is on record. ${unlisted}`}
      controls={list.data?.[0] && <small>{unlisted}</small>}
    />
  );
}
