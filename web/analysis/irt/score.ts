import { indices, orNull } from "../../base/arrays.ts";
import { countOf } from "../../base/wording.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Abilities } from "../../engine/irt.ts";
import { matrixRow } from "../../engine/matrices.ts";
import type { Matrix } from "../../engine/values.ts";
import type { ItemSet } from "../../io/items/item-set.ts";
import type { Responses, TestTaker } from "../../io/items/read-responses.ts";
import type { Standard } from "../../standards/standard.ts";
import type { Progress } from "../design/options.ts";
import { measure } from "./abilities.ts";
import { type Levels, levelsOf } from "./levels.ts";
import { matrixOfRows, rowsOfMatrix, unitDiagonal } from "./matrices.ts";
import { DEFAULT_SCALE, reportedScores, type Scale } from "./scales.ts";

export interface ScoringOptions {
  scales?: Scale[];
  /** For levels and a status. */
  standard?: Standard;
  /** For test takers to whom the file gives none. */
  grade?: number;
  year?: number;
}

export interface ScoredStudent extends Omit<TestTaker, "row">, Partial<Levels> {
  answered: number;
  /** Posterior means and their covariance, on the scale of ability. Null for someone with no answers. */
  estimates: number[] | null;
  se: number[] | null;
  covariance: number[][] | null;
  /** The same from each dimension's own items alone. */
  separate: { estimates: number[]; se: number[] } | null;
  /** In the order of `scoreNames`. Null when it takes in a dimension none of whose items was answered. */
  scaleScores: (number | null)[];
  scaleSe: (number | null)[];
}

export interface Precision {
  reliability: number | null;
  /** The root mean square of the standard errors. */
  typicalSe: number | null;
}

export interface Scores {
  dimensions: string[];
  correlations: number[][];
  /** The dimensions, then the composites. */
  scoreNames: string[];
  /** Of each scale score. `separate` is for a test of that dimension alone. */
  precision: (Precision & { score: string; separate: Precision | null })[];
  students: ScoredStudent[];
  hasLevels: boolean;
  simulated: boolean;
  notes: string[];
}

export function score(
  engine: Engine,
  set: ItemSet,
  responses: Responses,
  options: ScoringOptions = {},
  progress?: Progress,
): Scores {
  const { dimensions } = set;
  const size = dimensions.length;
  const reported = reportedScores(dimensions, options.scales ?? []);
  const measurement = measure(engine, set, responses, progress);
  const { bank, abilities, answered, reached } = measurement;

  // The abilities themselves come first, then the scale scores.
  const weights = matrixOfRows([...unitDiagonal(size), ...reported.map((one) => one.weights)]);
  const offsets = [...dimensions.map(() => 0), ...reported.map(({ offset }) => offset)];
  const [joint, separate] = [abilities, measurement.separate].map((own) =>
    engine.linearScores({ abilities: own, weights, offsets }),
  );

  const parts = reported.map((one) => indices(size).filter((d) => one.weights[d] !== 0));
  const students = responses.takers.map(({ student, school, year, grade, exited }, taker): ScoredStudent => {
    // The model can guess at a dimension from the others, but a report must not pass that off as a test result.
    const isReached = (d: number) => reached(taker, d);
    const isGiven = parts.map((own) => own.every(isReached));
    const isScored = answered[taker] > 0;
    return {
      student,
      school,
      year: year ?? options.year ?? null,
      grade: grade ?? options.grade ?? null,
      exited,
      answered: answered[taker],
      estimates: isScored ? matrixRow(joint.estimates, taker, size) : null,
      se: isScored ? matrixRow(joint.errors, taker, size) : null,
      covariance: isScored ? covarianceOf(abilities, taker) : null,
      separate: Number.isNaN(separate.estimates.values[taker * offsets.length])
        ? null
        : {
            estimates: matrixRow(separate.estimates, taker, size),
            se: matrixRow(separate.errors, taker, size),
          },
      scaleScores: givenOnly(joint.estimates, taker, isGiven),
      scaleSe: givenOnly(joint.errors, taker, isGiven),
    };
  });
  if (options.standard) {
    const scores = matrixOfRows(
      students.map(({ scaleScores }) => dimensions.map((_, d) => scaleScores[d] ?? Number.NaN)),
    );
    const units = dimensions.map((_, d) => reported[d].weights[d]);
    const grades = students.map(({ grade }) => grade);
    const years = students.map(({ year }) => year);
    const all = levelsOf(engine, { dimensions, abilities, scores, units, grades, years }, options.standard);
    for (const [taker, levels] of all.entries()) Object.assign(students[taker], levels);
  }

  const precisionOf = (from: typeof joint, index: number): Precision => ({
    reliability: orNull(from.reliability[size + index]),
    typicalSe: orNull(from.typicalError[size + index]),
  });
  return {
    dimensions,
    correlations: rowsOfMatrix(bank.correlation),
    scoreNames: reported.map(({ name }) => name),
    precision: reported.map(({ name }, index) => ({
      score: name,
      ...precisionOf(joint, index),
      separate: size > 1 && index < size ? precisionOf(separate, index) : null,
    })),
    students,
    hasLevels: Boolean(options.standard),
    simulated: responses.simulated,
    notes: [...measurement.notes, ...scoringNotes(students, options, set.simulated && !responses.simulated)],
  };
}

/** The scale scores, which end the row. */
function givenOnly({ values, columns }: Matrix, row: number, isGiven: boolean[]): (number | null)[] {
  const start = (row + 1) * columns - isGiven.length;
  const result = new Array<number | null>(isGiven.length);
  for (let at = 0; at < result.length; at++) result[at] = isGiven[at] ? values[start + at] : null;
  return result;
}

function covarianceOf({ means: { columns }, covariances: { values } }: Abilities, taker: number): number[][] {
  const stacked = { rows: values.length / columns, columns, values };
  return indices(columns).map((row) => matrixRow(stacked, taker * columns + row));
}

function scoringNotes(
  students: ScoredStudent[],
  { standard, scales = [] }: ScoringOptions,
  itemsAreSimulated: boolean,
): string[] {
  const partial = students.filter(
    ({ answered, scaleScores }) => answered > 0 && scaleScores.includes(null),
  ).length;
  const uncut = students.filter(({ levels, scaleScores }) =>
    levels?.some((level, d) => level === null && scaleScores[d] !== null),
  ).length;
  return [
    itemsAreSimulated &&
      "The item parameters are from simulated data, so these scores mean nothing for real students.",
    partial > 0 &&
      `${countOf(partial, "test taker")} answered no item of some dimension, and got no scale score for it.`,
    uncut > 0 &&
      `Some levels are missing for ${countOf(uncut, "test taker")}, whose grade or its cuts are not known.`,
    standard &&
      scales.length === 0 &&
      `Scale scores are ${DEFAULT_SCALE.centre} + ${DEFAULT_SCALE.unit} × ability, which is tied to no real test. Levels mean something only on the scale that the cuts were set on.`,
  ].filter((note): note is string => Boolean(note));
}
