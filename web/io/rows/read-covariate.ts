import { formatCount, quote, quoteList } from "../../base/wording.ts";
import { isMissing, yesOrNo } from "../cells/cells.ts";
import { looksNumeric, numberParser } from "../cells/numbers.ts";
import { eachOutlier, MISSING_CODES } from "../cells/outliers.ts";
import type { Field } from "../columns/mapping.ts";
import { LIMITS } from "../formats/limits.ts";
import { ignoringCase, NO_LABEL, readLabels } from "./labels.ts";
import type { Source } from "./source.ts";

/** A column with fewer words than this among its numbers is numeric, and the words are mistakes. */
const SHARE_OF_WORDS_IN_A_CATEGORY = 0.1;
const CODES = new Set(MISSING_CODES);
const FIX = "Correct it, or leave the cell empty if the value is unknown.";

export interface CovariateRecords {
  /** NaN where missing. For a category, an index into `levels`. */
  values: Float64Array;
  levels: string[] | null;
}

export function readCovariate(source: Source, name: string): CovariateRecords {
  const field: Field = `covariate:${name}`;
  const isWord = (text: string) => !looksNumeric(text) && yesOrNo(text) === null;
  let filled = 0;
  let words = 0;
  let hasBlanks = false;
  const marks = new Map<string | number, string>();
  source.eachColumn(field, (column, sheet) => {
    source.countCodes(column, sheet).forEach((count, code) => {
      const text = column.values[code];
      hasBlanks ||= count > 0 && text === "";
      if (count === 0 || isMissing(text)) return;
      filled += count;
      if (isWord(text)) words += count;
      if (marks.size < 2) marks.set(yesOrNo(text) ?? ignoringCase(text), text);
    });
  });
  const [mark] = marks.values();
  // Exports often mark a group with Y or its name, and leave everyone else blank.
  if (hasBlanks && marks.size === 1 && (words > 0 || yesOrNo(mark) === 1)) {
    source.ledger.note(
      `${quote(name)} has only ${quote(mark)} and empty cells, so an empty one was read as no.`,
    );
    const values = source.numbers(
      field,
      () => (text) => (text === "" ? 0 : isMissing(text) ? Number.NaN : 1),
    );
    return { values, levels: words > 0 ? ["No", mark] : null };
  }
  return words > SHARE_OF_WORDS_IN_A_CATEGORY * filled
    ? readCategory(source, field, name)
    : readNumbers(source, field);
}

function readNumbers(source: Source, field: Field): CovariateRecords {
  const values = source.numbers(field, (column, { table }) => {
    const parse = numberParser(column.values, table.mayUseDecimalComma, FIX);
    return (text) => (isMissing(text) ? Number.NaN : (yesOrNo(text) ?? parse(text)));
  });
  // Counts and incomes have long tails, so only the usual codes are doubted.
  eachOutlier(values, source.tally(field, values), CODES, (verdict, record) => {
    if (verdict !== "code") return;
    source.complain(record, field, {
      message: `${values[record]} looks like a code for a missing value.`,
      fix: FIX,
    });
  });
  return { values, levels: null };
}

function readCategory(source: Source, field: Field, name: string): CovariateRecords {
  const { labels, codes } = readLabels(source, field, ignoringCase);
  if (labels.length > LIMITS.categories) {
    source.problems.add({
      column: name,
      message: `The column has ${formatCount(labels.length)} different values, such as ${quoteList(labels, 3)}, and a category may have ${LIMITS.categories}.`,
      fix: "Group the values, write them as plain numbers, or take the column out of the model.",
    });
  }
  source.ledger.note(`${quote(name)} was read as a category: ${quoteList(labels)}.`);
  const values = new Float64Array(codes);
  for (let record = 0; record < values.length; record++)
    if (codes[record] === NO_LABEL) values[record] = Number.NaN;
  return { values, levels: labels };
}
