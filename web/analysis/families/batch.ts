// Which language each of a batch of students is written to in.

import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { everyIndex, tally } from "../../base/typed-arrays.ts";
import { countOf, quoteList } from "../../base/wording.ts";
import type { HomeLanguages } from "./home-language.ts";
import { languageKey } from "./language-names.ts";
import { type Translations, type Wording, wordingFor, wordingOrEnglish } from "./languages.ts";

/** A district's choices for its family pages. */
export interface FamilyChoices {
  leavesForecastOff?: boolean;
  translations?: Translations;
  /** From a home language as the files give it, such as a state's code, to the language of its pages. */
  writtenIn?: Record<string, string>;
}

export interface LanguageCount {
  home: string;
  students: number;
  /** Null where there are no phrases, so that the pages are in English. */
  wording: Wording | null;
}

function wordingAtHome({ translations = {}, writtenIn = {} }: FamilyChoices, home: string): Wording | null {
  const key = languageKey(home);
  const chosen = Object.entries(writtenIn).find(([name]) => languageKey(name) === key);
  return wordingFor(translations, chosen?.[1] ?? home);
}

/** Gives each entry's wording. It is English where the home language is unknown, or has no phrases. */
export function wordingPicker(
  { names, codes }: HomeLanguages,
  choices: FamilyChoices,
): (entry: number) => Wording {
  const wordings = names.map((name) => wordingAtHome(choices, name));
  const english = wordingOrEnglish(choices.translations ?? {}, "English");
  return (entry) => wordings[codes[entry]] ?? english;
}

/** The commonest first. */
export function countLanguages(
  { names, codes }: HomeLanguages,
  choices: FamilyChoices,
  entries: Int32Array,
): LanguageCount[] {
  const counts = tally(
    entries.map((entry) => codes[entry] + 1),
    names.length + 1,
  );
  return names
    .flatMap((home, at) =>
      counts[at + 1] > 0 ? { home, students: counts[at + 1], wording: wordingAtHome(choices, home) } : [],
    )
    .sort((a, b) => b.students - a.students);
}

/** Who gets English for want of something better. */
export function fallbackNotes(counts: LanguageCount[], students: number): string[] {
  const sumOf = (some: LanguageCount[]): number => some.reduce((sum, one) => sum + one.students, 0);
  const untranslated = counts.filter(({ wording }) => !wording);
  const unknown = students - sumOf(counts);
  return [
    untranslated.length > 0 &&
      `There is no whole set of phrases for ${quoteList(untranslated.map(({ home }) => home))}, so English is used for ${countOf(sumOf(untranslated), "student")}.`,
    unknown > 0 &&
      `The files give no home language for ${countOf(unknown, "student")}, so English is used. Add a roster with a column named Home language.`,
  ].filter((note) => note !== false);
}

/** A language that a few students have points to them, so choices that name it do not go to every teacher. */
export function choicesToShare(homeLanguages: HomeLanguages, choices: FamilyChoices): FamilyChoices {
  const counts = countLanguages(homeLanguages, choices, everyIndex(homeLanguages.codes.length));
  const studentsWith = (language: string, isWrittenIn: boolean): number =>
    counts
      .filter(({ home, wording }) =>
        [home, isWrittenIn && wording?.language].some(
          (own) => own && languageKey(own) === languageKey(language),
        ),
      )
      .reduce((sum, { students }) => sum + students, 0);
  const translations = Object.entries(choices.translations ?? {}).filter(([language]) => {
    const students = studentsWith(language, true);
    return students === 0 || students >= SMALLEST_GROUP;
  });
  // These were chosen for somebody, even if the files no longer show for whom.
  const writtenIn = Object.entries(choices.writtenIn ?? {}).filter(
    ([home]) => studentsWith(home, false) >= SMALLEST_GROUP,
  );
  return {
    ...choices,
    translations: translations.length > 0 ? Object.fromEntries(translations) : undefined,
    writtenIn: writtenIn.length > 0 ? Object.fromEntries(writtenIn) : undefined,
  };
}
