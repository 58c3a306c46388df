import { quote, quoteList } from "../../base/wording.ts";
import {
  type Cohort,
  DOMAINS,
  PARTS,
  type Part,
  type PartColumn,
  type ScoreColumn,
  ScoreState,
  TENTHS,
} from "../../cohort/cohort.ts";
import { levelsOf, type TestDefinition } from "../../standards/test-definition.ts";
import { type CellParser, isErrorValue, isMissing } from "../cells/cells.ts";
import { numberParser } from "../cells/numbers.ts";
import { parseLevel, parseStatus, stateInLevel, stateOf } from "../cells/score-codes.ts";
import { companionsOf, type Role, type ScoreRole } from "../columns/columns.ts";
import { checkScores, SCORE_CODES } from "./doubtful-scores.ts";
import type { Sheet } from "./sheet.ts";
import type { Source } from "./source.ts";
import type { TextColumn } from "./text-column.ts";

const FIX = "Write the scale score, E for exempt or N for not attempted, or leave the cell empty.";
const MEANT_AS_LEVEL = /^-?[1-9]\d?([.,]\d+)?$/;

export function readScores(
  source: Source,
  test: TestDefinition,
  grades: Float32Array,
  roles: readonly ScoreRole[],
): ScoreColumn[] {
  const unusual = new Set<number>();
  const scores = roles.map((role) => {
    const range = role === "score2" ? undefined : test.range;
    const values = source.numbers(role, scoreParser(test.name, range));
    const states = source.readInto(new Uint8Array(source.size).fill(ScoreState.blank), role, () => stateOf);
    const { error, level } = companionsOf(role);
    const levels = level && readDetail(source, level, (text) => parseLevel(text, test.levels));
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

export function readOverall(
  source: Source,
  test: TestDefinition,
  grades: Float32Array,
): Pick<Cohort, "scores" | "parts"> {
  const scores = readScores(source, test, grades, source.has("score2") ? ["score", "score2"] : ["score"]);
  const given = PARTS.filter((part) => source.has(part) || source.has(`${part}_level`));
  const parts = Object.fromEntries(given.map((part) => [part, readPart(source, test, part)]));
  completeOverall(source, test, scores[0], parts);
  return { scores, parts };
}

function scoreParser(test: string, range: [number, number] | undefined) {
  return ({ values }: TextColumn, { table }: Sheet): CellParser => {
    const parseNumber = numberParser(values, table.mayUseDecimalComma, FIX);
    const parse = range ? withinRange(parseNumber, test, range) : parseNumber;
    return (text) => (stateOf(text) === ScoreState.scored ? parse(text) : Number.NaN);
  };
}

/** Beside an overall score, a part that cannot be read is listed and not refused. */
function readPart(source: Source, test: TestDefinition, part: Part): PartColumn {
  const values = source.readInto(new Float32Array(source.size).fill(Number.NaN), part, (column, sheet) => {
    const parse = scoreParser(test.name, test.range)(column, sheet);
    return (text) => {
      const score = parse(text);
      return typeof score === "number" || !sheet.columns.has("score") ? score : null;
    };
  });
  const states = source.readInto(new Uint8Array(source.size).fill(ScoreState.blank), part, () => stateOf);
  values.forEach((value, record) => {
    if (Number.isNaN(value) && states[record] === ScoreState.scored) states[record] = ScoreState.blank;
  });
  const level = `${part}_level` as const;
  if (!source.has(level)) return { values, states, levels: null };
  applyCodesInLevels(source, level, values, states);
  const levels = source.readInto(new Uint8Array(source.size), level, () => (text) => {
    const parsed = parseLevel(text, levelsOf(test, part));
    return parsed && Math.round(TENTHS * parsed);
  });
  return { values, states, levels };
}

/** For files that give the four domains alone. */
function completeOverall(
  source: Source,
  test: TestDefinition,
  overall: ScoreColumn,
  parts: Cohort["parts"],
): void {
  const sheets = source.keptSheets.filter(({ columns }) => !columns.has("score"));
  if (sheets.length === 0) return;
  const weights = DOMAINS.map((domain) => test.overallWeights?.[domain] ?? 1);
  const total = weights.reduce((sum, weight) => sum + weight);
  source.eachKept((record) => {
    const mean =
      DOMAINS.reduce(
        (sum, domain, at) => sum + weights[at] * (parts[domain]?.values[record] ?? Number.NaN),
        0,
      ) / total;
    overall.values[record] = test.overallWeights ? Math.round(mean) : mean;
    if (!Number.isNaN(mean)) overall.states[record] = ScoreState.scored;
  }, sheets);
  source.ledger.note(
    `There is no overall score in ${quoteList(
      sheets.map(({ table }) => table.file),
      3,
    )}, so it is taken as the ${test.overallWeights ? "test's weighted" : "plain"} mean of the four domains.`,
  );
}

function errorValueIn(text: string): string | null {
  return isErrorValue(text) ? text : null;
}

export function readStatuses(source: Source): Float64Array | null {
  return readDetail(source, "status", parseStatus);
}

/** A rating that the file withholds must not be worked out in its place. */
export function readRatings(source: Source, { levels }: TestDefinition): Float64Array | null {
  return readDetail(source, "status", (text) => {
    const level = parseLevel(text, levels);
    return Number.isNaN(level) && !isMissing(text) ? 0 : level;
  });
}

/** A guessed column in which nothing can be read, such as a "status" of Active, is about something else. */
function readDetail(source: Source, role: Role, parse: (text: string) => number | null): Float64Array | null {
  for (const { layout, table, mapping, columns } of source.sheets) {
    const values = columns.get(role)?.values ?? [];
    const isOfKind = (text: string) =>
      (parse(text) ?? 0) > 0 || (role !== "status" && MEANT_AS_LEVEL.test(text));
    if (layout || values.some(isOfKind) || (table.isTyped && values.some(Boolean))) continue;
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
function applyCodesInLevels(
  source: Source,
  level: Role,
  values: Float64Array | Float32Array,
  states: Uint8Array,
): void {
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
