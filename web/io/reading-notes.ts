import type { Records } from "./records.ts";
import type { Source } from "./source.ts";
import { quote, quoteList } from "./wording.ts";

/** What the user should know about the files as a whole. */
export function readingNotes(records: Records, source: Source): string[] {
  const notes: string[] = [];
  if (!records.year && !records.time) {
    notes.push(
      "There is no year column, so each grade counts as one year. A repeated grade needs a year column to be kept.",
    );
  }
  for (const [field, consequence] of [
    ["school", "no school"],
    ["exited", "an unknown outcome"],
  ] as const) {
    const lacking = source.sheets.filter(({ columns }) => !columns.has(field)).map(({ table }) => table.file);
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

function findZeroTwins(ids: string[]): [string, string] | null {
  const padded = ids.filter((id) => id.startsWith("0"));
  if (padded.length === 0) return null;
  const plain = new Set(ids.filter((id) => !id.startsWith("0")));
  const stripped = (id: string) => id.replace(/^0+/, "");
  const twin = padded.find((id) => plain.has(stripped(id)));
  return twin === undefined ? null : [twin, stripped(twin)];
}
