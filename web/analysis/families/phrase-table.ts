// The spreadsheet that a translator fills in: a row per phrase, and a column per language.

import type { NamedTable } from "../../io/formats/write-csv.ts";
import { languageKey } from "./language-names.ts";
import { BUILT_IN, type Translations, translationOf } from "./languages.ts";
import { ENGLISH, PHRASE_KEYS, type PhraseKey, placeholdersIn, TRANSLATORS_NOTES } from "./phrases.ts";

export const KEY = "Phrase";
export const NOTES = "Notes";
/** The last row has a mark for each phrase as it was written, so that what a translator changed can be told. */
export const MARKS = "as_downloaded";

/** The FNV-1a hash. */
export function markOf(key: PhraseKey, text: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(`${key} ${text}`)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}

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
    rows: [
      ...PHRASE_KEYS.map((key) => [key, noteOn(key), ...columns.map((phrases) => phrases?.[key] ?? "")]),
      [
        MARKS,
        "Leave this row as it is. It lets Exitcast tell what you changed.",
        ...columns.map((phrases) =>
          PHRASE_KEYS.flatMap((key) => (phrases?.[key] ? markOf(key, phrases[key]) : [])).join(" "),
        ),
      ],
    ],
    looks: [20, 35, ...languages.map(() => 45)].map((width) => ({ width, format: "sentences" })),
  };
}
