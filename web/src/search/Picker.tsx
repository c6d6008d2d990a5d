import { useId, useState } from "react";
import { describe, isDescribed } from "../api/describe";
import { useApi } from "../api/hooks";
import { keyOf, nameOf } from "../api/nodes";
import { PickedDocument, type DescribedFragment, type EntityType } from "../generated/graphql";
import { Typeahead } from "./Typeahead";

interface Props {
  label: string;
  id: string;
  types?: EntityType[];
  /** Text that names nobody yet, for a form that keeps it. */
  typed?: string;
  problem?: string;
  /** Typing over a pick gives no id, and the text. */
  onChange: (id: string, typed?: string) => void;
}

/** A form field whose value is an entity's id: always that of the entity which it shows. */
export function Picker({ label, id, types, typed, problem, onChange }: Props) {
  const problemId = useId();
  // The id may follow a render later, by way of the address. Until then, this is what shows.
  const [draft, setDraft] = useState<{ text: string; picked?: DescribedFragment }>();
  const [seen, setSeen] = useState(id);
  if (id !== seen) {
    setSeen(id);
    if (id !== (draft?.picked?.id ?? "")) setDraft(undefined);
  }
  const stored = useApi(PickedDocument, { id }, { enabled: id !== "" && !draft });
  const node = draft ? draft.picked : id ? stored.data?.node : undefined;
  const unknown = !draft && id !== "" && (node === null || stored.error);
  const text = draft?.text ?? (node ? nameOf(node) : unknown ? keyOf(id) : (typed ?? ""));
  const note = node && isDescribed(node) ? describe(node) : text && !id && "not chosen yet";
  return (
    <div className="field">
      <span className="picked">
        {label} <small>{note}</small>
      </span>
      <Typeahead
        label={label}
        placeholder="Type a name"
        initial={text}
        types={types}
        problem={problem && problemId}
        onType={(text) => {
          setDraft({ text });
          onChange("", text);
        }}
        onPick={(picked) => {
          setDraft({ text: picked.name, picked });
          onChange(picked.id);
        }}
      />
      {problem && (
        <span id={problemId} className="fault" role="alert">
          {problem}
        </span>
      )}
    </div>
  );
}
