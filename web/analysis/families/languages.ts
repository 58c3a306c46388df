// Which language a file's word means, and the phrases that a page in it is written with.

import { headerKey } from "../../io/formats/table.ts";
import { ENGLISH, PHRASE_KEYS, type PhraseKey, type Phrases, SPANISH } from "./phrases.ts";

/** A district's own phrases, by the name of the language. They may be unfinished. */
export type Translations = Record<string, Partial<Phrases>>;

export interface Wording {
  language: string;
  /** For the browser's choice of fonts. `und` where the name is not known. */
  tag: string;
  direction: "ltr" | "rtl";
  phrases: Phrases;
}

export const BUILT_IN = new Map<string, Phrases>([
  ["English", ENGLISH],
  ["Spanish", SPANISH],
]);

export const UNKNOWN_TAG = "und";

const RIGHT_TO_LEFT =
  /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}\p{sc=Rohg}]/gu;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const inEnglish = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

let tagsByName: Map<string, string> | undefined;

function tagOfName(name: string): string | undefined {
  tagsByName ??= new Map([
    ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).flatMap((code) => {
      const known = inEnglish.of(code);
      return known ? [[headerKey(known), Intl.getCanonicalLocales(code)[0]] as const] : [];
    }),
    ["español", "es"],
    ["espanol", "es"],
    // As ISO 639-2 names it, and so many states' lists.
    ["spanishcastilian", "es"],
  ]);
  return tagsByName.get(headerKey(name));
}

/** "SPA", "es" and "spanish" are all Spanish. A word that is not known stands for itself. */
export function languageOf(word: string): { name: string; tag: string } {
  const code = /^([a-z]{2,3})([-_][A-Z]{2})?$/i.exec(word)?.[1];
  const tag = tagOfName(word) ?? (code && Intl.getCanonicalLocales(code)[0]);
  const name = tag && inEnglish.of(tag);
  return name ? { name, tag } : { name: word, tag: UNKNOWN_TAG };
}

/** The same for every spelling of a language. */
export function languageKey(word: string): string {
  return headerKey(languageOf(word).name);
}

export function translationOf(translations: Translations, language: string): Partial<Phrases> | undefined {
  const key = languageKey(language);
  return Object.entries(translations).find(([name]) => languageKey(name) === key)?.[1];
}

export function missingFrom(phrases: Partial<Phrases>): PhraseKey[] {
  return PHRASE_KEYS.filter((key) => !phrases[key]);
}

/** Null without a whole set of phrases, since a page never mixes two languages. */
export function wordingFor(translations: Translations, language: string): Wording | null {
  const { name, tag } = languageOf(language);
  const own = translationOf(translations, name);
  const phrases = own && missingFrom(own).length === 0 ? (own as Phrases) : BUILT_IN.get(name);
  if (!phrases) return null;
  // By the letters, since Kurdish and Punjabi are each written in both directions.
  const letters = phrases.introduction.replace(/\P{L}/gu, "");
  const isRightToLeft = letters.replace(RIGHT_TO_LEFT, "").length < letters.length / 2;
  return { language: name, tag, direction: isRightToLeft ? "rtl" : "ltr", phrases };
}

export function wordingOrEnglish(translations: Translations, language: string | undefined): Wording {
  return (language && wordingFor(translations, language)) || (wordingFor(translations, "English") as Wording);
}

/** A sentence for each language that was begun and not finished. */
export function unfinishedNotes(translations: Translations): string[] {
  return Object.entries(translations).flatMap(([language, phrases]) => {
    const missing = missingFrom(phrases);
    if (missing.length === 0) return [];
    const rest = missing.length > 8 ? ", and more" : "";
    const instead = BUILT_IN.has(language) ? `Exitcast's own ${language}` : "English";
    return `${language} lacks ${missing.length} of the ${PHRASE_KEYS.length} phrases: ${missing.slice(0, 8).join(", ")}${rest}. Until it has them all, its pages are wholly in ${instead}.`;
  });
}

/** A language that comes again takes the place of the earlier one. */
export function withTranslations(earlier: Translations, later: Translations): Translations {
  const kept = Object.entries(earlier).filter(([language]) => !translationOf(later, language));
  return { ...Object.fromEntries(kept), ...later };
}
