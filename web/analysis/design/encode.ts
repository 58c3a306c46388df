// From terms to columns. An encoding is fixed on the rows that are fitted, and then serves any others.

import { distinctValues, kindsOf } from "../../base/distinct.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { InputError } from "../../base/problem.ts";
import { extentOf, pick, tally } from "../../base/typed-arrays.ts";
import { type Cohort, gradeLabel } from "../../cohort/cohort.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import { clockOf, studentOfEachRow } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { type Column, designOf, type Encoding, isBuiltIn, numbersOf } from "./columns.ts";
import { type Observed, occasionsOf } from "./observe.ts";
import { type Factor, formulaOf, isAlone, type Term, termName } from "./terms.ts";

export interface FittedRows {
  cohort: Cohort;
  /** One of each kind, since an encoding cannot tell the others from it. */
  occasions: Occasions;
  /** How many rows each of them stands for. */
  counts: Int32Array;
  /** Whether some students have one of these occasions, but too few for a shared model to describe. */
  isOfFew(isAmong: (at: number) => boolean): boolean;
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
  const owner = studentOfEachRow(cohort);
  return {
    cohort,
    occasions: occasionsOf(observed, pick(rows, first)),
    counts: tally(kind, first.length),
    isOfFew(isAmong) {
      const students = new Set<number>();
      for (let at = 0; at < rows.length && students.size < SMALLEST_GROUP; at++)
        if (isAmong(kind[at])) students.add(owner[rows[at]]);
      return students.size > 0 && students.size < SMALLEST_GROUP;
    },
  };
}

export const USUAL_FLATTENING = 3;

const MOST_COLUMNS = 120;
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
  start: Omit<Encoding, "formula" | "grades" | "pooledGrades" | "redundant" | "ofFew">,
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
    ofFew: [],
  };
  const ofFew = whole.columns.filter((column) => describesFew(whole, column, fitted));
  // The user's own columns stay, for a fit that is not shared, and so do the intercepts.
  const candidates = whole.columns.filter(
    (column, index) =>
      !ofFew.includes(column) ||
      index < whole.intercepts ||
      column.parts.some(({ variable }) => !isBuiltIn(variable)),
  );
  const { distinct } = designOf({ ...whole, columns: candidates }, cohort, occasions);
  const columns = Array.from(engine.independentColumns(distinct), (index) => candidates[index]);
  return {
    ...whole,
    columns,
    redundant: whole.columns.filter((column) => !columns.includes(column)).map(({ name }) => name),
    ofFew: ofFew.filter((column) => columns.includes(column)).map(({ name }) => name),
  };
}

/** A coefficient describes those to whom its column applies, and by contrast those whom one yes or no leaves out of it. */
function describesFew(encoding: Encoding, { name, parts }: Column, fitted: FittedRows): boolean {
  const columns = parts.map((part) => ({ name, parts: [part] }));
  const { distinct, row } = designOf({ ...encoding, columns }, fitted.cohort, fitted.occasions);
  const partAt = (at: number, part: number): number => distinct.values[row[at] * parts.length + part];
  const isYesOrNo = (part: number): boolean => row.every((_, at) => [0, 1].includes(partAt(at, part)));
  const hasFewWithout = (lacking: number | null): boolean =>
    fitted.isOfFew((at) => parts.every((_, part) => (partAt(at, part) === 0) === (part === lacking)));
  return hasFewWithout(null) || parts.some((_, part) => isYesOrNo(part) && hasFewWithout(part));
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

/** The coefficient of a grade with a handful of students would give their scores away. */
function poolSmallGrades({ occasions, isOfFew }: FittedRows): Encoding["pooledGrades"] {
  const grades = gradesOf(occasions);
  const large = grades.filter((grade) => !isOfFew((at) => occasions.grade[at] === grade));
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
