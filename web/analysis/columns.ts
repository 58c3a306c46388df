// A design as plain data, and its values on any cohort's springs.
import { type Design, NO_DESIGN_ROW } from "../engine/values.ts";
import type { Cohort } from "../io/cohort.ts";
import { InputError } from "../io/problem.ts";

/** A spring, past or future. Covariates are those of the cohort's `row`. */
export interface Moment {
  row: number;
  time: number;
  grade: number;
  /** The student may have been an English learner for some time before `time` 0. */
  partway: boolean;
}

export type ColumnPart = { variable: string } & (
  | { power: number }
  | { equals: number | string }
  | { atLeast: number }
);

/** The product of its parts. The intercept has none. */
export interface Column {
  name: string;
  parts: ColumnPart[];
}

export interface Encoding {
  formula: string;
  columns: Column[];
  intercepts: number;
  /** The grades and times that have coefficients, where the terms give each its own. */
  grades: number[] | null;
  times: number[] | null;
  /** The effect of time is held at its value here. */
  longestTime: number | null;
  /** See `curveAt`. */
  flattening: number;
  /** Columns that were left out because the others already span them. */
  redundant: string[];
}

// A student who is first seen part-way has been learning for no longer than they have been at school.
const TYPICAL_YEARS_BEFORE = 2;

const entryGradeOf = ({ grade, time }: Moment): number => Math.max(0, grade - time);

/** Growth that starts at one unit a year and flattens: after `flattening` years it has slowed by a factor of e. */
export function curveAt(moment: Moment, flattening: number): number {
  const before = moment.partway ? Math.min(entryGradeOf(moment) / 2, TYPICAL_YEARS_BEFORE) : 0;
  return -flattening * Math.expm1(-(moment.time + before) / flattening);
}

const BUILT_IN = new Map<string, (moment: Moment, flattening: number) => number>([
  ["time", ({ time }) => time],
  ["grade", ({ grade }) => grade],
  ["curve", curveAt],
  ["entry_grade", entryGradeOf],
  ["partway", ({ partway }) => Number(partway)],
]);

export function isBuiltIn(variable: string): boolean {
  return BUILT_IN.has(variable);
}

export function covers({ grades, times }: Encoding, { grade, time }: Moment): boolean {
  return (grades?.includes(grade) ?? true) && (times?.includes(time) ?? true);
}

/** The file's columns that an encoding reads. */
export function covariatesIn({ columns }: Encoding): string[] {
  return [...new Set(columns.flatMap(({ parts }) => parts.map(({ variable }) => variable)))].filter(
    (name) => !isBuiltIn(name),
  );
}

function readerOf(cohort: Cohort, name: string): (row: number) => number | string {
  const covariate = cohort.covariates.get(name);
  if (!covariate)
    throw new InputError({
      column: name,
      message: "The model needs this column.",
      fix: "Add it to the file.",
    });
  return covariate.kind === "number"
    ? (row) => covariate.values[row]
    : (row) => covariate.levels[covariate.codes[row]];
}

function partValue(part: ColumnPart, value: number | string): number {
  if ("equals" in part) return Number(value === part.equals);
  return "atLeast" in part ? Number(Number(value) >= part.atLeast) : Number(value) ** part.power;
}

export function designOf(encoding: Encoding, cohort: Cohort, moments: Moment[]): Design {
  const readers = new Map(covariatesIn(encoding).map((name) => [name, readerOf(cohort, name)]));
  const values: number[] = [];
  let rows = 0;
  const addRow = (moment: Moment): number => {
    if (!covers(encoding, moment)) return NO_DESIGN_ROW;
    const time = Math.min(moment.time, encoding.longestTime ?? Infinity);
    const read = (variable: string): number | string =>
      variable === "time"
        ? time
        : (BUILT_IN.get(variable)?.(moment, encoding.flattening) ??
          readers.get(variable)?.(moment.row) ??
          Number.NaN);
    for (const { parts } of encoding.columns)
      values.push(parts.reduce((product, part) => product * partValue(part, read(part.variable)), 1));
    return rows++;
  };

  // A tree with a level for each thing that a row depends on finds repeats without building a key.
  type Branch = Map<unknown, Branch | number>;
  const root: Branch = new Map();
  const descend = (branch: Branch, key: unknown): Branch => {
    if (!branch.has(key)) branch.set(key, new Map());
    return branch.get(key) as Branch;
  };
  const covariates = [...readers.values()];
  const row = new Int32Array(moments.length);
  moments.forEach((moment, index) => {
    let branch = descend(descend(root, moment.partway), moment.grade);
    for (const read of covariates) branch = descend(branch, read(moment.row));
    if (!branch.has(moment.time)) branch.set(moment.time, addRow(moment));
    row[index] = branch.get(moment.time) as number;
  });
  return {
    distinct: { rows, columns: encoding.columns.length, values: Float64Array.from(values) },
    row,
    intercepts: encoding.intercepts,
  };
}
