// Reads back the spreadsheet that a translator filled in.

import type { InputFile } from "../../base/input-file.ts";
import { InputError, type Problem } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { readCsvTable } from "../../io/formats/csv-table.ts";
import { tablesIn } from "../../io/formats/packed/unpack.ts";
import { headerKey } from "../../io/formats/table.ts";
import { BUILT_IN, languageKey, languageOf, type Translations } from "./languages.ts";
import { faultIn } from "./phrase-faults.ts";
import { KEY, NOTES } from "./phrase-table.ts";
import { PHRASE_KEYS, type PhraseKey, type Phrases } from "./phrases.ts";

const KNOWN_HEADERS = new Set([KEY, NOTES, ...BUILT_IN.keys()].map(headerKey));
/** Translators add columns of their own. */
const REMARKS = /\b(notes?|comments?|remarks?|questions?)\b/i;
const LARGEST_BYTES = 5_000_000;

function readColumns(file: InputFile, problems: ProblemList): [string, Partial<Phrases>][] {
  const table = file.bytes.length > LARGEST_BYTES ? null : readCsvTable(file, KNOWN_HEADERS);
  const keyColumn = table?.headers.map(headerKey).indexOf(headerKey(KEY)) ?? -1;
  if (!table || keyColumn < 0) {
    throw new InputError({
      file: file.name,
      message: `This is not a file of phrases: it has no column named ${KEY}.`,
      fix: "Download the phrases, fill them in, and keep the first row and the first column as they are.",
    });
  }
  const columns = table.headers.map((header): [string, Partial<Phrases>] => [languageOf(header).name, {}]);
  const seen = new Set<PhraseKey>();
  table.eachRow((cells, row) => {
    const complain = (at: number, fault: Pick<Problem, "message" | "fix">): void =>
      problems.add({ file: file.name, row, column: table.headers[at], ...fault });
    const typed = cells[keyColumn] ?? "";
    const key = PHRASE_KEYS.find((known) => headerKey(known) === headerKey(typed));
    if (!key || seen.has(key)) {
      return complain(keyColumn, {
        message: key ? `The phrase ${key} is given twice.` : `${quote(typed)} is not one of the phrases.`,
        fix: "Keep this column as it was downloaded, with one row for each phrase.",
      });
    }
    seen.add(key);
    cells.forEach((cell, at) => {
      const header = table.headers[at] ?? "";
      // Typing in a right-to-left script leaves unseen marks of direction inside the braces.
      const text = cell
        .normalize()
        .replace(/\s+/g, " ")
        .replace(/\{[\p{Cf} ]*(\w+)[\p{Cf} ]*\}/gu, (_, name) => `{${name.toLowerCase()}}`)
        .trim();
      if (text === "" || at === keyColumn || REMARKS.test(header)) return;
      const fault = header
        ? faultIn(key, text)
        : { message: `Column ${at + 1} has no heading.`, fix: "Put its language in the first row." };
      if (fault) complain(at, fault);
      else columns[at][1][key] = text;
    });
  }, problems);
  return columns;
}

/**
 * The languages that the files fill in or correct. Every translator's file has the English and the Spanish, so a
 * column that is empty or as Exitcast wrote it is passed over, and undoes nobody's work.
 */
export async function readPhraseFiles(files: InputFile[]): Promise<Translations> {
  const problems = new ProblemList();
  const read = new Map<string, [string, Partial<Phrases>]>();
  problems.tryEach(await tablesIn(files), (file) => {
    for (const [language, phrases] of readColumns(file, problems)) {
      const isSameAs = (other: Partial<Phrases> = {}) =>
        PHRASE_KEYS.every((key) => phrases[key] === other[key]);
      const earlier = read.get(languageKey(language));
      if (isSameAs() || isSameAs(BUILT_IN.get(language))) continue;
      if (earlier && !isSameAs(earlier[1])) {
        problems.add({
          file: file.name,
          message: `There are two different columns for ${quote(language)}.`,
          fix: "Keep one of them.",
        });
      }
      read.set(languageKey(language), [language, phrases]);
    }
  });
  problems.throwIfAny();
  return Object.fromEntries(read.values());
}
