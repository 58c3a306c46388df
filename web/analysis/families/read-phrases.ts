// Reads back the spreadsheet that a translator filled in.

import type { InputFile } from "../../base/input-file.ts";
import { InputError, type Problem } from "../../base/problem.ts";
import { ProblemList } from "../../base/problem-list.ts";
import { quote } from "../../base/wording.ts";
import { readCsvTable } from "../../io/formats/csv-table.ts";
import { tablesIn } from "../../io/formats/packed/unpack.ts";
import { headerKey } from "../../io/formats/table.ts";
import { languageKey, languageOf } from "./language-names.ts";
import { BUILT_IN, type Translations, translationOf } from "./languages.ts";
import { faultIn } from "./phrase-faults.ts";
import { KEY, MARKS, markOf, NOTES } from "./phrase-table.ts";
import { PHRASE_KEYS, type PhraseKey, type Phrases } from "./phrases.ts";

const KNOWN_HEADERS = new Set([KEY, NOTES, ...BUILT_IN.keys()].map(headerKey));
/** Translators add columns of their own. */
const REMARKS = /\b(notes?|comments?|remarks?|questions?)\b/i;
const LARGEST_BYTES = 5_000_000;

interface Column {
  language: string;
  phrases: Partial<Phrases>;
  /** Of the phrases as they were downloaded. Null for a file without them. */
  marks: string[] | null;
}

function readColumns(file: InputFile, problems: ProblemList): Column[] {
  const table = file.bytes.length > LARGEST_BYTES ? null : readCsvTable(file, KNOWN_HEADERS);
  const keyColumn = table?.headers.map(headerKey).indexOf(headerKey(KEY)) ?? -1;
  if (!table || keyColumn < 0) {
    throw new InputError({
      file: file.name,
      message: `This is not a file of phrases: it has no column named ${KEY}.`,
      fix: "Download the phrases, fill them in, and keep the first row and the first column as they are.",
    });
  }
  const columns = table.headers.map(
    (header): Column => ({ language: languageOf(header).name, phrases: {}, marks: null }),
  );
  const seen = new Set<PhraseKey>();
  table.eachRow((cells, row) => {
    const complain = (at: number, fault: Pick<Problem, "message" | "fix">): void =>
      problems.add({ file: file.name, row, column: table.headers[at], ...fault });
    const typed = cells[keyColumn] ?? "";
    if (headerKey(typed) === headerKey(MARKS)) {
      for (const [at, column] of columns.entries()) column.marks = (cells[at] ?? "").split(/\s+/);
      return;
    }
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
      else columns[at].phrases[key] = text;
    });
  }, problems);
  return columns;
}

/**
 * The languages that the files add or correct, each as it now stands. Every translator's file has the other languages
 * as they were when it was downloaded, so a phrase that was left as it was undoes no later work.
 */
export async function readPhraseFiles(files: InputFile[], earlier: Translations = {}): Promise<Translations> {
  const problems = new ProblemList();
  const read = new Map<string, { language: string } & Record<"left" | "typed", Partial<Phrases>>>();
  problems.tryEach(await tablesIn(files), (file) => {
    for (const { language, phrases, marks } of readColumns(file, problems)) {
      const found = read.get(languageKey(language)) ?? { language, left: {}, typed: {} };
      read.set(languageKey(language), found);
      for (const [key, text] of Object.entries(phrases) as [PhraseKey, string][]) {
        const isBuiltIn = text === BUILT_IN.get(language)?.[key];
        if (marks ? marks.includes(markOf(key, text)) : isBuiltIn) {
          if (!isBuiltIn) found.left[key] = text;
        } else if ((found.typed[key] ?? text) === text) {
          found.typed[key] = text;
        } else {
          problems.add({
            file: file.name,
            message: `There are two different columns for ${quote(language)}, which both change the phrase ${key}.`,
            fix: "Keep one of them.",
          });
        }
      }
    }
  });
  problems.throwIfAny();
  return Object.fromEntries(
    [...read.values()].flatMap(({ language, left, typed }) => {
      const own = translationOf(earlier, language);
      const before = { ...BUILT_IN.get(language), ...own };
      const now = { ...BUILT_IN.get(language), ...left, ...own, ...typed };
      return PHRASE_KEYS.some((key) => now[key] !== before[key]) ? [[language, now]] : [];
    }),
  );
}
