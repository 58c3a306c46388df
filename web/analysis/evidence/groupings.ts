// Columns that divide students into groups. They are read apart from the cohort, because a model's covariate
// leaves out the students who lack it, and a check by group must not change who is fitted.

import { InputError } from "../../base/problem.ts";
import { pick } from "../../base/typed-arrays.ts";
import { type Cohort, type Covariate, NO_SCHOOL } from "../../cohort/cohort.ts";
import { NO_VALUE, type StudentColumn } from "../../cohort/student-columns.ts";
import { firstRowsOf } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { quantilesOf } from "../../engine/quantiles.ts";
import { headerKey } from "../../io/formats/table.ts";
import { type InputFile, type ReadOptions, readCohort } from "../../io/rows/read-cohort.ts";
import {
  isDemographic,
  isGroupColumn,
  labelOf,
  MOST_LEVELS,
  refusePersonal,
  type SurveyedColumn,
  surveyColumns,
} from "./group-columns.ts";
import type { Grouping } from "./results.ts";
import { narrowed } from "./sample.ts";

export const BY_SCHOOL = "school";

const NOT_RECORDED = "not recorded";

export interface CohortFiles {
  files: InputFile[];
  options: ReadOptions;
  /** The ids of a sample. */
  only?: Set<string>;
  progress?: (share: number) => void;
}

export interface GroupReader {
  /** The columns worth offering. */
  columns: string[];
  /** By default a student is grouped by the first record, which cannot depend on the outcome. */
  read(column: string, rowsOf?: (cohort: Cohort) => Int32Array): Grouping;
  /** Those for sex, race, income, disability and language that can be read. */
  readDemographic(): Grouping[];
  labelOf(column: string, value: number): string;
}

export function groupReader(engine: Engine, cohort: Cohort, source: CohortFiles): GroupReader {
  const surveyed = surveyColumns(source.files, source.options);
  const find = (column: string) => surveyed.find(({ header }) => headerKey(header) === headerKey(column));
  const read: GroupReader["read"] = (column, rowsOf = firstRowsOf) => {
    const bySchool = column.toLowerCase() === BY_SCHOOL;
    const found = find(column);
    if (found && !bySchool) refusePersonal(found);
    const having = bySchool || cohort.covariates.has(column) ? cohort : withCovariates(source, [column]);
    const covariate = having.covariates.get(column) ?? {
      kind: "category",
      levels: having.schools,
      codes: having.school,
    };
    const { levels, codes } = levelsOf(engine, covariate, rowsOf(having), found);
    // Students who lack the column are missing from `having`.
    const codeOf = new Map<string, number>();
    having.studentIds.forEach((id, student) => {
      codeOf.set(id, codes[student]);
    });
    const levelOf = Int32Array.from(cohort.studentIds, (id) => {
      const code = codeOf.get(id) ?? NO_SCHOOL;
      return code === NO_SCHOOL ? levels.length : code;
    });
    return { column, levels: [...levels, NOT_RECORDED], levelOf };
  };
  return {
    columns: [
      ...surveyed.filter(isGroupColumn).map(({ header }) => header),
      ...(cohort.schools.length > 1 ? [BY_SCHOOL] : []),
    ],
    read,
    readDemographic: () =>
      surveyed.filter(isDemographic).flatMap(({ header }) => {
        try {
          return read(header);
        } catch (error) {
          if (error instanceof InputError) return [];
          throw error;
        }
      }),
    labelOf: (column, value) => labelOf(find(column), value),
  };
}

/** Students with two teachers are a group of their own, so that totals add up. */
export function groupingOf({ header, values, several, codes }: StudentColumn, students: number): Grouping {
  const levels = [
    ...values,
    ...several.map((own) => own.map((value) => values[value]).join("; ")),
    NOT_RECORDED,
  ];
  return {
    column: header,
    levels,
    levelOf: codes.slice(0, students).map((code) => (code === NO_VALUE ? levels.length - 1 : code)),
  };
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
  rows: Int32Array,
  column: SurveyedColumn | undefined,
): { levels: string[]; codes: Int32Array } {
  if (covariate.kind === "category") return { levels: covariate.levels, codes: pick(covariate.codes, rows) };
  const values = pick(covariate.values, rows);
  const distinct = [...new Set(values)].sort((a, b) => a - b);
  if (distinct.length <= MOST_LEVELS) {
    return {
      levels: distinct.map((value) => labelOf(column, value)),
      codes: rows.map((_, at) => distinct.indexOf(values[at])),
    };
  }
  const cuts = quantilesOf(engine, values, [1 / 3, 2 / 3]);
  const [lower, upper] = cuts.map((cut) => Number(cut.toPrecision(4)));
  return {
    levels: [`up to ${lower}`, `over ${lower}, up to ${upper}`, `over ${upper}`],
    codes: rows.map((_, at) => Number(values[at] > lower) + Number(values[at] > upper)),
  };
}
