import Papa from "papaparse";
import { decodeText } from "./decode.ts";
import type { InputFile } from "./input-file.ts";
import { LIMITS } from "./limits.ts";
import { InputError } from "./problem.ts";
import type { ProblemList } from "./problem-list.ts";
import { headerKey, isFilled, type Table } from "./table.ts";
import { formatCount } from "./wording.ts";

const LINES_SEARCHED = 40;
const CHARACTERS_SEARCHED = 200_000;
// A title such as "School:, Lincoln, Year:, 2024" has a few of a header's words, but not this many.
const SURELY_A_HEADER = 4;

interface HeaderLine {
  line: number;
  offset: number;
  cells: string[];
  delimiter: string;
  known: number;
  filled: number;
}

/** `knownHeaders` holds header keys. They tell the header from any title above it. */
export function readCsvTable(file: InputFile, knownHeaders: ReadonlySet<string>): Table {
  const text = decodeText(file);
  const header = findHeader(text, knownHeaders);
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
  return {
    file: file.name,
    headers: header.cells.map((cell) => cell.trim()),
    headerRow: header.line + 1,
    mostRows: countLineEnds(text),
    mayUseDecimalComma: header.delimiter === ";",
    eachRow: (visit, problems, limit) => parseRows(file.name, text, header, visit, problems, limit),
  };
}

/** The first line with the most known headers; with none, the first of the widest. */
function findHeader(text: string, knownHeaders: ReadonlySet<string>): HeaderLine | null {
  const lines = text.slice(0, CHARACTERS_SEARCHED).split("\n", LINES_SEARCHED);
  let best: HeaderLine | null = null;
  for (let line = 0, offset = 0; line < lines.length; offset += lines[line++].length + 1) {
    if (!isFilled(lines[line])) continue;
    const { data, meta } = Papa.parse<string[]>(lines.slice(line).join("\n"), {
      newline: "\n",
      preview: 1,
      skipEmptyLines: true,
    });
    const cells = data[0] ?? [];
    const known = cells.filter((cell) => knownHeaders.has(headerKey(cell))).length;
    const filled = cells.filter(isFilled).length;
    if (filled > 0 && (!best || known > best.known || (best.known === 0 && filled > best.filled))) {
      best = { line, offset, cells, delimiter: meta.delimiter, known, filled };
    }
    if (known >= SURELY_A_HEADER) break;
  }
  return best;
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0 && count <= LIMITS.rows; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

function parseRows(
  file: string,
  text: string,
  header: HeaderLine,
  visit: (cells: string[], row: number) => void,
  problems: ProblemList,
  limit = Number.POSITIVE_INFINITY,
): void {
  const headerRow = header.line + 1;
  const width = header.cells.length;
  let row = header.line;
  Papa.parse<string[]>(text.slice(header.offset), {
    delimiter: header.delimiter,
    newline: "\n",
    // Fast mode splits the whole text into lines first, which doubles the memory.
    fastMode: false,
    step: ({ data: cells, errors }, parser) => {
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
      } else if (row > headerRow && cells.some(isFilled)) {
        visit(cells, row);
      }
      if (row - headerRow >= limit) parser.abort();
    },
  });
}
