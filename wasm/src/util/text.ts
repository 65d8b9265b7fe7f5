/** Uppercasing first maps ß to ss and ı to i. İ decomposes to i and a combining dot, which is removed. */
export const foldCase = (text: string): string =>
  text.normalize("NFKD").toUpperCase().toLowerCase().replaceAll("i\u0307", "i").replaceAll("ς", "σ");

const standaloneToken =
  /\p{RI}{2}|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}\p{S}][\p{M}\p{EMod}]*/gu;

// The tokenizer splits words every five code points. Split earlier where that would detach a combining mark.
const splitBeforeCombiningMarks = (text: string) =>
  /\p{M}/u.test(text)
    ? text.replace(/[^ ]{1,5}(?!\p{M})(?=([^ ])?)/gu, (token, next) => (next ? `${token} ` : token))
    : text;

/**
 * Normalizes text for the tokenizer: folds case, merges the four Turkish i's, strips accents from Latin letters and
 * replaces punctuation with spaces. Each symbol, and each letter of a script without word spacing, becomes a token.
 */
export function normalizeText(text: string): string {
  const normalized = foldCase(text)
    .replace(/\u200b/g, " ")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/(\p{sc=Latin})\p{M}+/gu, "$1")
    .normalize("NFC")
    .replace(standaloneToken, " $& ")
    .replace(/[\p{P}\p{Z}\p{Cc}\p{Cs}]+/gu, " ")
    .trim();
  return splitBeforeCombiningMarks(normalized);
}

/** Replaces control characters and line breaks with spaces, for one line of a terminal or a message. */
export const sanitizeLine = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu, " ");

/** A short representation of any value, for error messages. */
export function inspectValue(value: unknown, maxDepth = 3): string {
  if (Array.isArray(value)) {
    const items = maxDepth > 0 ? value.slice(0, 20).map((item) => inspectValue(item, maxDepth - 1)) : ["…"];
    return formatExcerpt(`[${items.join(", ")}]`);
  }
  if (typeof value === "string") return `"${formatExcerpt(value)}"`;
  if (typeof value === "bigint") return `${value}n`;
  return Object(value) === value ? Object.prototype.toString.call(value) : String(value);
}

/** Truncates `text` to 60 code points and sanitizes it, for quoting in a message. */
export function formatExcerpt(text: string): string {
  const prefix = [...text.slice(0, 120)].slice(0, 60).join("");
  return sanitizeLine(prefix) + (prefix.length < text.length ? "…" : "");
}
