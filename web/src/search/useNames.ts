import { useApi } from "../api/hooks";
import { keyOf, nameOf } from "../api/nodes";
import { NamesDocument } from "../generated/graphql";

const wellFormed = /^(Company|Person|Minister|Story):./;

/** Looks up the records that an address names. */
export function useNames(given: string[]) {
  const ids = given.filter((id) => wellFormed.test(id));
  const { data } = useApi(NamesDocument, { ids }, { enabled: ids.length > 0 });
  const nodeOf = (id: string) => (ids.includes(id) ? data?.nodes[ids.indexOf(id)] : null);
  return {
    nodeOf,
    name(id: string) {
      const node = nodeOf(id);
      return node ? nameOf(node) : keyOf(id);
    },
    /** False until the answer is in. */
    isUnknown: (id: string) => nodeOf(id) === null,
  };
}
