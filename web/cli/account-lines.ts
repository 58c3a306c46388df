import { headerKey, type ReadAccount } from "../app/index.ts";
import { countOf, formatCount, quote, quoteList } from "../base/wording.ts";

const EXAMPLES = 3;

/** The account in brief. `savedTo` is the file that holds all of it, if there is one. */
export function accountLines(account: ReadAccount, savedTo?: string): string[] {
  const { files, rowsRead, rowsUsed, studentsRead, studentsUsed, reasons, entries, unusedColumns } = account;
  const read = `Read ${countOf(rowsRead, "row")} of ${countOf(studentsRead, "student")} from ${countOf(files.length, "file")}`;
  const used = `used ${countOf(rowsUsed, "row")} of ${countOf(studentsUsed, "student")}`;
  const lines = [`${read}; ${rowsUsed === rowsRead ? "used them all" : used}.`];

  for (const layout of new Set(files.flatMap((file) => file.layout ?? []))) {
    lines.push(
      `Recognized: ${layout} (${countOf(files.filter((file) => file.layout === layout).length, "file")}).`,
    );
  }
  const guessed = files.filter(({ layout, kind }) => layout === null || kind === "roster");
  const renamed = guessed.flatMap(({ columns }) =>
    Object.entries(columns).flatMap(([role, header]) =>
      header !== null && headerKey(header) !== headerKey(role) ? `${role} from ${quote(header)}` : [],
    ),
  );
  if (renamed.length > 0) lines.push(`Took ${[...new Set(renamed)].join(", ")}.`);
  const kept = [...new Set(guessed.flatMap(({ filterColumns }) => filterColumns))];
  if (kept.length > 0) lines.push(`Columns kept for filtering: ${quoteList(kept)}.`);
  if (unusedColumns.length > 0) lines.push(`Columns not used: ${quoteList(unusedColumns)}.`);

  for (const { rule, effect, reason, rows } of reasons) {
    lines.push(`${countOf(rows, "row")} ${effect}. ${reason}:`);
    for (const { file, row, student } of entries.filter((entry) => entry.rule === rule).slice(0, EXAMPLES)) {
      lines.push(`  ${file}, row ${row}${student === null ? "" : `, student ${quote(student)}`}`);
    }
    if (rows > EXAMPLES) {
      const where = savedTo ? `listed in ${savedTo}` : "which --account FILE lists";
      lines.push(`  and ${formatCount(rows - EXAMPLES)} more, ${where}`);
    }
  }
  return lines;
}
