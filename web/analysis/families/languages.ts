// The phrases that a page in a language is written with.

import { languageKey, languageOf } from "./language-names.ts";
import { ENGLISH, LATER_PHRASES, PHRASE_KEYS, type PhraseKey, type Phrases, SPANISH } from "./phrases.ts";

/** A district's own phrases, by the name of the language. They may be unfinished. */
export type Translations = Record<string, Partial<Phrases>>;

export interface Wording {
  language: string;
  tag: string;
  direction: "ltr" | "rtl";
  phrases: Phrases;
}

export const BUILT_IN = new Map<string, Phrases>([
  ["English", ENGLISH],
  ["Spanish", SPANISH],
]);

const RIGHT_TO_LEFT =
  /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}\p{sc=Rohg}]/gu;
const LEFT_TO_RIGHT_MARK = "\u200e";

/** Among right-to-left words, the groups of a phone number or a date would each be laid out from the right. */
export function withNumbersInOrder(text: string, direction: Wording["direction"]): string {
  if (direction === "ltr" && text.search(RIGHT_TO_LEFT) < 0) return text;
  const marked = (part: string): string => LEFT_TO_RIGHT_MARK + part + LEFT_TO_RIGHT_MARK;
  return text.replace(/[+(]*\p{Nd}+([\s()./\p{Pd}]+\p{Nd}+)+/gu, (number) =>
    marked(number.replace(/\P{Nd}+/gu, marked)),
  );
}

export function translationOf(translations: Translations, language: string): Partial<Phrases> | undefined {
  const key = languageKey(language);
  return Object.entries(translations).find(([name]) => languageKey(name) === key)?.[1];
}

function missingFrom(phrases: Partial<Phrases>): PhraseKey[] {
  return PHRASE_KEYS.filter((key) => !phrases[key] && !(key in LATER_PHRASES));
}

/** Null without a whole set of phrases, since a page never mixes two languages. */
export function wordingFor(translations: Translations, language: string): Wording | null {
  const { name, tag } = languageOf(language);
  const own = translationOf(translations, name);
  const phrases =
    own && missingFrom(own).length === 0 ? ({ ...LATER_PHRASES, ...own } as Phrases) : BUILT_IN.get(name);
  if (!phrases) return name === "Mandarin" ? wordingFor(translations, "Chinese") : null;
  // By the letters, since Kurdish and Punjabi are each written in both directions.
  const letters = phrases.introduction.replace(/\P{L}/gu, "");
  const isRightToLeft = letters.replace(RIGHT_TO_LEFT, "").length < letters.length / 2;
  if (!isRightToLeft) return { language: name, tag, direction: "ltr", phrases };
  const ordered = Object.entries(phrases).map(([key, text]) => [key, withNumbersInOrder(text, "rtl")]);
  return { language: name, tag, direction: "rtl", phrases: Object.fromEntries(ordered) };
}

export function wordingOrEnglish(translations: Translations, language: string | undefined): Wording {
  return (language && wordingFor(translations, language)) || (wordingFor(translations, "English") as Wording);
}

/** A sentence for each language that was begun and not finished. */
export function unfinishedNotes(translations: Translations): string[] {
  return Object.entries(translations).flatMap(([language, phrases]) => {
    const missing = missingFrom(phrases);
    const later = Object.keys(LATER_PHRASES).filter((key) => !phrases[key as PhraseKey]);
    if (missing.length === 0)
      return later.length === 0
        ? []
        : `${language} lacks the newer phrases ${later.join(", ")}. Its pages leave out what needs one, such as a goal that may not be the state's.`;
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
