import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import type { ProblemList } from "../../base/problem-list.ts";
import { quoteList } from "../../base/wording.ts";
import { type CellParser, type Complaint, isMissing } from "../cells/cells.ts";
import { numberParser } from "../cells/numbers.ts";
import { readCsvTable } from "../formats/csv-table.ts";
import { checkFileSizes } from "../formats/limits.ts";
import { cleanCell, findColumns, headerKey, isFilled, type Table } from "../formats/table.ts";

export const LEVELS = ["level2", "level3", "level4", "level5"] as const;
export type LevelColumn = (typeof LEVELS)[number];

const USUAL_HEADERS = {
  grade: ["grade", "grades", "gradelevel", "gradeband"],
  cut: ["cut", "cutscore", "cutoff", "exitscore"],
  cut2: ["cut2", "secondcut"],
  domain: ["domain"],
  level2: ["level2"],
  level3: ["level3"],
  level4: ["level4"],
  level5: ["level5"],
  from: ["from", "fromyear", "fromspring", "firstspring"],
  source: ["source"],
};
type CutsColumn = keyof typeof USUAL_HEADERS;

export const CUTS_HEADERS = new Set(Object.values(USUAL_HEADERS).flat());

// A full table has 52 rows, and as many again each time that it changes.
const MOST_ROWS = 1_000;
const LAYOUTS = "Use the columns grade,cut for one score, or grade,domain,level2,level3,level4,level5.";

export interface CutsRow {
  /** The row's own source, else the file's name. */
  source: string;
  text(column: CutsColumn): string;
  /** Null, after a complaint, if the cell holds no number. */
  number(column: CutsColumn): number | null;
  complain(column: CutsColumn, complaint: Complaint): void;
}

export function findCutsColumns(headers: string[]): Map<CutsColumn, number> {
  const keys = headers.map(headerKey);
  const columns = new Map<CutsColumn, number>();
  for (const [column, usual] of Object.entries(USUAL_HEADERS)) {
    const index = usual.map((key) => keys.indexOf(key)).find((found) => found >= 0);
    if (index !== undefined) columns.set(column as CutsColumn, index);
  }
  return columns;
}

export function readCutsRows(
  file: InputFile,
  problems: ProblemList,
): { levels: LevelColumn[]; rows: CutsRow[] } {
  checkFileSizes([file.bytes.length]);
  const table = readCsvTable(file, CUTS_HEADERS);
  const columns = findCutsColumns(table.headers);
  const levels = checkLayout(table, columns);

  const lines: { cells: string[]; row: number }[] = [];
  table.eachRow((cells, row) => {
    if (lines.length >= MOST_ROWS) throw refuse(table, `A cuts file may have ${MOST_ROWS} rows at most.`);
    const isFootnote = cells.filter(isFilled).length === 1 && /\p{L}{2}\W+\p{L}{2}/u.test(cells[0]);
    if (!isFootnote) lines.push({ cells: cells.map(cleanCell), row });
  }, problems);
  if (lines.length === 0) {
    problems.add({
      file: file.name,
      message: "There are no cuts below the header.",
      fix: "Add a row for each grade.",
    });
  }

  const cell = (cells: string[], column: CutsColumn) => cells[columns.get(column) ?? -1] ?? "";
  const numbers = lines.flatMap(({ cells }) =>
    (["cut", "cut2", ...LEVELS] as const).map((name) => cell(cells, name)),
  );
  const fix = "Write the lowest score that reaches the cut, or delete the row.";
  const parseNumber = numberParser(numbers, table.mayUseDecimalComma, fix);
  const parse: CellParser = (text) =>
    isMissing(text) ? { message: "The cut is missing.", fix } : parseNumber(text);

  const rows = lines.map(({ cells, row }): CutsRow => {
    const complain = (column: CutsColumn, complaint: Complaint) =>
      problems.add({ file: file.name, row, column: cell(table.headers, column), ...complaint });
    return {
      source: cell(cells, "source") || file.name,
      text: (column) => cell(cells, column),
      number: (column) => {
        const value = parse(cell(cells, column));
        if (typeof value === "number") return value;
        complain(column, value);
        return null;
      },
      complain,
    };
  });
  return { levels, rows };
}

/** The columns of levels, which a file of the scores that exit lacks. Some tests have no level 5. */
function checkLayout(table: Table, columns: Map<CutsColumn, number>): LevelColumn[] {
  const levels =
    columns.has("domain") || !columns.has("cut")
      ? LEVELS.filter((level) => level !== "level5" || columns.has(level))
      : [];
  const required: CutsColumn[] = levels.length === 0 ? ["grade", "cut"] : ["grade", "domain", ...levels];
  if (required.some((column) => !columns.has(column))) {
    throw refuse(table, `These are not the headers of a cuts file: ${quoteList(table.headers)}.`);
  }
  const twice = [...columns.values()]
    .map((index) => table.headers[index])
    .filter((header) => findColumns(table.headers, header).length > 1);
  if (twice.length > 0) throw refuse(table, `More than one column is called ${quoteList(twice)}.`);
  return levels;
}

function refuse({ file, headerRow }: Table, message: string): InputError {
  return new InputError({ file, row: headerRow, message, fix: LAYOUTS });
}
