import {
  type AccountEntry,
  type FileAccount,
  type ReadAccount,
  RULES,
  type Rule,
} from "../columns/account.ts";
import { skippedTables } from "../columns/open-tables.ts";
import { headersByRole, type OpenTables, type Parts, unusedHeaders } from "../columns/parts.ts";
import type { Table } from "../formats/table.ts";

type Totals = Pick<ReadAccount, "studentsRead" | "studentsUsed" | "tests">;

/** Collects what the reader does to rows, and turns it into the account. */
export class Ledger {
  private readonly entries = new Map<Table, AccountEntry[]>();
  private readonly rowsRead = new Map<Table, number>();
  private readonly notes = new Set<string>();

  count(table: Table, rows: number): void {
    this.rowsRead.set(table, rows);
  }

  enter(rule: Rule, table: Table, row: number, student: string | null, year: number | null = null): void {
    const { effect, reason } = RULES[rule];
    const entries = this.entries.get(table) ?? [];
    if (entries.length === 0) this.entries.set(table, entries);
    entries.push({ file: table.file, row, student, year, rule, effect, reason });
  }

  note(text: string): void {
    this.notes.add(text);
  }

  account(tables: OpenTables, totals: Totals): ReadAccount {
    const read = [...tables.results, ...tables.rosters];
    const entriesOf = ([{ table }]: Parts) => this.entries.get(table) ?? [];
    const files = read.map((parts): FileAccount => {
      const [{ table, layout }] = parts;
      const rowsRead = this.rowsRead.get(table) ?? 0;
      return {
        name: table.file,
        kind: tables.rosters.includes(parts) ? "roster" : "results",
        layout: layout?.name ?? null,
        rowsRead,
        rowsUsed: rowsRead - entriesOf(parts).filter(({ effect }) => effect === "left out").length,
        columns: headersByRole(parts[0]),
      };
    });
    const entries = read.flatMap((parts) => entriesOf(parts).toSorted((a, b) => a.row - b.row));
    const counts = new Map<Rule, number>();
    for (const { rule } of entries) counts.set(rule, (counts.get(rule) ?? 0) + 1);
    return {
      ...totals,
      files,
      skipped: skippedTables(tables),
      rowsRead: files.reduce((sum, file) => sum + file.rowsRead, 0),
      rowsUsed: files.reduce((sum, file) => sum + file.rowsUsed, 0),
      entries,
      reasons: (Object.keys(RULES) as Rule[])
        .map((rule) => ({ rule, ...RULES[rule], rows: counts.get(rule) ?? 0 }))
        .filter(({ rows }) => rows > 0),
      notes: [...this.notes],
      // A vendor's export has up to 400 columns that nobody expects to be used.
      unusedColumns: [...new Set(read.filter(([{ layout }]) => !layout).flatMap(unusedHeaders))],
    };
  }
}
