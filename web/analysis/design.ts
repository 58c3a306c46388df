// From terms to design matrices. An encoding is fixed on the rows that are fitted, and then serves any others.
import type { Engine } from "../engine/engine.ts";
import { type Design, type Matrix, NO_DESIGN_ROW } from "../engine/values.ts";
import { type Cohort, gradeLabel } from "../io/cohort.ts";
import { InputError } from "../io/problem.ts";
import { countBy, distinctSorted } from "./arrays.ts";
import { type Factor, formulaOf, isAlone, type Term, termName } from "./terms.ts";

/** A spring, past or future. Covariates are those of the cohort's `row`. */
export interface Moment {
  row: number;
  time: number;
  grade: number;
}

interface Column {
  name: string;
  valueAt(cohort: Cohort, moment: Moment): number;
}

export interface Encoding {
  formula: string;
  columns: Column[];
  intercepts: number;
  covariates: string[];
  /** False for a grade or a period that the terms have no coefficient for. */
  covers(moment: Moment): boolean;
  /** Columns that were left out because the others already span them. */
  redundant: string[];
}

const MOST_COLUMNS = 120;
const MOST_PERIODS = 30;
const FEWEST_IN_LAST_PERIOD = 20;
const INTERCEPT: Column = { name: "intercept", valueAt: () => 1 };

export function encodeGrowth(engine: Engine, cohort: Cohort, terms: Term[], fitted: Moment[]): Encoding {
  // Beside grade means, the effect of time is not carried past the longest time that was seen.
  const longest = mentions(terms, "grade")
    ? fitted.reduce((most, { time }) => Math.max(most, time), -Infinity)
    : Infinity;
  const columns = terms
    .flatMap((term) => columnsOf(term, cohort, fitted))
    .map(
      ({ name, valueAt }): Column => ({
        name,
        valueAt: (of, moment) => valueAt(of, moment.time > longest ? { ...moment, time: longest } : moment),
      }),
    );
  return finish(engine, cohort, terms, fitted, [INTERCEPT], columns, () => true);
}

/** The first of `grade` and `time` to stand alone gives an intercept per period, and the other a shift per period. */
export function encodeHazard(engine: Engine, cohort: Cohort, terms: Term[], fitted: Moment[]): Encoding {
  const periods = terms.find((term) => isAlone(term, "grade") || isAlone(term, "time"));
  const byTime = periods !== undefined && isAlone(periods, "time");
  const times = new Set(fitted.map(({ time }) => time));
  if (times.size > MOST_PERIODS && terms.some((term) => isAlone(term, "time"))) {
    throw new InputError({
      message: `In the hazard, "time" gives an intercept per period, and time has ${times.size} different values.`,
      fix: 'Use "grade" instead, or a time column in whole years.',
    });
  }
  const intercepts = periods ? (byTime ? timeIndicators(fitted, 0) : gradeIndicators(fitted)) : [INTERCEPT];
  const others = terms
    .filter((term) => term !== periods)
    .flatMap((term) =>
      isAlone(term, "time")
        ? timeIndicators(fitted, FEWEST_IN_LAST_PERIOD).slice(1)
        : columnsOf(term, cohort, fitted),
    );
  return finish(engine, cohort, terms, fitted, intercepts, others, ({ time }) => !byTime || times.has(time));
}

export function designOf(
  encoding: Omit<Encoding, "formula" | "redundant">,
  cohort: Cohort,
  moments: Moment[],
): Design {
  const covariates = encoding.covariates.map((name) => valuesOf(cohort, name));
  const rowByKey = new Map<string, number>();
  const values: number[] = [];
  let rows = 0;
  const row = Int32Array.from(moments, (moment) => {
    let key = `${moment.grade} ${moment.time}`;
    for (const column of covariates) key += ` ${column[moment.row]}`;
    let found = rowByKey.get(key);
    if (found === undefined) {
      found = encoding.covers(moment) ? rows++ : NO_DESIGN_ROW;
      if (found !== NO_DESIGN_ROW)
        values.push(...encoding.columns.map((column) => column.valueAt(cohort, moment)));
      rowByKey.set(key, found);
    }
    return found;
  });
  const distinct: Matrix = { rows, columns: encoding.columns.length, values: Float64Array.from(values) };
  return { distinct, row, intercepts: encoding.intercepts };
}

function finish(
  engine: Engine,
  cohort: Cohort,
  terms: Term[],
  fitted: Moment[],
  intercepts: Column[],
  others: Column[],
  coversTime: (moment: Moment) => boolean,
): Encoding {
  const columns = [...intercepts, ...others];
  checkSize(columns.length, formulaOf(terms));
  const grades = mentions(terms, "grade") ? new Set(fitted.map(({ grade }) => grade)) : null;
  const whole = {
    columns,
    intercepts: intercepts.length,
    covariates: [...cohort.covariates.keys()].filter((name) => mentions(terms, name)),
    covers: (moment: Moment): boolean => coversTime(moment) && (grades?.has(moment.grade) ?? true),
  };
  const kept = new Set(engine.independentColumns(designOf(whole, cohort, fitted).distinct));
  return {
    ...whole,
    formula: formulaOf(terms),
    columns: columns.filter((_, index) => kept.has(index)),
    redundant: columns.filter((_, index) => !kept.has(index)).map(({ name }) => name),
  };
}

function checkSize(columns: number, formula: string): void {
  if (columns <= MOST_COLUMNS) return;
  throw new InputError({
    message: `"${formula}" needs ${columns} coefficients, and the limit is ${MOST_COLUMNS}.`,
    fix: "Use fewer terms, or a column with fewer categories.",
  });
}

function mentions(terms: Term[], variable: string): boolean {
  return terms.flat().some((factor) => factor.variable === variable);
}

function valuesOf(cohort: Cohort, name: string): Float64Array | Int32Array {
  const covariate = cohort.covariates.get(name);
  if (!covariate) throw new Error(`The cohort was read without the covariate "${name}".`);
  return covariate.kind === "number" ? covariate.values : covariate.codes;
}

function columnsOf(term: Term, cohort: Cohort, fitted: Moment[]): Column[] {
  return term
    .map((factor) => factorColumns(factor, cohort, fitted))
    .reduce((lefts, rights) => {
      checkSize(lefts.length * rights.length, termName(term));
      return lefts.flatMap((left) =>
        rights.map(
          (right): Column => ({
            name: `${left.name}:${right.name}`,
            valueAt: (of, moment) => left.valueAt(of, moment) * right.valueAt(of, moment),
          }),
        ),
      );
    });
}

/** A category has a column for every level but its first. */
function factorColumns(factor: Factor, cohort: Cohort, fitted: Moment[]): Column[] {
  const { variable } = factor;
  if (variable === "grade") return gradeIndicators(fitted).slice(1);
  const read: Column["valueAt"] = (of, moment) =>
    variable === "time" ? moment.time : valuesOf(of, variable)[moment.row];
  const covariate = cohort.covariates.get(variable);
  if (covariate?.kind !== "category") {
    return [
      { name: termName([factor]), valueAt: (of, moment) => read(of, moment) ** (factor.squared ? 2 : 1) },
    ];
  }
  return covariate.levels
    .map(
      (level, code): Column => ({
        name: `${variable}[${level}]`,
        valueAt: (of, moment) => Number(read(of, moment) === code),
      }),
    )
    .slice(1);
}

function gradeIndicators(fitted: Moment[]): Column[] {
  return distinctSorted(fitted.map(({ grade }) => grade)).map((grade) => ({
    name: `grade[${gradeLabel(grade)}]`,
    valueAt: (_, moment) => Number(moment.grade === grade),
  }));
}

/** With `fewest` above zero, the last period takes in every later time, and enough earlier ones to have that many rows. */
function timeIndicators(fitted: Moment[], fewest: number): Column[] {
  const counts = countBy(fitted, ({ time }) => time);
  const times = distinctSorted(counts.keys());
  let last = times.length - 1;
  for (let rows = 0; last > 0; last--) {
    rows += counts.get(times[last]) ?? 0;
    if (rows >= fewest) break;
  }
  return times.slice(0, last + 1).map((time, index): Column => {
    const open = fewest > 0 && index === last;
    return {
      name: `time[${time}${open ? "+" : ""}]`,
      valueAt: (_, moment) => Number(open ? moment.time >= time : moment.time === time),
    };
  });
}
