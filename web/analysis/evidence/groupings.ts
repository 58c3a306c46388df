// Columns that divide students into groups. They are read apart from the cohort, because a model's covariate
// leaves out the students who lack it, and a check by group must not change who is fitted.

import { distinctSorted } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { type Cohort, type Covariate, NO_SCHOOL } from "../../cohort/cohort.ts";
import { everyStudent } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { quantilesOf } from "../../engine/quantiles.ts";
import { type InputFile, inspectColumns, type ReadOptions, readCohort } from "../../io/rows/read-cohort.ts";
import type { Grouping } from "./results.ts";
import { narrowed } from "./sample.ts";

/** A figure about fewer students is mostly luck, and could point to a child. */
export const FEWEST_IN_A_GROUP = 20;
export const BY_SCHOOL = "school";

const MOST_LEVELS = 12;
const NOT_RECORDED = "not recorded";
const DEMOGRAPHIC =
  /^(sex|gender|male|female|race|ethnicity|race.?ethnicity|swd|iep|sped|special.?ed\w*|disability|frl|frpl|low.?income|economic\w*.?disadvantage\w*|home.?language)(.?(status|flag|code))?$/i;

export interface CohortFiles {
  files: InputFile[];
  options: ReadOptions;
  /** The ids of a sample. */
  only?: Set<string>;
  progress?: (share: number) => void;
}

/** The columns named, or else those for sex, race, income, disability and language that can be read. */
export function readGroupings(
  engine: Engine,
  cohort: Cohort,
  source: CohortFiles,
  columns?: string[],
): Grouping[] {
  if (columns) return columns.map((column) => readGrouping(engine, cohort, source, column));
  return inspectColumns(source.files, source.options)
    .headers.filter(({ header }) => DEMOGRAPHIC.test(header))
    .flatMap(({ header }) => {
      try {
        return readGrouping(engine, cohort, source, header);
      } catch (error) {
        if (error instanceof InputError) return [];
        throw error;
      }
    });
}

/** A student is grouped by the first record, which cannot depend on the outcome. */
export function readGrouping(engine: Engine, cohort: Cohort, source: CohortFiles, column: string): Grouping {
  const bySchool = column.toLowerCase() === BY_SCHOOL;
  const read = bySchool || cohort.covariates.has(column) ? cohort : withCovariates(source, [column]);
  const covariate = read.covariates.get(column) ?? {
    kind: "category",
    levels: read.schools,
    codes: read.school,
  };
  const firstRows = everyStudent(read).map((student) => read.firstRow[student]);
  const { levels, codes } = levelsOf(engine, covariate, firstRows);
  const levelOf = new Map(cohort.studentIds.map((id) => [id, levels.length]));
  for (const [student, id] of read.studentIds.entries()) {
    if (codes[student] !== NO_SCHOOL) levelOf.set(id, codes[student]);
  }
  return { column, levels: [...levels, NOT_RECORDED], levelOf };
}

export function withCovariates(
  { files, options, only, progress }: CohortFiles,
  covariates: string[],
): Cohort {
  return narrowed(readCohort(files, { ...options, covariates }, progress).cohort, only);
}

/** A number with many values is cut into thirds. */
function levelsOf(
  engine: Engine,
  covariate: Covariate,
  rows: number[],
): { levels: string[]; codes: number[] } {
  if (covariate.kind === "category") {
    return { levels: covariate.levels, codes: rows.map((row) => covariate.codes[row]) };
  }
  const values = rows.map((row) => covariate.values[row]);
  const distinct = distinctSorted(values);
  if (distinct.length <= MOST_LEVELS) {
    return { levels: distinct.map(String), codes: values.map((value) => distinct.indexOf(value)) };
  }
  const cuts = quantilesOf(engine, values, [1 / 3, 2 / 3]);
  const [lower, upper] = cuts.map((cut) => Number(cut.toPrecision(4)));
  return {
    levels: [`up to ${lower}`, `over ${lower}, up to ${upper}`, `over ${upper}`],
    codes: values.map((value) => Number(value > lower) + Number(value > upper)),
  };
}
