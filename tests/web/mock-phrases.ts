// Stand-ins for a translator's work. They mean nothing: only their script, length and placeholders matter.
import { ENGLISH, type Phrases } from "../../web/analysis/families/phrases.ts";

function mock(wordFor: (word: string) => string): Phrases {
  const rewrite = (text: string) =>
    text.replace(/\{\w+\}|[a-z']+/gi, (word) => (word[0] === "{" ? word : wordFor(word)));
  return Object.fromEntries(Object.entries(ENGLISH).map(([key, text]) => [key, rewrite(text)])) as Phrases;
}

export const MOCK_ARABIC = mock((word) =>
  word.replace(/./g, (letter) => String.fromCharCode(0x628 + (letter.charCodeAt(0) % 19))),
);

/** Nearly as long as phrases may be. */
export const MOCK_WORDY = mock((word) => `${word} ${word.toLowerCase()}`);
