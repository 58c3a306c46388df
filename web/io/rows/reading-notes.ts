import { Dictionary, NOT_FOUND } from "../../base/dictionary.ts";
import { quote, quoteList } from "../../base/wording.ts";
import type { Records } from "./record-columns.ts";
import type { Sheet } from "./sheet.ts";
import type { Source } from "./source.ts";

/** What the user should know about the files as a whole. */
export function readingNotes(records: Records, source: Source): string[] {
  const sheets = source.keptSheets;
  const notes = severalYearsNotes(sheets);
  if (!records.year && !records.time) {
    notes.push(
      "There is no year column, so each grade counts as one year. A repeated grade needs a year column to be kept.",
    );
  }
  for (const [field, consequence] of [
    ["school", "no school"],
    ["exited", "an unknown outcome"],
  ] as const) {
    const lacking = sheets
      .filter(({ columns, yearsBack }) => !columns.has(field) && yearsBack === 0)
      .map(fileOf);
    if (lacking.length > 0 && source.has(field)) {
      notes.push(
        `There is no ${field} column in ${quoteList(lacking, 3)}, so those rows have ${consequence}.`,
      );
    }
  }
  const twins = findZeroTwins(records.student.labels);
  if (twins) {
    notes.push(
      `Ids such as ${quote(twins[0])} and ${quote(twins[1])} differ only in leading zeros, and count as different students. If a spreadsheet dropped the zeros, export that file again.`,
    );
  }
  return notes;
}

function fileOf({ table }: Sheet): string {
  return table.file;
}

function severalYearsNotes(sheets: Sheet[]): string[] {
  const about = (applies: (sheet: Sheet) => boolean, note: (files: string) => string) => {
    const files = [...new Set(sheets.filter(applies).map(fileOf))];
    return files.length > 0 ? [note(quoteList(files, 3))] : [];
  };
  return [
    ...about(
      ({ spring }) => spring !== null,
      (files) =>
        `The headers of ${files} name years. Each year in which a student has a score counts as a row.`,
    ),
    ...about(
      ({ gradeLag }) => gradeLag !== 0,
      (files) =>
        `There is one grade column in ${files}. It was taken as the grade in the year that it names, or else the last year, and one less for each year before. Add a grade column for each year if that is not so.`,
    ),
    ...about(
      ({ yearsBack }) => yearsBack > 0,
      (files) =>
        `Prior years were read from ${files}, and each counts as a row. They cover only students who were tested again, so add those years' own files if you have them.`,
    ),
  ];
}

function findZeroTwins(ids: string[]): [string, string] | null {
  const padded = ids.filter((id) => id.startsWith("0"));
  if (padded.length === 0) return null;
  const plain = Dictionary.of(ids.filter((id) => !id.startsWith("0")));
  const stripped = (id: string) => id.replace(/^0+/, "");
  const twin = padded.find((id) => plain.find(stripped(id)) !== NOT_FOUND);
  return twin === undefined ? null : [twin, stripped(twin)];
}
