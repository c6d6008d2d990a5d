/** A passage of a story, with the name in question marked. */
export function Sentence({ text, name }: { text: string; name: string }) {
  const [before, ...parts] = text.split(name);
  return (
    <blockquote className="sentence">
      {before}
      {parts.flatMap((part, i) => [
        <mark key={i} className="story">
          {name}
        </mark>,
        part,
      ])}
    </blockquote>
  );
}
