import type { Problem } from "../../base/problem.ts";
import {
  type AccountEntry,
  type FileAccount,
  type ReadAccount,
  RULES,
  type Rule,
} from "../columns/account.ts";
import type { ReadOptions } from "../columns/columns.ts";
import { isFilterField } from "../columns/filter-columns.ts";
import { headerSetOf } from "../columns/header-sets.ts";
import { headersByRole, type OpenTables, type Parts, unusedHeaders } from "../columns/parts.ts";
import { namesSecret } from "../columns/private-columns.ts";
import { cleanCell, keptCopy, type Table } from "../formats/table.ts";

type Totals = Pick<ReadAccount, "studentsRead" | "studentsUsed" | "tests" | "skipped">;

/** Collects what the reader does to rows, and turns it into the account. */
export class Ledger {
  private readonly entries = new Map<Table, AccountEntry[]>();
  private readonly rowsRead = new Map<Table, number>();
  private readonly notes = new Set<string>();
  private readonly secrets = new Set<string>();
  private readonly skipped: Parts[] = [];
  private readonly options: ReadOptions;

  constructor(options: ReadOptions = {}) {
    this.options = options;
  }

  count(table: Table, rows: number): void {
    this.rowsRead.set(table, rows);
  }

  enter(
    rule: Rule,
    table: Table,
    row: number,
    student: string | null,
    year: number | null = null,
    detail = "",
  ): void {
    const { effect } = RULES[rule];
    const reason = detail ? `${RULES[rule].reason}. ${detail}` : RULES[rule].reason;
    const entries = this.entries.get(table) ?? [];
    if (entries.length === 0) this.entries.set(table, entries);
    entries.push({ file: table.file, row, student, year, rule, effect, reason });
  }

  /** Lists a problem's rows as left out, if the user chose to skip such rows. Returns how many it listed. */
  skipRows(
    problem: Problem,
    table: Table,
    student: string | null = null,
    year: number | null = null,
  ): number {
    const { row, lastRow = row, column, message, isSkippable } = problem;
    const { skipBadRows } = this.options;
    const isChosen = Array.isArray(skipBadRows) ? skipBadRows.includes(table.file) : skipBadRows;
    if (!isChosen || !isSkippable || !row || !lastRow) return 0;
    const detail = column ? `${column}: ${message}` : message;
    for (let each = row; each <= lastRow; each++) this.enter("badRow", table, each, student, year, detail);
    return lastRow - row + 1;
  }

  /** Lists every row of a table that the user chose to go on without. */
  skipTable(parts: Parts): void {
    const [{ table, mapping }] = parts;
    const [student] = mapping.get("student") ?? [-1];
    const enter = (row: number, id = "") =>
      this.enter("skippedFile", table, row, keptCopy(cleanCell(id)) || null);
    table.eachRow((cells, row) => enter(row, cells[student]), {
      add({ row = 0, lastRow = row }) {
        for (let each = row; each <= lastRow; each++) enter(each);
      },
    });
    this.count(table, this.entries.get(table)?.length ?? 0);
    this.skipped.push(parts);
  }

  /** For a column whose values give it away. */
  markSecret(header: string): void {
    this.secrets.add(header);
  }

  note(text: string): void {
    this.notes.add(text);
  }

  account(tables: OpenTables, totals: Totals): ReadAccount {
    const opened = [...tables.results, ...tables.rosters];
    const read = [...opened, ...this.skipped];
    const entriesOf = ([{ table }]: Parts) => this.entries.get(table) ?? [];
    const files = read.map((parts): FileAccount => {
      const [{ table, layout, system, mapping, derived, isEnrollment }] = parts;
      const rowsRead = this.rowsRead.get(table) ?? 0;
      return {
        name: table.file,
        kind: tables.rosters.includes(parts) ? "roster" : "results",
        listsEveryone: isEnrollment ?? null,
        headerSet: headerSetOf(table.headers),
        filterColumns: [...mapping].flatMap(([field, [column]]) =>
          isFilterField(field) ? (derived?.get(field)?.header ?? table.headers[column]) : [],
        ),
        unusedColumns: unusedHeaders(parts),
        secretColumns: table.headers.filter((header) => namesSecret(header) || this.secrets.has(header)),
        layout: (layout ?? system)?.name ?? null,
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
      rowsRead: files.reduce((sum, file) => sum + file.rowsRead, 0),
      rowsUsed: files.reduce((sum, file) => sum + file.rowsUsed, 0),
      entries,
      reasons: (Object.keys(RULES) as Rule[])
        .map((rule) => ({ rule, ...RULES[rule], rows: counts.get(rule) ?? 0 }))
        .filter(({ rows }) => rows > 0),
      notes: [...this.notes],
      // A vendor's export has up to 400 columns that nobody expects to be used.
      unusedColumns: [...new Set(opened.filter(([{ layout }]) => !layout).flatMap(unusedHeaders))],
    };
  }
}
