import { quote } from "../../base/wording.ts";
import type { Assessment } from "../../cohort/assessments.ts";
import { DOMAINS, type ScoreColumn, ScoreState } from "../../cohort/cohort.ts";
import { type CellParser, isErrorValue } from "../cells/cells.ts";
import { numberParser } from "../cells/numbers.ts";
import { parseLevel, parseStatus, stateInLevel, stateOf } from "../cells/score-codes.ts";
import { companionsOf, type Role, type ScoreRole } from "../columns/columns.ts";
import { checkScores, SCORE_CODES } from "./doubtful-scores.ts";
import type { Source } from "./source.ts";

const FIX = "Write the scale score, E for exempt or N for not attempted, or leave the cell empty.";

/** One column, two, or one per domain. */
export function readScores(source: Source, assessment: Assessment, grades: Float32Array): ScoreColumn[] {
  const unusual = new Set<number>();
  const single: ScoreRole[] = source.has("score2") ? ["score", "score2"] : ["score"];
  const scores = (source.has("score") ? single : DOMAINS).map((role) => {
    const range = role === "score2" ? undefined : assessment.range;
    const values = source.numbers(role, (column, { table }) => {
      const parseNumber = numberParser(column.values, table.mayUseDecimalComma, FIX);
      const parse = range ? withinRange(parseNumber, assessment.name, range) : parseNumber;
      return (text) => (stateOf(text) === ScoreState.scored ? parse(text) : Number.NaN);
    });
    const states = source.readInto(new Uint8Array(source.size).fill(ScoreState.blank), role, () => stateOf);
    const { error, level } = companionsOf(role);
    const levels = level && readDetail(source, level, (text) => parseLevel(text, assessment));
    // Only a domain can be exempt, and a lone E in an overall level may be "Emergent".
    if (level && role !== "score") applyCodesInLevels(source, level, values, states);
    source.eachFound(
      role,
      () => errorValueIn,
      (_, record) => source.enter("errorValue", record),
    );
    for (const record of checkScores(source, role, { values, grades, range })) unusual.add(record);
    return { values, states, errors: readErrors(source, error), levels };
  });
  for (const record of unusual) source.enter("unusualScore", record);
  return scores;
}

function errorValueIn(text: string): string | null {
  return isErrorValue(text) ? text : null;
}

export function readStatuses(source: Source): Float64Array | null {
  return readDetail(source, "status", parseStatus);
}

/** A guessed column in which nothing can be read, such as a "status" of Active, is about something else. */
function readDetail(source: Source, role: Role, parse: (text: string) => number | null): Float64Array | null {
  for (const { layout, mapping, columns } of source.sheets) {
    const values = columns.get(role)?.values ?? [];
    if (layout || values.some((text) => (parse(text) ?? 0) > 0)) continue;
    mapping.delete(role);
    columns.delete(role);
  }
  return source.has(role) ? source.numbers(role, () => parse) : null;
}

function readErrors(source: Source, role: Role): Float64Array | null {
  if (!source.has(role)) return null;
  return source.numbers(role, ({ values }, { table }) => {
    const bare = (text: string) => text.replace(/^(±|\+\/-)\s*/, "");
    const parse = numberParser(values.map(bare), table.mayUseDecimalComma, "");
    return (text) => {
      if (stateOf(text) !== ScoreState.scored) return Number.NaN;
      const error = parse(bare(text));
      return typeof error === "number" && error > 0 ? error : null;
    };
  });
}

/** Some exports leave the score empty, or give the lowest one, and say why in the level. */
function applyCodesInLevels(source: Source, level: Role, values: Float64Array, states: Uint8Array): void {
  source.eachFound(
    level,
    () => stateInLevel,
    (state, record) => {
      if (states[record] !== ScoreState.scored && states[record] !== ScoreState.blank) return;
      if (states[record] === ScoreState.scored) source.enter("cancelledScore", record);
      states[record] = state;
      values[record] = Number.NaN;
    },
  );
}

function withinRange(parse: CellParser, test: string, [lowest, highest]: [number, number]): CellParser {
  return (text) => {
    const score = parse(text);
    if (typeof score !== "number" || (score >= lowest && score <= highest)) return score;
    const suspicion = SCORE_CODES.has(score)
      ? "looks like a code for a missing score"
      : score >= 1 && score <= 6
        ? "looks like a level"
        : "is not a scale score";
    return {
      message: `${quote(text)} ${suspicion}: ${test} scores run from ${lowest} to ${highest}.`,
      fix: FIX,
    };
  };
}
