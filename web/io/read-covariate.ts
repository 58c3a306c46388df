import { isMissing, yesOrNo } from "./cells.ts";
import { LIMITS } from "./limits.ts";
import type { Field } from "./mapping.ts";
import { looksNumeric, numberParser } from "./numbers.ts";
import { MISSING_CODES, outlierJudge } from "./outliers.ts";
import { ignoringCase, NO_LABEL, type Source } from "./source.ts";
import { formatCount, quote, quoteList } from "./wording.ts";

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
  const words = source
    .numbers(field, () => (text) => (isMissing(text) ? Number.NaN : Number(isWord(text))))
    .filter((flag) => !Number.isNaN(flag));
  const wordCount = words.reduce((sum, flag) => sum + flag, 0);
  return wordCount > SHARE_OF_WORDS_IN_A_CATEGORY * words.length
    ? readCategory(source, field, name)
    : readNumbers(source, field);
}

function readNumbers(source: Source, field: Field): CovariateRecords {
  const values = source.numbers(field, (column, { table }) => {
    const parse = numberParser(column.values, table.mayUseDecimalComma, FIX);
    return (text) => (isMissing(text) ? Number.NaN : (yesOrNo(text) ?? parse(text)));
  });
  // Counts and incomes have long tails, so only the usual codes are doubted.
  const judge = outlierJudge(values, CODES);
  values.forEach((value, record) => {
    if (judge(value) !== "code") return;
    source.complain(record, field, { message: `${value} looks like a code for a missing value.`, fix: FIX });
  });
  return { values, levels: null };
}

function readCategory(source: Source, field: Field, name: string): CovariateRecords {
  const { labels, codes } = source.labels(field, ignoringCase);
  if (labels.length > LIMITS.categories) {
    source.problems.add({
      column: name,
      message: `The column has ${formatCount(labels.length)} different values, such as ${quoteList(labels, 3)}, and a category may have ${LIMITS.categories}.`,
      fix: "Group the values, write them as plain numbers, or take the column out of the model.",
    });
  }
  source.ledger.note(`${quote(name)} was read as a category: ${quoteList(labels)}.`);
  return {
    values: new Float64Array(codes).map((code) => (code === NO_LABEL ? Number.NaN : code)),
    levels: labels,
  };
}
