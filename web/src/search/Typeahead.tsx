import { useEffect, useId, useState, type KeyboardEvent } from "react";
import { useApi } from "../api/hooks";
import { kindOf, type Named } from "../api/nodes";
import { SearchDocument, type EntityType } from "../generated/graphql";
import { Mark } from "../ui/NodeLink";
import { describe } from "../api/describe";
import { adIdIn } from "./hits";

const typingPause = 120;

interface Props {
  label: string;
  placeholder: string;
  initial?: string;
  types?: EntityType[];
  onPick: (node: Named) => void;
  /** Takes text for which no suggestion was chosen. Without it, Enter picks the first. */
  onEnter?: (text: string) => void;
}

function useSuggestions(typed: string, types?: EntityType[]) {
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setText(typed), typingPause);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, error } = useApi(SearchDocument, { text, types, first: 7 }, { enabled: text !== "" && !adIdIn(text) });
  if (!typed) return { suggestions: [] };
  const suggestions = data?.search.map((hit) => hit.node) ?? [];
  return { suggestions, lack: data ? suggestions.length === 0 && "No name matches." : error?.message };
}

export function Typeahead({ label, placeholder, initial = "", types, onPick, onEnter }: Props) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(-1);
  const [open, setOpen] = useState(false);
  const { suggestions, lack } = useSuggestions(open ? (typed ?? "").trim() : "", types);
  const text = typed ?? initial;

  function pick(node: Named) {
    setTyped(undefined);
    setOpen(false);
    onPick(node);
  }
  function enter() {
    const chosen = suggestions[onEnter ? active : Math.max(active, 0)];
    if (chosen) pick(chosen);
    else if (onEnter && text.trim()) {
      setOpen(false);
      onEnter(text.trim());
    }
  }
  const keys: Record<string, (() => void) | false> = {
    ArrowDown: () => setActive(Math.min(active + 1, suggestions.length - 1)),
    ArrowUp: () => setActive(Math.max(active - 1, -1)),
    Escape: open && (() => setOpen(false)),
    Enter: enter,
  };
  function onKeyDown(event: KeyboardEvent) {
    const act = keys[event.key];
    if (!act || event.nativeEvent.isComposing) return;
    event.preventDefault();
    act();
  }

  return (
    <div className="typeahead">
      <input
        role="combobox"
        aria-label={label}
        aria-controls={id}
        aria-autocomplete="list"
        aria-expanded={suggestions.length > 0}
        aria-activedescendant={suggestions[active] && `${id}-${active}`}
        autoComplete="off"
        placeholder={placeholder}
        value={text}
        onChange={(event) => {
          setTyped(event.target.value);
          setActive(-1);
          setOpen(true);
        }}
        onBlur={() => {
          setOpen(false);
          if (!onEnter) setTyped(undefined);
        }}
        onKeyDown={onKeyDown}
      />
      <ul id={id} role="listbox" hidden={suggestions.length === 0} onMouseDown={(event) => event.preventDefault()}>
        {suggestions.map((node, i) => (
          <li key={node.id} id={`${id}-${i}`} role="option" aria-selected={i === active} onClick={() => pick(node)}>
            <Mark kind={kindOf(node.id)} />
            {node.name} <small>{describe(node)}</small>
          </li>
        ))}
      </ul>
      {lack && !onEnter && <p role="status">{lack}</p>}
    </div>
  );
}
