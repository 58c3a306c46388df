// One student without a file. The typed cells go through the same reader as a file's, and get the same checks.

import { observe } from "../analysis/design/observe.ts";
import { reportOf } from "../analysis/report/report.ts";
import type { Report, StudentDetail } from "../analysis/report/results.ts";
import { detailOf } from "../analysis/report/student-detail.ts";
import { testIdOf } from "../analysis/saved/about.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import { cutsOfModel } from "../analysis/saved/saved-cuts.ts";
import { InputError } from "../base/problem.ts";
import { type Cohort, DOMAINS, gradeLabel, scoreNamesFor } from "../cohort/cohort.ts";
import type { Engine } from "../engine/engine.ts";
import { writeCsv } from "../io/formats/write-csv.ts";
import { readCohort } from "../io/rows/read-cohort.ts";
import { analyseUsing } from "./use-model.ts";

/** Under the header, as a spreadsheet counts. */
const FIRST_ROW = 2;

export interface TypedStudent {
  /** Of the latest test. */
  grade: number;
  /** A row of cells for the latest test, then one for each year before it. */
  scores: string[][];
  /** The last of those rows is the student's first test ever. */
  fromFirstTest: boolean;
  school: string;
  /** In the order of the model's covariates. */
  covariates: string[];
}

export interface TypedResult {
  report: Report;
  detail: StudentDetail;
}

export function analyseTyped(engine: Engine, typed: TypedStudent, saved: SavedModel | null): TypedResult {
  const noForecasts = whyNoForecast(saved);
  // Made-up cuts must not give a real child's levels either.
  const real = saved?.simulated ? null : saved;
  const cohort = cohortOf(typed, real);
  if (real && noForecasts === null) {
    const analysis = analyseUsing(engine, real, { ...cohort, test: real.test });
    return { report: analysis.report, detail: analysis.student(0) };
  }
  const observed = observe(engine, cohort, real && cutsOfModel(real));
  const report = {
    ...reportOf(engine, observed, { rule: observed.rule, forecasts: null, notes: [] }),
    noForecasts,
  };
  return { report, detail: detailOf(engine, observed, report, 0, null) };
}

function whyNoForecast(saved: SavedModel | null): string | null {
  if (!saved)
    return "A forecast needs a model. Load the one that your district saved, or add your district's files.";
  if (saved.simulated)
    return "The model in use was learned from simulated students, so it must not forecast a real one.";
  return saved.timeColumn === null
    ? null
    : `The model counts time by a column, "${saved.timeColumn}", so it needs a file.`;
}

function cohortOf(typed: TypedStudent, saved: SavedModel | null): Cohort {
  const count = saved?.scores.length ?? DOMAINS.length;
  const scoreNames = scoreNamesFor(count);
  const covariates = saved?.covariates.map(({ name }) => name) ?? [];
  const gradeOf = (yearsBack: number) => gradeLabel(typed.grade - yearsBack);
  if (typed.scores[0].every((cell) => cell.trim() === ""))
    throw new InputError({ message: "There is no score for the latest test.", fix: "Type at least one." });
  const rows = typed.scores.map((cells, yearsBack) => [
    "typed",
    typed.school,
    gradeOf(yearsBack),
    ...cells,
    ...typed.covariates,
  ]);
  const text = writeCsv(["student", "school", "grade", ...scoreNames, ...covariates], rows);
  const test = saved ? testIdOf(saved.test) : undefined;
  try {
    return readCohort([{ name: "typed", bytes: new TextEncoder().encode(text) }], {
      covariates,
      coverage: { hasHistories: typed.fromFirstTest, lowestGrade: saved?.fittedOn.lowestGrade ?? 0 },
      test,
      cuts: saved && cutsOfModel(saved),
    }).cohort;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.problems.map(({ row, column, message, fix }) => ({
        message: row && column ? `Grade ${gradeOf(row - FIRST_ROW)}, ${column}: ${message}` : message,
        fix,
      })),
    );
  }
}
