import { type AccountEntry, type ReadAccount, RULES, type Rule } from "./account.ts";
import { headersByRole, unusedHeaders } from "./mapping.ts";
import type { Sheet } from "./sheet.ts";
import type { Table } from "./table.ts";

/** Collects what the reader does to rows, and turns it into the account. */
export class Ledger {
  private readonly entries = new Map<Table, AccountEntry[]>();
  private readonly notes = new Set<string>();

  enter(rule: Rule, table: Table, row: number, student: string | null): void {
    const { effect, reason } = RULES[rule];
    const entries = this.entries.get(table) ?? [];
    if (entries.length === 0) this.entries.set(table, entries);
    entries.push({ file: table.file, row, student, rule, effect, reason });
  }

  note(text: string): void {
    this.notes.add(text);
  }

  account(sheets: Sheet[], studentsRead: number, studentsUsed: number): ReadAccount {
    const entriesOf = (sheet: Sheet) => this.entries.get(sheet.table) ?? [];
    const files = sheets.map((sheet) => {
      const leftOut = entriesOf(sheet).filter(({ effect }) => effect === "left out").length;
      const { table, rowsRead } = sheet;
      return { name: table.file, rowsRead, rowsUsed: rowsRead - leftOut, columns: headersByRole(sheet) };
    });
    const entries = sheets.flatMap((sheet) => entriesOf(sheet).toSorted((a, b) => a.row - b.row));
    const reasons = (Object.keys(RULES) as Rule[])
      .map((rule) => ({ rule, ...RULES[rule], rows: entries.filter((entry) => entry.rule === rule).length }))
      .filter(({ rows }) => rows > 0);
    return {
      files,
      rowsRead: files.reduce((sum, file) => sum + file.rowsRead, 0),
      rowsUsed: files.reduce((sum, file) => sum + file.rowsUsed, 0),
      studentsRead,
      studentsUsed,
      entries,
      reasons,
      notes: [...this.notes],
      unusedColumns: [...new Set(sheets.flatMap(unusedHeaders))],
    };
  }
}
