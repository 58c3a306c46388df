// What can be wrong with one translated phrase.

import type { Problem } from "../../base/problem.ts";
import { quote } from "../../base/wording.ts";
import { ENGLISH, type PhraseKey, PLACEHOLDER, placeholdersIn } from "./phrases.ts";

/** Room for a wordy language, on a sheet that must stay one page. */
const longestFor = (key: PhraseKey): number => 2 * ENGLISH[key].length + 40;

export function faultIn(key: PhraseKey, text: string): Pick<Problem, "message" | "fix"> | null {
  if (/\?\?|\uFFFD|\p{L}\?\p{Ll}/u.test(text)) {
    return {
      message: `${quote(text)} seems to have lost letters when it was saved.`,
      fix: 'Save the translation as an Excel workbook, or as "CSV UTF-8".',
    };
  }
  const [wanted, given] = [ENGLISH[key], text].map(placeholdersIn);
  const lacking = wanted.find((placeholder) => !given.includes(placeholder));
  const stray =
    given.find((placeholder) => !wanted.includes(placeholder)) ??
    /\{[^{}]{0,20}\}|[{}]/.exec(text.replace(PLACEHOLDER, ""))?.[0];
  if (lacking || stray) {
    const faults = [
      lacking && `lacks ${lacking}`,
      stray && `has ${stray} where Exitcast can fill in nothing`,
    ];
    return {
      message: `The phrase ${key} ${faults.filter(Boolean).join(", and ")}.`,
      fix:
        wanted.length > 0
          ? `Copy ${wanted.join(" and ")} from the English, untranslated and with the braces.`
          : "Write it without braces.",
    };
  }
  // Vowel signs and accents take little room.
  const { length } = text.replace(/\p{M}/gu, "");
  if (length <= longestFor(key)) return null;
  return {
    message: `The phrase ${key} has ${length} characters, and the page has room for ${longestFor(key)}.`,
    fix: "Shorten it.",
  };
}
