// One student without a file. The typed cells go through the same reader as a file's, and get the same checks.

import { observe } from "../analysis/design/observe.ts";
import type { Report } from "../analysis/planning/results.ts";
import type { CutEdit, RuleChoice } from "../analysis/rules/choices.ts";
import { resolveCuts } from "../analysis/rules/resolve.ts";
import { aboutModel } from "../analysis/saved/about.ts";
import type { SavedModel } from "../analysis/saved/format.ts";
import { readCohortFor } from "../analysis/saved/read-for-model.ts";
import { readModel } from "../analysis/saved/read-model.ts";
import { cutsOfModel } from "../analysis/saved/saved-cuts.ts";
import type { AboutModel, StudentDetail } from "../analysis/students/results.ts";
import { InputError } from "../base/problem.ts";
import { type Cohort, DOMAINS, gradeLabel, hasDomains, scoreNamesFor } from "../cohort/cohort.ts";
import { type Cuts, levelCutsIn } from "../cohort/cuts.ts";
import type { Engine } from "../engine/engine.ts";
import type { Role } from "../io/columns/columns.ts";
import { writeCsv } from "../io/formats/write-csv.ts";
import { readCohort } from "../io/rows/read-cohort.ts";
import { DEFAULT_TEST } from "../standards/known-tests.ts";
import { analyse } from "./analyse.ts";
import type { Context, Settings } from "./request.ts";
import { loadForecaster } from "./use-model.ts";

/** Under the header, as a spreadsheet counts. */
const FIRST_ROW = 2;

export interface TypedStudent {
  /** Of the latest test. */
  grade: number;
  /** Of the latest test. A test whose scale or cuts have changed needs it. */
  year?: number;
  /** Without a saved model: the id of the test, which by default is the default test, and its exit rule. */
  test?: string;
  exitRule?: RuleChoice;
  /** Cuts that were typed, where none has a source. */
  edits?: CutEdit[];
  /** The role of each of a row's cells, such as `score` or `reading_level`. By default, the scores that are modelled. */
  roles?: Role[];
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

/** What a form needs to know, to ask for a student's scores. */
export async function aboutSavedModel({
  files,
  settings,
}: Context): Promise<{ data: AboutModel; settings: Settings }> {
  if (!files.model) throw new InputError({ message: "There is no saved model.", fix: "Add one." });
  return { data: aboutModel(readModel(files.model)), settings };
}

export async function typedStudent(
  { engine, files }: Context,
  { student }: { student: TypedStudent },
): Promise<{ data: TypedResult }> {
  return { data: analyseTyped(engine, student, files.model ? readModel(files.model) : null) };
}

export function analyseTyped(engine: Engine, typed: TypedStudent, saved: SavedModel | null): TypedResult {
  const noForecasts = whyNoForecast(saved);
  // Made-up cuts must not give a real child's levels either.
  const real = saved?.simulated ? null : saved;
  const cohort = readTyped(typed, real);
  const { report, student } =
    real && noForecasts === null
      ? analyse(engine, loadForecaster(engine, real, typed.year ? cohort : { ...cohort, test: real.test }))
      : analyse(engine, {
          observed: observe(engine, cohort, real ? cutsOfModel(real) : cutsWithoutModel(cohort, typed)),
          fitted: null,
          notes: [],
          noForecasts: noForecasts ?? "",
        });
  return { report, detail: student(0) };
}

/** One child's levels must not move or estimate any cut, so the cuts are settled as if there were none. */
function cutsWithoutModel(cohort: Cohort, { exitRule, edits }: TypedStudent): Cuts | null {
  const scores = cohort.scores.map((column) => ({ ...column, levels: null }));
  const { cuts } = resolveCuts({ ...cohort, scores }, null, {
    edits,
    exitRule: hasDomains(cohort) ? undefined : exitRule,
  });
  for (const { grade, of } of edits ?? []) {
    if (
      cuts?.kind !== "domains" ||
      (levelCutsIn(cuts, grade, of) && edits?.every(({ level = 0 }) => level <= 5))
    )
      continue;
    throw new InputError({
      message: `The cut scores for ${of} are not four numbers.`,
      fix: "Type the lowest scores of levels 2, 3, 4 and 5.",
    });
  }
  return cuts;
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

function readTyped(typed: TypedStudent, saved: SavedModel | null): Cohort {
  const roles = typed.roles ?? scoreNamesFor(saved ? aboutModel(saved).scores : DOMAINS.length);
  const covariates = saved?.covariates.map(({ name }) => name) ?? [];
  const gradeOf = (yearsBack: number) => gradeLabel(typed.grade - yearsBack);
  if (typed.scores[0].every((cell) => cell.trim() === ""))
    throw new InputError({ message: "There is no score for the latest test.", fix: "Type at least one." });
  const rows = typed.scores.map((cells, yearsBack) => [
    "typed",
    typed.school,
    gradeOf(yearsBack),
    ...(typed.year ? [typed.year - yearsBack] : []),
    ...cells,
    ...typed.covariates,
  ]);
  const text = writeCsv(
    ["student", "school", "grade", ...(typed.year ? ["year"] : []), ...roles, ...covariates],
    rows,
  );
  const files = [{ name: "typed", bytes: new TextEncoder().encode(text), isTyped: true }];
  // Files that begin a year earlier show that the earliest test was the first.
  const reach = typed.year
    ? { firstYear: typed.year + 1 - rows.length - Number(typed.fromFirstTest) }
    : { hasHistories: typed.fromFirstTest };
  const options = { coverage: { ...reach, lowestGrade: saved?.fittedOn.lowestGrade ?? 0 } };
  try {
    const { cohort } = saved
      ? readCohortFor({ ...saved, timeColumn: null }, files, options)
      : readCohort(files, { ...options, test: typed.test ?? DEFAULT_TEST.id });
    return cohort;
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
