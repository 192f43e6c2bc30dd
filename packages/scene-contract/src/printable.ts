/** Control characters, line and paragraph separators, lone surrogates, and the marks that reorder text. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;

/** Writes control characters, line breaks included, as `\u001b` escapes, so that scene text cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
