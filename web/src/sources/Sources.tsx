import { useState } from "react";
import { useCaller } from "../api/caller";
import { keyOf, kindOf, type Named } from "../api/nodes";
import type { SaidFragment } from "../generated/graphql";
import { plural } from "../ui/format";
import { ListPanel } from "../ui/ListPanel";
import { Empty, Loaded } from "../ui/States";
import type { Column } from "../ui/Table";
import { ClaimList } from "./ClaimList";
import { disagrees, useClaims } from "./claims";
import { TakeBack } from "./TakeBack";
import { fieldLabel } from "./words";

const columns: Column<SaidFragment>[] = [
  { name: "Fact", value: (claim) => fieldLabel(claim.field) },
  { name: "Value", value: (claim) => claim.values.join("; ") },
  { name: "Dataset", value: (claim) => claim.dataset.name },
  { name: "Shown", value: (claim) => claim.shown },
  { name: "Since", value: (claim) => claim.since },
  { name: "Key", value: (claim) => claim.key },
];

function Editable({ id, claims }: { id: string; claims: SaidFragment[] }) {
  return (
    <ClaimList
      claims={claims}
      recordKey={keyOf(id)}
      tools={(claim, ofField) => <TakeBack id={id} claim={claim} ofField={ofField} />}
    />
  );
}

/** Where each of a record's facts came from, and what disagrees with it. */
export function Sources({ of: { id } }: { of: Named }) {
  const list = useClaims(id);
  const disputed = new Set(list.data?.filter(disagrees).map((claim) => claim.field)).size;
  return (
    <ListPanel
      title="Sources"
      list={list}
      columns={columns}
      empty="No dataset says anything of this record itself: it is known only from its links."
      controls={
        disputed > 0 && (
          <small>The sources differ on {plural(disputed, "fact")}. The record shows what the highest one says.</small>
        )
      }
    >
      {(claims) => (
        <>
          <Editable id={id} claims={claims} />
          {kindOf(id) === "person" && <Guarded id={id} />}
        </>
      )}
    </ListPanel>
  );
}

function Guarded({ id }: { id: string }) {
  const scopes = useCaller().data?.scopes;
  const [asked, setAsked] = useState(false);
  if (!scopes) return null;
  return (
    <>
      <p className="more">
        {scopes.includes("identity") ? (
          <button aria-expanded={asked} onClick={() => setAsked(!asked)}>
            {asked ? "Hide" : "Show"} the sources of ad IDs
          </button>
        ) : (
          "Ad IDs need the identity scope. "
        )}
        {!scopes.includes("contact") && "Contact details need the contact scope."}
      </p>
      {asked && <AdIdClaims id={id} />}
    </>
  );
}

function AdIdClaims({ id }: { id: string }) {
  return (
    <div className="more-claims">
      <Loaded result={useClaims(id, ["maids"])}>
        {(claims) => (claims.length > 0 ? <Editable id={id} claims={claims} /> : <Empty>No ad ID is on record.</Empty>)}
      </Loaded>
    </div>
  );
}
