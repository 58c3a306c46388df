// From terms to columns. An encoding is fixed on the rows that are fitted, and then serves any others.

import { distinctValues, kindsOf } from "../../base/distinct.ts";
import { InputError } from "../../base/problem.ts";
import { extentOf, pick, tally } from "../../base/typed-arrays.ts";
import { type Cohort, gradeLabel } from "../../cohort/cohort.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import { clockOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { type Column, designOf, type Encoding, numbersOf } from "./columns.ts";
import { type Observed, occasionsOf } from "./observe.ts";
import { type Factor, formulaOf, isAlone, type Term, termName } from "./terms.ts";

export interface FittedRows {
  cohort: Cohort;
  /** One of each kind, since an encoding cannot tell the others from it. */
  occasions: Occasions;
  /** How many rows each of them stands for. */
  counts: Int32Array;
}

export function fittedRowsOf(observed: Observed, rows: Int32Array): FittedRows {
  const { cohort, time, partway, unseenYears } = observed;
  const columns = [
    time,
    cohort.grade,
    partway,
    unseenYears,
    clockOf(cohort),
    ...[...cohort.covariates.values()].map(numbersOf),
  ];
  const { kind, first } = kindsOf(
    rows.length === time.length ? columns : columns.map((column) => pick(column, rows)),
  );
  return { cohort, occasions: occasionsOf(observed, pick(rows, first)), counts: tally(kind, first.length) };
}

export const USUAL_FLATTENING = 3;

const MOST_COLUMNS = 120;
const FEWEST_IN_A_GRADE = 10;
const MOST_PERIODS = 30;
const FEWEST_IN_LAST_PERIOD = 20;
const INTERCEPT: Column = { name: "intercept", parts: [] };

/** Each of `years` gets a mean of its own, which no coming year shares. */
export function encodeGrowth(
  engine: Engine,
  terms: Term[],
  fitted: FittedRows,
  flattening: number,
  years: number[],
): Encoding {
  const columns = [
    INTERCEPT,
    ...terms.flatMap((term) => columnsOf(term, fitted)),
    ...years.map((year) => ({ name: `year[${year}]`, parts: [{ variable: "year", equals: year }] })),
  ];
  // Beside grade means, the effect of time is not carried past the longest time that was seen.
  const longestTime = hasGrade(terms) ? extentOf(fitted.occasions.time)[1] : null;
  return finish(engine, terms, fitted, { columns, intercepts: 1, times: null, longestTime, flattening });
}

/** The first of `grade` and `time` to stand alone gives an intercept per period, and the other a shift per period. */
export function encodeHazard(engine: Engine, terms: Term[], fitted: FittedRows): Encoding {
  const { occasions } = fitted;
  const periods = terms.find((term) => isAlone(term, "grade") || isAlone(term, "time"));
  const byTime = periods !== undefined && isAlone(periods, "time");
  const times = distinctValues(occasions.time);
  if (times.length > MOST_PERIODS && terms.some((term) => isAlone(term, "time"))) {
    throw new InputError({
      message: `In the hazard, "time" gives an intercept per period, and time has ${times.length} different values.`,
      fix: 'Use "grade" instead, or a time column in whole years.',
    });
  }
  const intercepts = periods ? (byTime ? timeIndicators(fitted, 0) : gradeIndicators(fitted)) : [INTERCEPT];
  const others = terms
    .filter((term) => term !== periods)
    .flatMap((term) =>
      isAlone(term, "time")
        ? timeIndicators(fitted, FEWEST_IN_LAST_PERIOD).slice(1)
        : columnsOf(term, fitted),
    );
  return finish(engine, terms, fitted, {
    columns: [...intercepts, ...others],
    intercepts: intercepts.length,
    times: byTime ? [...times] : null,
    longestTime: null,
    flattening: USUAL_FLATTENING,
  });
}

function finish(
  engine: Engine,
  terms: Term[],
  fitted: FittedRows,
  start: Omit<Encoding, "formula" | "grades" | "pooledGrades" | "redundant">,
): Encoding {
  const { cohort, occasions } = fitted;
  const formula = formulaOf(terms);
  checkSize(start.columns.length, formula);
  const whole: Encoding = {
    ...start,
    formula,
    grades: hasGrade(terms) ? gradesOf(occasions) : null,
    pooledGrades: hasGrade(terms) ? poolSmallGrades(fitted) : [],
    redundant: [],
  };
  const kept = new Set(engine.independentColumns(designOf(whole, cohort, occasions).distinct));
  return {
    ...whole,
    columns: whole.columns.filter((_, index) => kept.has(index)),
    redundant: whole.columns.filter((_, index) => !kept.has(index)).map(({ name }) => name),
  };
}

function checkSize(columns: number, formula: string): void {
  if (columns <= MOST_COLUMNS) return;
  throw new InputError({
    message: `"${formula}" needs ${columns} coefficients, and the limit is ${MOST_COLUMNS}.`,
    fix: "Use fewer terms, or a column with fewer categories.",
  });
}

function hasGrade(terms: Term[]): boolean {
  return terms.flat().some(({ variable }) => variable === "grade");
}

function gradesOf(occasions: Occasions): number[] {
  return [...distinctValues(occasions.grade)];
}

function columnsOf(term: Term, fitted: FittedRows): Column[] {
  return term
    .map((factor) => factorColumns(factor, fitted))
    .reduce((lefts, rights) => {
      checkSize(lefts.length * rights.length, termName(term));
      return lefts.flatMap((left) =>
        rights.map((right) => ({
          name: `${left.name}:${right.name}`,
          parts: [...left.parts, ...right.parts],
        })),
      );
    });
}

/** A category has a column for every level but its first. */
function factorColumns(factor: Factor, fitted: FittedRows): Column[] {
  const { variable } = factor;
  if (variable === "grade") return gradeIndicators(fitted).slice(1);
  const covariate = fitted.cohort.covariates.get(variable);
  if (covariate?.kind !== "category")
    return [{ name: termName([factor]), parts: [{ variable, power: factor.squared ? 2 : 1 }] }];
  return covariate.levels
    .slice(1)
    .map((level) => ({ name: `${variable}[${level}]`, parts: [{ variable, equals: level }] }));
}

/** The coefficient of a grade with a handful of tests would give their scores away. */
function poolSmallGrades({ occasions, counts }: FittedRows): Encoding["pooledGrades"] {
  const grades = gradesOf(occasions);
  const testsIn = (grade: number) =>
    counts.reduce((sum, count, at) => (occasions.grade[at] === grade ? sum + count : sum), 0);
  const large = grades.filter((grade) => testsIn(grade) >= FEWEST_IN_A_GRADE);
  const own = large.length > 0 ? large : grades.slice(0, 1);
  return grades
    .filter((grade) => !own.includes(grade))
    .map((grade) => ({
      grade,
      sharedWith: own.reduce((a, b) => (Math.abs(b - grade) < Math.abs(a - grade) ? b : a)),
    }));
}

function gradeIndicators(fitted: FittedRows): Column[] {
  const pooled = poolSmallGrades(fitted).map(({ grade }) => grade);
  return gradesOf(fitted.occasions)
    .filter((grade) => !pooled.includes(grade))
    .map((grade) => ({
      name: `grade[${gradeLabel(grade)}]`,
      parts: [{ variable: "grade", equals: grade }],
    }));
}

/** With `fewest` above zero, the last period takes in every later time, and enough earlier ones to have that many rows. */
function timeIndicators({ occasions, counts }: FittedRows, fewest: number): Column[] {
  const times = [...distinctValues(occasions.time)];
  let last = times.length - 1;
  for (let rows = 0; last > 0; last--) {
    rows += counts.reduce((sum, count, at) => (occasions.time[at] === times[last] ? sum + count : sum), 0);
    if (rows >= fewest) break;
  }
  return times
    .slice(0, last + 1)
    .map((time, index) =>
      fewest > 0 && index === last
        ? { name: `time[${time}+]`, parts: [{ variable: "time", atLeast: time }] }
        : { name: `time[${time}]`, parts: [{ variable: "time", equals: time }] },
    );
}
