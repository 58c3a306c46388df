import { type CellParser, isMissing } from "./cells.ts";
import { DOMAINS, type Domain, type ScoreColumn, ScoreState } from "./cohort.ts";
import { numberParser } from "./numbers.ts";
import { MISSING_CODES, outlierJudge } from "./outliers.ts";
import type { Source } from "./source.ts";
import { quote } from "./wording.ts";

const SCORE_CODES = new Set([0, -1, ...MISSING_CODES]);
const LOWEST_DOMAIN_SCORE = 100;
const HIGHEST_DOMAIN_SCORE = 997;

const FIX = "Write the scale score, E for exempt or N for not attempted, or leave the cell empty.";

function stateOf(text: string): number {
  if (/^(e|exempt|exempted)$/i.test(text)) return ScoreState.exempt;
  if (/^(n|not attempted|did not attempt)$/i.test(text)) return ScoreState.notAttempted;
  if (
    isMissing(text) ||
    /^(inv|invalidated|d|not determined|insufficient to score|abs|absent)$/i.test(text)
  ) {
    return ScoreState.blank;
  }
  return ScoreState.scored;
}

/** One column, or one per domain. */
export function readScores(source: Source): ScoreColumn[] {
  if (!source.has("score")) return DOMAINS.map((domain) => readScoreColumn(source, domain, withThreeDigits));
  const column = readScoreColumn(source, "score", (parse) => parse);
  checkOutliers(source, column.values);
  return [column];
}

function readScoreColumn(
  source: Source,
  field: "score" | Domain,
  restrict: (parse: CellParser) => CellParser,
): ScoreColumn {
  const values = source.numbers(field, (column, { table }) => {
    const parse = restrict(numberParser(column.values, table.mayUseDecimalComma, FIX));
    return (text) => (stateOf(text) === ScoreState.scored ? parse(text) : Number.NaN);
  });
  return { values, states: new Uint8Array(source.numbers(field, () => stateOf)), errors: null, levels: null };
}

function withThreeDigits(parse: CellParser): CellParser {
  return (text) => {
    const score = parse(text);
    if (typeof score !== "number" || (score >= LOWEST_DOMAIN_SCORE && score <= HIGHEST_DOMAIN_SCORE))
      return score;
    const suspicion = SCORE_CODES.has(score)
      ? "looks like a code for a missing score"
      : score >= 1 && score <= 5
        ? "looks like a level"
        : "is not a domain score";
    return {
      message: `${quote(text)} ${suspicion}: ELPA21 domain scores have three digits, from ${LOWEST_DOMAIN_SCORE} to ${HIGHEST_DOMAIN_SCORE}.`,
      fix: FIX,
    };
  };
}

function checkOutliers(source: Source, scores: Float64Array): void {
  const judge = outlierJudge(scores, SCORE_CODES);
  scores.forEach((score, record) => {
    const verdict = judge(score);
    if (verdict === "unusual") source.enter("unusualScore", record);
    if (verdict === "ordinary" || verdict === "unusual") return;
    const suspicion = verdict === "code" ? "a code for a missing score" : "a typing mistake";
    source.complain(record, "score", {
      message: `${quote(source.text(record, "score"))} is far from all the other scores, and looks like ${suspicion}.`,
      fix: "Correct it, or leave the cell empty if there is no score.",
    });
  });
}
