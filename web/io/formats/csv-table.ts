import Papa from "papaparse";
import type { InputFile } from "../../base/input-file.ts";
import { InputError } from "../../base/problem.ts";
import type { ProblemList } from "../../base/problem-list.ts";
import { formatCount } from "../../base/wording.ts";
import { countLineEnds, firstBytes, textOf, textPieces } from "./decode.ts";
import { LIMITS } from "./limits.ts";
import { headerKey, isFilled, keptCopy, LONGEST_HEADER, type Table } from "./table.ts";

const LINES_SEARCHED = 40;
const BYTES_SEARCHED = 200_000;
const SAMPLED_BYTES = 1_000_000;
const SEPARATORS = [",", "\t", ";", "|", "^"];
// A title such as "School:, Lincoln, Year:, 2024" has a few of a header's words, but not this many.
const SURELY_A_HEADER = 4;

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
  if (start.includes("\0") || start.startsWith("%PDF")) {
    throw new InputError({
      file: file.name,
      message:
        "This is not CSV text. It may be an old .xls workbook, one with a password, a PDF file, or UTF-16 with no byte-order mark.",
      fix: 'Open it in a spreadsheet program and save it as CSV ("CSV UTF-8" in Excel) or as .xlsx.',
    });
  }
  const header = findHeader(start, knownHeaders);
  if (!header) {
    throw new InputError({
      file: file.name,
      message: "The file is empty.",
      fix: "Choose a file with a header row and rows of data below it.",
    });
  }
  if (header.filled > LIMITS.columns) {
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
    eachRow(visit, problems, limit) {
      const bytes = limit ? firstBytes(file.bytes, SAMPLED_BYTES) : file.bytes;
      parseRows({ name: file.name, bytes }, { ...header, keepsEmptyRows }, visit, problems, limit);
    },
  };
}

/** The first line, under any separator, with the most known headers; with none, the first of the widest. */
function findHeader(text: string, knownHeaders: ReadonlySet<string>): HeaderLine | null {
  const lines = text.split("\n", LINES_SEARCHED);
  let best: HeaderLine | null = null;
  for (let line = 0, offset = 0; line < lines.length; offset += lines[line++].length + 1) {
    if (!isFilled(lines[line])) continue;
    // A header may start with a cell that holds a line break.
    const nearby = lines.slice(line, line + 2).join("");
    for (const delimiter of SEPARATORS.filter((mark) => mark === "," || nearby.includes(mark))) {
      const config = { delimiter, newline: "\n", preview: 1, fastMode: false } as const;
      const [cells = []] = Papa.parse<string[]>(text.slice(offset), config).data;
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

function parseRows(
  { name: file, bytes }: InputFile,
  header: HeaderLine & { keepsEmptyRows: boolean },
  visit: (cells: string[], row: number) => void,
  problems: ProblemList,
  limit = Number.POSITIVE_INFINITY,
): void {
  const headerRow = header.line + 1;
  const width = header.cells.length;
  let row = header.line;
  const parser: Papa.Parser = new Papa.Parser({
    delimiter: header.delimiter,
    newline: "\n",
    // Fast mode takes twice as long.
    fastMode: false,
    step: ({ data, errors }: Papa.ParseStepResult<string[][]>) => {
      const cells = data[0];
      row++;
      if (errors.length > 0) {
        problems.add({
          file,
          row,
          message: "A quotation mark is out of place or never closed, so rows run together.",
          fix: "Remove the stray mark, or save the file again from a spreadsheet program.",
        });
      } else if (cells.length > width && cells.slice(width).some(isFilled)) {
        problems.add({
          file,
          row,
          message: `The row has ${cells.length} cells, but the header has ${width}.`,
          fix: "Put quotation marks around any value that holds the separator, or add the missing header.",
        });
      } else if (
        row > headerRow &&
        (cells.some(isFilled) || (header.keepsEmptyRows && cells.length >= Math.max(width, 2)))
      ) {
        visit(cells, row);
      }
      if (row - headerRow >= limit) parser.abort();
    },
  });

  let rest = "";
  let unfinished = 0;
  for (const piece of withoutLines(textPieces(bytes), header.line)) {
    rest += piece;
    // An open quotation mark makes one row of all that follows, which must not be parsed anew for every piece.
    if (rest.length < 2 * unfinished) continue;
    const { meta }: Papa.ParseResult<string[]> = parser.parse(rest, 0, true);
    if (meta.aborted) return;
    rest = rest.slice(meta.cursor);
    unfinished = rest.length;
  }
  parser.parse(rest, 0, false);
}

function* withoutLines(pieces: Iterable<string>, count: number): Generator<string> {
  let left = count;
  for (const piece of pieces) {
    const lines = left > 0 ? piece.split("\n") : [piece];
    if (lines.length > left) yield lines.slice(left).join("\n");
    left = Math.max(left - (lines.length - 1), 0);
  }
}
