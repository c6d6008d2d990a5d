import { useNavigate } from "react-router";
import { addressOf, keyOf, nameOf, type Named } from "../api/nodes";
import { request } from "../api/request";
import {
  DeleteNodeDocument,
  NameOfDocument,
  SaveCompanyDocument,
  SaveMinisterDocument,
  SavePersonDocument,
  SaveStoryDocument,
} from "../generated/graphql";
import { EditButton } from "./EditButton";
import { keyField, nodeFields, type Changes } from "./fields";

type NodeType = keyof typeof nodeFields;

const savers: Record<NodeType, (input: { key: string }) => Promise<unknown>> = {
  Company: (input) => request(SaveCompanyDocument, { input }),
  Person: (input) => request(SavePersonDocument, { input }),
  Minister: (input) => request(SaveMinisterDocument, { input }),
  Story: (input) => request(SaveStoryDocument, { input }),
};

interface AddProps {
  type: NodeType;
  label?: string;
  initial?: Record<string, string>;
  /** Left out, the new record's page opens. */
  onAdded?: (id: string) => unknown;
}

export function AddNode({ type, label, initial, onAdded }: AddProps) {
  const navigate = useNavigate();
  async function add(changes: Changes) {
    const key = String(changes.key ?? "");
    const id = `${type}:${key}`;
    // An upsert would write over the holder of the key.
    const { node: holder } = await request(NameOfDocument, { id });
    if (holder) throw new Error(`${nameOf(holder)} already has this key. Choose another.`);
    await savers[type]({ ...initial, ...changes, key });
    await (onAdded ? onAdded(id) : navigate(addressOf({ id })));
  }
  const title = `Add a ${type.toLowerCase()}`;
  return (
    <EditButton
      label={label ?? title}
      record={initial}
      title={title}
      fields={[keyField, ...nodeFields[type]]}
      save={add}
    />
  );
}

/** `unseen` names the fields that the editor may not read; the form leaves them out. */
export function EditNode({ type, node, unseen = [] }: { type: NodeType; node: Named; unseen?: string[] }) {
  const navigate = useNavigate();
  return (
    <EditButton
      label="Edit"
      title={`Edit ${type.toLowerCase()}`}
      record={node}
      fields={nodeFields[type].filter((field) => !unseen.includes(field.name))}
      save={(changes) => savers[type]({ ...changes, key: keyOf(node.id) })}
      remove={{
        question: `Delete ${nameOf(node)}?`,
        warning: `All links to this ${type.toLowerCase()} go too. This cannot be undone.`,
        run: () => request(DeleteNodeDocument, { id: node.id }).then(() => navigate("/")),
      }}
    />
  );
}
