import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useId, useRef, useState, type KeyboardEvent } from "react";
import { describe } from "../api/describe";
import { kindOf } from "../api/nodes";
import type { DescribedFragment, EntityType } from "../generated/graphql";
import { Mark } from "../ui/NodeLink";
import { meantBy, suggestionsFor } from "./meant";

const typingPause = 120;

interface Props {
  label: string;
  placeholder: string;
  /** Shown until something is typed, and again after a pick. */
  initial?: string;
  types?: EntityType[];
  /** The id of a message that says what is wrong. */
  problem?: string;
  onPick: (node: DescribedFragment) => void;
  /** Makes it a field: leaving it picks what its text means, as Enter does. */
  onType?: (text: string) => void;
  /** Takes text for which no suggestion was chosen. */
  onEnter?: (text: string) => void;
}

const suggesting = (text: string, types?: EntityType[]) => ({
  queryKey: ["suggestions", text, types],
  queryFn: () => suggestionsFor(text, types),
});

/** Only ever those of the text as it stands, lest a key pick one of the previous text's. */
function useSuggestions(text: string, types?: EntityType[]) {
  const [rested, setRested] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setRested(text), typingPause);
    return () => clearTimeout(timer);
  }, [text]);
  const { data, error } = useQuery({ ...suggesting(text, types), enabled: text !== "" && text === rested });
  const suggestions = data?.map((hit) => hit.node) ?? [];
  return { suggestions, lack: text && (data ? suggestions.length === 0 && "No name matches." : error?.message) };
}

export function Typeahead({ label, placeholder, initial = "", types, problem, onPick, onType, onEnter }: Props) {
  const id = useId();
  const client = useQueryClient();
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(-1);
  const [open, setOpen] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const text = onType ? initial : (typed ?? initial);
  const { suggestions, lack } = useSuggestions(open ? text.trim() : "", types);
  // A search ends after the render that began it, when the text and the other fields may have changed.
  const latest = useRef({ typed, onPick });
  useEffect(() => {
    latest.current = { typed, onPick };
  });

  function pick(node: DescribedFragment) {
    latest.current.typed = undefined;
    setTyped(undefined);
    setOpen(false);
    latest.current.onPick(node);
  }
  async function pickMeant(entered = false) {
    const name = typed?.trim();
    if (!name) return;
    const hits = await client.fetchQuery(suggesting(name, types)).catch(() => []);
    if (latest.current.typed !== typed || !input.current) return;
    const meant = meantBy(name, hits);
    if (meant) return pick(meant);
    // Tab takes what is highlighted, so nothing may be in a field that has been left.
    const focused = document.activeElement === input.current;
    setOpen(focused);
    setActive(focused && entered ? 0 : -1);
  }
  function enter() {
    const chosen = suggestions[active];
    if (chosen) pick(chosen);
    else if (!onEnter) void pickMeant(true);
    else if (text.trim()) {
      setOpen(false);
      onEnter(text.trim());
    }
  }
  function move(step: number) {
    setOpen(typed !== undefined);
    setActive(Math.max(Math.min(active + step, suggestions.length - 1), -1));
  }
  const keys: Record<string, (() => void) | false> = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    Escape: open && (() => setOpen(false)),
    Enter: (!onType || typed !== undefined) && enter,
  };
  function onKeyDown(event: KeyboardEvent) {
    const chosen = suggestions[active];
    if (event.key === "Tab" && onType && chosen) pick(chosen);
    const act = keys[event.key];
    if (!act || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (!event.repeat || event.key !== "Enter") act();
  }

  return (
    <div className="typeahead">
      <input
        ref={input}
        role="combobox"
        aria-label={label}
        aria-controls={id}
        aria-autocomplete="list"
        aria-expanded={suggestions.length > 0}
        aria-activedescendant={suggestions[active] && `${id}-${active}`}
        aria-invalid={Boolean(problem)}
        aria-describedby={problem}
        autoComplete="off"
        placeholder={placeholder}
        value={text}
        onChange={({ target }) => {
          setTyped(target.value);
          setActive(-1);
          setOpen(true);
          onType?.(target.value);
        }}
        onFocus={() => setOpen(Boolean(onType && typed))}
        onBlur={() => {
          setOpen(false);
          setActive(-1);
          if (onType && latest.current.typed) void pickMeant();
        }}
        onKeyDown={onKeyDown}
      />
      <ul
        id={id}
        role="listbox"
        aria-label="Suggestions"
        hidden={suggestions.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {suggestions.map((node, i) => (
          <li key={node.id} id={`${id}-${i}`} role="option" aria-selected={i === active} onClick={() => pick(node)}>
            <Mark kind={kindOf(node.id)} />
            {node.name} <small>{describe(node, suggestions)}</small>
          </li>
        ))}
      </ul>
      {lack && !onEnter && <p role="status">{lack}</p>}
    </div>
  );
}
