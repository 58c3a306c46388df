// Which language a file's word means. Browsers know different languages, and by different names, so the list is our own.

import { headerKey } from "../../io/formats/table.ts";
// For each name: its tag, then its other ISO 639 codes in lower case, then its other names.
import LANGUAGES from "./languages.json" with { type: "json" };

export interface Language {
  name: string;
  /** For the browser's choice of fonts. `und` where the name is not known. */
  tag: string;
}

let known: Record<"byName" | "byCode", Map<string, Language>> | undefined;

function knownLanguages(): NonNullable<typeof known> {
  if (known) return known;
  known = { byName: new Map(), byCode: new Map() };
  for (const [name, others] of Object.entries(LANGUAGES)) {
    const language = { name, tag: others[0] };
    for (const word of [name, ...others]) {
      const words = /^[a-z]/.test(word) ? known.byCode : known.byName;
      if (!words.has(headerKey(word))) words.set(headerKey(word), language);
    }
  }
  return known;
}

/** As in es-419 and zh-Hant-TW, with or without the script. */
function languageOfCode(word: string): Language | undefined {
  const { byCode } = knownLanguages();
  const [, code, script = ""] = /^([a-z]{2,3})([-_][a-z]{4})?([-_]([a-z]{2}|\d{3}))?$/i.exec(word) ?? [];
  return code
    ? [word, code + script, code].map((tag) => byCode.get(headerKey(tag))).find(Boolean)
    : undefined;
}

const languageOfName = (word: string): Language | undefined => knownLanguages().byName.get(headerKey(word));

/** As in "01 - Spanish" and "Haitian; Haitian Creole". Any other word may name another language, as in "French (Creole)". */
function languageOfParts(text: string): Language | undefined {
  const parts = text
    .replace(/^\w+:\/\/.*#/, "")
    .split(/[;:,/()[\]=|–—]|\s-\s?|(?<=^\d+|^[A-Z]{2,3})[-. ]|[- ](?=\d+$)/)
    .map((part) => part.trim())
    .filter(Boolean);
  const words = parts.filter((part) => !/^([A-Z]?\d+|[A-Z]{2,3}|[a-z]{2,3})$/.test(part));
  const whole = languageOfName(words.join(" "));
  if (whole) return whole;
  const found = new Set(
    words.length > 0 ? words.map(languageOfName) : parts.flatMap((part) => languageOfCode(part) ?? []),
  );
  return found.size === 1 ? [...found][0] : undefined;
}

/** Whether a column's words are mostly codes, and not names. */
export function areCodes(words: string[]): boolean {
  const count = (isKind: (word: string) => unknown) => words.filter(isKind).length;
  return (
    count((word) => languageOfCode(word) && !languageOfName(word)) >=
    count((word) => languageOfName(word) && !languageOfCode(word))
  );
}

/**
 * "SPA", "es" and "01 - Spanish" are all Spanish. A word that is not known stands for itself. "Mon" is a language, and
 * "mon" the code of another unless the words around it are names.
 */
export function languageOf(word: string, isAmongCodes = true): Language {
  const [named, coded] = [languageOfName(word), languageOfCode(word)];
  const isCode = isAmongCodes && !/^[A-Z][a-z]+$/.test(word);
  return (
    (isCode ? (coded ?? named) : (named ?? coded)) ?? languageOfParts(word) ?? { name: word, tag: "und" }
  );
}

/** The same for every spelling of a language. */
export function languageKey(word: string): string {
  return headerKey(languageOf(word).name);
}
