/** How many characters are quoted on either side of a name. */
const reach = 140;

const unaccented = (text: string) => text.replace(/[À-ɏ]/g, (letter) => letter.normalize("NFD").charAt(0));

/** The words around a name in a story, which may write it with other capitals, accents or punctuation. */
export function passage(body: string, name: string) {
  const text = body.replace(/<\/?[a-z][^<>]*>/gi, " ").replace(/\s+/g, " ");
  const words = unaccented(name).match(/[\p{L}\p{N}]+/gu) ?? [];
  const pattern = `(?<![a-zA-Z0-9])${words.join("(?:&amp;|[^\\p{L}\\p{N}]){0,4}")}(?![a-zA-Z0-9])`;
  const found = new RegExp(pattern, "u").exec(unaccented(text)) ?? new RegExp(pattern, "iu").exec(unaccented(text));
  if (!found) return;
  const [start, end] = [found.index, found.index + found[0].length];
  const before = start > reach ? text.slice(start - reach, start).replace(/^(\S* )?/, "… ") : text.slice(0, start);
  const after =
    text.length > end + reach ? text.slice(end, end + reach).replace(/( \S*)?$/, "\u00a0…") : text.slice(end);
  const written = text.slice(start, end);
  return { text: before + written + after, name: written };
}
