import Papa from "papaparse";
import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import { formatCount } from "../../base/wording.ts";
import { overlongRow, parseRows, withoutSpacesBeforeQuotes } from "./csv-rows.ts";
import { countLineEnds, firstBytes, isUnicode, textOf } from "./decode.ts";
import { LIMITS } from "./limits.ts";
import { headerKey, isFilled, keptCopy, LONGEST_HEADER, type Table } from "./table.ts";

const LINES_SEARCHED = 40;
const BYTES_SEARCHED = 200_000;
const SAMPLED_BYTES = 1_000_000;
// A spreadsheet may pad its rows with empty cells, but has no more columns than this.
const WIDEST_SHEET = 16_384;
const SEPARATORS = [",", "\t", ";", "|", "^"];
// A title such as "School:, Lincoln, Year:, 2024" has a few of a header's words, but not this many.
const SURELY_A_HEADER = 4;

const SAVE_AGAIN = 'Open it in a spreadsheet program and save it as CSV ("CSV UTF-8" in Excel) or as .xlsx.';
/** What files hold that are named like a table, and are none. */
const NOT_CSV = [
  {
    pattern: /\0|^%PDF/,
    message:
      "This is not CSV text. It may be an old .xls workbook, one with a password, a PDF file, or UTF-16 with no byte-order mark.",
  },
  {
    pattern:
      /^\s*(<(!|\?xml|(html|head|body|meta|link|style|script|title|div|table|h\d)[\s>])|mime-version:)/i,
    message: "This is a web page or XML, whatever its name says. Some systems export a table in that way.",
  },
  {
    pattern: /^\s*(\[\s*)?\{\s*"/,
    message: "This is JSON, such as saved settings or a model, and no table.",
    fix: "Give it as what it is, apart from the tables.",
  },
];

interface HeaderLine {
  line: number;
  cells: string[];
  delimiter: string;
  known: number;
  filled: number;
}

/**
 * `knownHeaders` holds header keys. They tell the header from any title above it. With `keepsEmptyRows`, a row
 * that has all its separators is visited even if its cells are empty.
 */
export function readCsvTable(
  file: InputFile,
  knownHeaders: ReadonlySet<string>,
  { keepsEmptyRows = false } = {},
): Table {
  const start = textOf(firstBytes(file.bytes, BYTES_SEARCHED));
  const other = NOT_CSV.find(({ pattern }) => pattern.test(start));
  if (other) throw new InputError({ file: file.name, message: other.message, fix: other.fix ?? SAVE_AGAIN });
  if (file.bytes.length > LIMITS.rowCharacters && !start.includes("\n"))
    throw new InputError(overlongRow(file.name, 1));
  const header = findHeader(start, knownHeaders);
  if (!header) {
    throw new InputError({
      file: file.name,
      message: "The file is empty.",
      fix: "Choose a file with a header row and rows of data below it.",
    });
  }
  if (header.filled > LIMITS.columns || header.cells.length > WIDEST_SHEET) {
    throw new InputError({
      file: file.name,
      message: `The file has more than ${formatCount(LIMITS.columns)} columns.`,
      fix: "Delete the columns that are not needed.",
    });
  }
  let lineEnds: number | undefined;
  return {
    file: file.name,
    headers: header.cells.map((cell) => keptCopy(cell.trim())),
    headerRow: header.line + 1,
    hasRowsAbove: start.split("\n", header.line).some((line) => looksLikeRow(line, header)),
    get mostRows() {
      lineEnds ??= countLineEnds(file.bytes);
      return lineEnds;
    },
    mayUseDecimalComma: header.delimiter === ";",
    isTyped: file.isTyped,
    countsDaysFrom1904: file.countsDaysFrom1904,
    isUnicode: () => isUnicode(file.bytes),
    eachRow(visit, problems, limit) {
      const bytes = limit ? firstBytes(file.bytes, SAMPLED_BYTES) : file.bytes;
      parseRows(
        { name: file.name, bytes },
        { ...header, width: header.cells.length, keepsEmptyRows },
        visit,
        problems,
        limit,
      );
    },
  };
}

/** The first line, under any separator, with the most known headers; with none, the first of the widest. */
function findHeader(text: string, knownHeaders: ReadonlySet<string>): HeaderLine | null {
  const lines = text.split("\n", LINES_SEARCHED);
  const mended = text.includes(' "') ? withoutSpacesBeforeQuotes : (rest: string) => rest;
  let best: HeaderLine | null = null;
  for (let line = 0, offset = 0; line < lines.length; offset += lines[line++].length + 1) {
    if (!isFilled(lines[line])) continue;
    // A header may start with a cell that holds a line break.
    const nearby = lines.slice(line, line + 2).join("");
    for (const delimiter of SEPARATORS.filter((mark) => mark === "," || nearby.includes(mark))) {
      const config = { delimiter, newline: "\n", preview: 1, fastMode: false } as const;
      const [cells = []] = Papa.parse<string[]>(mended(text.slice(offset), delimiter), config).data;
      const known = cells.filter(
        (cell) => cell.length < LONGEST_HEADER && knownHeaders.has(headerKey(cell)),
      ).length;
      const filled = cells.filter(isFilled).length;
      const isWider =
        best && known === best.known && (known === 0 || line === best.line) && filled > best.filled;
      const isBlank = !/[^\s,;|^"]/.test(lines[line]);
      if (!isBlank && (!best || known > best.known || isWider)) {
        best = { line, cells, delimiter, known, filled };
      }
    }
    if (best && best.known >= SURELY_A_HEADER) break;
  }
  return best;
}

function looksLikeRow(line: string, { delimiter, filled }: HeaderLine): boolean {
  const cells = line.split(delimiter).filter(isFilled);
  return cells.length > filled / 2 && cells.filter((cell) => /^\W*\d/.test(cell)).length >= 2;
}
