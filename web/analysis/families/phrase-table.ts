// The spreadsheet that a translator fills in: a row per phrase, and a column per language.

import type { NamedTable } from "../../io/formats/write-csv.ts";
import { BUILT_IN, languageKey, type Translations, translationOf } from "./languages.ts";
import { ENGLISH, PHRASE_KEYS, type PhraseKey, placeholdersIn, TRANSLATORS_NOTES } from "./phrases.ts";

export const KEY = "Phrase";
export const NOTES = "Notes";

function noteOn(key: PhraseKey): string | null {
  const kept = placeholdersIn(ENGLISH[key]);
  const keep = kept.length > 0 && `Keep ${kept.join(" and ")} untranslated, in any order.`;
  return [TRANSLATORS_NOTES[key], keep].filter(Boolean).join(" ") || null;
}

/** With what has been translated so far, and an empty column for each other of the `homeLanguages`. */
export function phraseTable(translations: Translations, homeLanguages: string[]): NamedTable {
  const names = [...BUILT_IN.keys(), ...Object.keys(translations), ...homeLanguages];
  const keys = names.map(languageKey);
  const languages = names.filter((_, at) => keys.indexOf(keys[at]) === at);
  const columns = languages.map((name) => translationOf(translations, name) ?? BUILT_IN.get(name));
  return {
    name: "Phrases",
    header: [KEY, NOTES, ...languages],
    rows: PHRASE_KEYS.map((key) => [key, noteOn(key), ...columns.map((phrases) => phrases?.[key] ?? "")]),
    looks: [20, 35, ...languages.map(() => 45)].map((width) => ({ width, format: "sentences" })),
  };
}
