import Papa from "papaparse";
import type { InputFile } from "../../base/input-file.ts";
import type { Problem } from "../../base/problem.ts";
import { formatCount } from "../../base/wording.ts";
import { textPieces } from "./decode.ts";
import { LIMITS } from "./limits.ts";
import { isFilled, type RowProblems, type RowVisitor } from "./table.ts";

interface Dialect {
  /** The header's, counting from 0. */
  line: number;
  width: number;
  delimiter: string;
  keepsEmptyRows: boolean;
}

const STRAY_QUOTE = {
  message: "A quotation mark is out of place or never closed, so rows run together.",
  fix: "Remove the stray mark, or save the file again from a spreadsheet program.",
};

export function overlongRow(file: string, row: number): Problem {
  return {
    file,
    row,
    message: `The row is longer than ${formatCount(LIMITS.rowCharacters)} characters.`,
    fix: "Check that this is a table of results, with a line for each row.",
  };
}

/** In `a, "b, c"` the parser would take the marks for text. A doubled mark inside a cell keeps its space. */
export function withoutSpacesBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  const edge = `[\\n${delimiter}]`;
  return text.replace(new RegExp(`(^|${edge}) +"(?=[^"]|"(?:${edge}|$))`, "g"), '$1"');
}

/** Visits the rows below the header, a piece of the text at a time. */
export function parseRows(
  { name: file, bytes }: InputFile,
  dialect: Dialect,
  visit: RowVisitor,
  problems: RowProblems,
  limit = Number.POSITIVE_INFINITY,
): void {
  const { line, width, delimiter, keepsEmptyRows } = dialect;
  const headerRow = line + 1;
  let row = line;
  let hasQuotes = false;
  let isOpenEnded = false;
  const parser: Papa.Parser = new Papa.Parser({
    delimiter,
    newline: "\n",
    // Fast mode takes twice as long.
    fastMode: false,
    step: ({ data: [cells], errors }: Papa.ParseStepResult<string[][]>) => {
      row++;
      if (errors.length > 0 || (hasQuotes && holdsSeveralRows(cells, dialect))) {
        const lastRow = row + cells.join(delimiter).trimEnd().split("\n").length - 1;
        const message = `Quotation marks in rows ${row} and ${lastRow} make one cell of all that lies between them.`;
        const fault = errors.length > 0 ? STRAY_QUOTE : { message, fix: "Remove both marks." };
        problems.add({ file, row, lastRow, ...fault, isSkippable: row > headerRow });
        row = lastRow;
      } else if (cells.length > width && cells.slice(width).some(isFilled)) {
        problems.add({
          file,
          row,
          message: `The row has ${cells.length} cells, but the header has ${width}.`,
          fix: "Put quotation marks around any value that holds the separator, or add the missing header.",
          isSkippable: true,
        });
      } else if (
        row > headerRow &&
        (cells.some(isFilled) || (keepsEmptyRows && cells.length >= Math.max(width, 2)))
      ) {
        visit(cells, row, isOpenEnded);
      }
      if (row - headerRow >= limit) parser.abort();
    },
  });

  let rest = "";
  let unfinished = 0;
  /** False if there is no going on. */
  const parseWholeRows = () => {
    rest = withoutSpacesBeforeQuotes(rest, delimiter);
    hasQuotes = rest.includes('"');
    const { meta }: Papa.ParseResult<string[]> = parser.parse(rest, 0, true);
    if (meta.aborted) return false;
    rest = rest.slice(meta.cursor);
    unfinished = rest.length;
    if (unfinished <= LIMITS.rowCharacters) return true;
    problems.add(rest.includes("\n") ? { file, row: row + 1, ...STRAY_QUOTE } : overlongRow(file, row + 1));
    return false;
  };
  for (const piece of withoutLines(textPieces(bytes), line)) {
    rest += piece;
    // A very long row must not be parsed anew for every piece.
    if (rest.length > Math.min(2 * unfinished, LIMITS.rowCharacters) && !parseWholeRows()) return;
  }
  if (!parseWholeRows()) return;
  isOpenEnded = true;
  parser.parse(rest, 0, false);
}

/** Two stray marks make valid CSV. Unlike a remark with line breaks, their lines each have a whole row's cells. */
function holdsSeveralRows(cells: string[], { delimiter, width }: Dialect): boolean {
  if (width < 2 || !cells.some((cell) => cell.includes("\n"))) return false;
  const lines = cells.join(delimiter).split("\n");
  return lines.filter((line) => line.split(delimiter).length >= width && /\d/.test(line)).length > 1;
}

function* withoutLines(pieces: Iterable<string>, count: number): Generator<string> {
  let left = count;
  for (const piece of pieces) {
    const lines = left > 0 ? piece.split("\n") : [piece];
    if (lines.length > left) yield lines.slice(left).join("\n");
    left = Math.max(left - (lines.length - 1), 0);
  }
}
