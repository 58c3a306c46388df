// A design as plain data, and its values on any cohort's springs.

import { kindsOf } from "../../base/distinct.ts";
import { InputError } from "../../base/problem.ts";
import { type Numbers, pick } from "../../base/typed-arrays.ts";
import type { Cohort, Covariate } from "../../cohort/cohort.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import { type Design, NO_DESIGN_ROW } from "../../engine/values.ts";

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
  /** A grade with too few tests for a coefficient of its own, and the grade whose coefficient it shares. */
  pooledGrades: { grade: number; sharedWith: number }[];
  /** Columns that were left out because the others already span them, or too few students bear on them. */
  redundant: string[];
  /** Columns that were kept though they describe a few students, so that the model must not be shared. */
  ofFew: string[];
}

// A student who is first seen part-way has been learning for no longer than they have been at school.
const TYPICAL_YEARS_BEFORE = 2;

const entryGradeOf = ({ grade, time }: Occasions, at: number): number => Math.max(0, grade[at] - time[at]);

/** Growth that starts at one unit a year and flattens: after `flattening` years it has slowed by a factor of e. */
export function curveAt(occasions: Occasions, at: number, flattening: number): number {
  const before = occasions.partway[at] * Math.min(entryGradeOf(occasions, at) / 2, TYPICAL_YEARS_BEFORE);
  return -flattening * Math.expm1(-(occasions.time[at] + before) / flattening);
}

type Reader = (occasions: Occasions, at: number, encoding: Encoding) => number | string;

function pooledGradeOf({ grade }: Occasions, at: number, { pooledGrades }: Encoding): number {
  return pooledGrades.find((one) => one.grade === grade[at])?.sharedWith ?? grade[at];
}

const BUILT_IN = new Map<string, Reader>([
  ["time", ({ time }, at, { longestTime }) => Math.min(time[at], longestTime ?? Infinity)],
  ["grade", pooledGradeOf],
  ["year", ({ year }, at) => year?.[at] ?? 0],
  ["curve", (occasions, at, { flattening }) => curveAt(occasions, at, flattening)],
  // From the true grade, a pooled grade's few students would be all that tells this term from the grades' own.
  [
    "entry_grade",
    (occasions, at, encoding) => Math.max(0, pooledGradeOf(occasions, at, encoding) - occasions.time[at]),
  ],
  ["partway", ({ partway }, at) => partway[at]],
  // Those who are still classified after unseen years are the slower ones, and the more so the first few years.
  ["unseen", ({ unseenYears }, at) => -Math.expm1(-unseenYears[at] / TYPICAL_YEARS_BEFORE)],
]);

export function isBuiltIn(variable: string): boolean {
  return BUILT_IN.has(variable);
}

export function covers({ grades, times }: Encoding, grade: number, time: number): boolean {
  return (grades?.includes(grade) ?? true) && (times?.includes(time) ?? true);
}

/** The calendar years that have a coefficient of their own. */
export function yearsIn({ columns }: Pick<Encoding, "columns">): number[] {
  return columns.flatMap(({ parts: [part] }) =>
    part?.variable === "year" && "equals" in part ? Number(part.equals) : [],
  );
}

/** The file's columns that an encoding reads. */
export function covariatesIn({ columns }: Encoding): string[] {
  return [...new Set(columns.flatMap(({ parts }) => parts.map(({ variable }) => variable)))].filter(
    (name) => !isBuiltIn(name),
  );
}

function covariateIn(cohort: Cohort, name: string): Covariate {
  const covariate = cohort.covariates.get(name);
  if (covariate) return covariate;
  throw new InputError({ column: name, message: "The model needs this column.", fix: "Add it to the file." });
}

/** A category's codes stand for its levels. */
export function numbersOf(covariate: Covariate): Numbers {
  return covariate.kind === "number" ? covariate.values : covariate.codes;
}

function readerOf(cohort: Cohort, variable: string): Reader {
  const builtIn = BUILT_IN.get(variable);
  if (builtIn) return builtIn;
  const covariate = covariateIn(cohort, variable);
  return covariate.kind === "number"
    ? ({ row }, at) => covariate.values[row[at]]
    : ({ row }, at) => covariate.levels[covariate.codes[row[at]]];
}

function partValue(part: ColumnPart, value: number | string): number {
  if ("equals" in part) return Number(value === part.equals);
  return "atLeast" in part ? Number(Number(value) >= part.atLeast) : Number(value) ** part.power;
}

export function designOf(encoding: Encoding, cohort: Cohort, occasions: Occasions): Design {
  const { grade, year, time, partway, unseenYears } = occasions;
  const years = year && yearsIn(encoding).length > 0 ? [year] : [];
  const covariates = covariatesIn(encoding).map((name) =>
    pick(numbersOf(covariateIn(cohort, name)), occasions.row),
  );
  const { kind, first } = kindsOf([time, grade, partway, unseenYears, ...years, ...covariates]);
  const columns = encoding.columns.map(({ parts }) =>
    parts.map((part) => ({ part, read: readerOf(cohort, part.variable) })),
  );
  const values = new Float64Array(first.length * columns.length);
  let rows = 0;
  const rowOfKind = first.map((at) => {
    if (!covers(encoding, grade[at], time[at])) return NO_DESIGN_ROW;
    columns.forEach((parts, column) => {
      values[rows * columns.length + column] = parts.reduce(
        (product, { part, read }) => product * partValue(part, read(occasions, at, encoding)),
        1,
      );
    });
    return rows++;
  });
  return {
    distinct: { rows, columns: columns.length, values: values.subarray(0, rows * columns.length) },
    row: pick(rowOfKind, kind),
    intercepts: encoding.intercepts,
  };
}
