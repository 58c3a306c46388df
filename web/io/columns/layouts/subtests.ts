import { quote } from "../../../base/wording.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import { isMissing } from "../../cells/cells.ts";
import { cleanCell, findColumns, type Table } from "../../formats/table.ts";
import type { Layout } from "./layout.ts";

/** The table with each row's numbered subtests moved to columns named for their domains. */
export function withDomainColumns(table: Table, subtests: NonNullable<Layout["subtests"]>): Table {
  const patterns = [subtests.score, subtests.error, subtests.level];
  const slots = DOMAINS.map((_, slot) => {
    const find = (pattern: string) => findColumns(table.headers, pattern.replace("#", `${slot + 1}`))[0];
    return { label: find(subtests.label), columns: patterns.map(find) };
  });
  // A subtest's columns take the name of one domain, and each row's cells are swapped to fit.
  const headers = [...table.headers];
  slots.forEach(({ columns }, slot) => {
    columns.forEach((column, kind) => {
      if (column !== undefined) headers[column] = patterns[kind].replace("#", ` (${DOMAINS[slot]})`);
    });
  });

  const eachRow: Table["eachRow"] = (visit, problems, limit) => {
    const rearrange = (cells: string[], row: number, isOpenEnded: boolean) => {
      const moved = [...cells];
      for (const column of slots.flatMap(({ columns }) => columns)) if (column in cells) moved[column] = "";
      const seen = new Set<number>();
      for (const { label, columns } of slots) {
        const text = cleanCell(cells[label] ?? "");
        const name = text.toLowerCase();
        const domain = DOMAINS.findIndex((other) => name.includes(other) || name === other[0]);
        if (domain >= 0 && !seen.has(domain)) {
          seen.add(domain);
          columns.forEach((column, kind) => {
            if (column in cells) moved[slots[domain].columns[kind]] = cells[column];
          });
        } else if (text !== table.headers[label] && !isMissing(cleanCell(cells[columns[0]] ?? ""))) {
          problems.add({
            file: table.file,
            row,
            column: table.headers[label],
            message: `${quote(text)} does not say which domain this subtest's score belongs to.`,
            fix: `Write each of ${DOMAINS.join(", ")} once in the row.`,
          });
        }
      }
      visit(moved, row, isOpenEnded);
    };
    table.eachRow(rearrange, problems, limit);
  };
  return { ...table, headers, eachRow };
}
