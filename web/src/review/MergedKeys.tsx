import { useApi } from "../api/hooks";
import { typeOf, type Named } from "../api/nodes";
import { MergedKeysDocument } from "../generated/graphql";
import { joined } from "../ui/format";
import { Panel } from "../ui/Panel";
import { Problem } from "../ui/States";
import { JudgedInPlace } from "./JudgedInPlace";
import { part } from "./merges";
import { Verdict } from "./Verdict";

/** The records that were merged into an entity, each under the name and from the datasets that it came with. */
export function MergedKeys({ entity }: { entity: Named }) {
  const { data, error, retry } = useApi(MergedKeysDocument, { id: entity.id });
  const { mergedKeys = [], claims = [] } = data?.node && "mergedKeys" in data.node ? data.node : {};
  const merged = mergedKeys.map((key) => {
    const own = claims.filter((claim) => claim.key === key);
    const name = own[0]?.values[0] ?? "Unnamed";
    return {
      id: `${typeOf(entity.id)}:${key}`,
      name,
      origin: joined([`key ${key}`, ...own.map(({ dataset }) => dataset.name)]),
    };
  });
  return (
    <JudgedInPlace>
      {(judge) =>
        (merged.length > 0 || error) && (
          <Panel title="Merged records" total={data && merged.length}>
            <Problem error={error} retry={retry} />
            <ul className="verdicts">
              {merged.map((other) => (
                <li key={other.id} tabIndex={-1}>
                  <div>
                    {other.name}
                    <small>{other.origin}</small>
                  </div>
                  <Verdict judge={judge} verdict={() => part(entity, other)}>
                    Part
                  </Verdict>
                </li>
              ))}
            </ul>
          </Panel>
        )
      }
    </JudgedInPlace>
  );
}
