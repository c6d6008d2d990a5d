import { Marked } from "../ui/Marked";

/** A passage of a story, with the name in question marked. */
export function Sentence({ text, name }: { text: string; name: string }) {
  return (
    <blockquote className="sentence">
      <Marked text={text} names={new Map([[name, "story"]])} />
    </blockquote>
  );
}
