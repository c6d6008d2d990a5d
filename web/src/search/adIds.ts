const wordsOf = (text: string) => text.normalize("NFKC").match(/[\p{L}\p{N}]+/gu) ?? [];
const strays = (run: string) => run.replace(/[0-9a-f]/gi, "").length;
const turns = (run: string) => run.match(/\d(?=[a-f])|[a-f](?=\d)/gi)?.length ?? 0;

/** Every stretch of this length that is hexadecimal but for one character. */
function hexRuns(text: string, length: number) {
  return Array.from({ length: text.length - length + 1 }, (_, i) => text.slice(i, i + length)).filter(
    (run) => strays(run) <= 1,
  );
}

/**
 * Whether a text holds an ad ID or much of one, however it is spaced or mistyped. Such a text enters no address and no
 * search. A short stretch must mix digits and letters, as the amounts in a question do not.
 */
export function holdsAdId(text: string) {
  const bare = wordsOf(text).join("");
  return (
    /\b[0-9a-f]{8}-[0-9a-f]{4}\b/i.test(text) ||
    hexRuns(bare, 30).length > 0 ||
    hexRuns(bare, 20).some((run) => turns(run) >= 4)
  );
}

/** The text's ad ID in its usual form, if it has exactly one that is whole. */
export function wholeAdId(text: string) {
  const words = wordsOf(text.toLowerCase());
  const found = words.flatMap((_, start) => {
    let digits = "";
    for (const word of words.slice(start)) if (digits.length < 32) digits += word;
    return /^[0-9a-f]{32}$/.test(digits) ? digits : [];
  });
  return found.length === 1 ? found[0]?.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-") : undefined;
}
