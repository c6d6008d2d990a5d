import { useApi } from "../api/hooks";
import { nameOf } from "../api/nodes";
import { NameOfDocument, type EntityType } from "../generated/graphql";
import { Typeahead } from "./Typeahead";

/** A form field whose value is an entity's id. */
export function Picker({
  label,
  id,
  types,
  onChange,
}: {
  label: string;
  id: string;
  types?: EntityType[];
  onChange: (id: string) => void;
}) {
  const { data } = useApi(NameOfDocument, { id }, { enabled: id !== "" });
  return (
    <div className="field">
      <span>{label}</span>
      <Typeahead
        label={label}
        placeholder="Type a name"
        initial={data?.node ? nameOf(data.node) : ""}
        types={types}
        onPick={(node) => onChange(node.id)}
      />
    </div>
  );
}
