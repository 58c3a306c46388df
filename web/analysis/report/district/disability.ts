// Which students have a disability, from the files' or the roster's own column. No forecast uses it.

import type { InputFile } from "../../../base/input-file.ts";
import { InputError } from "../../../base/problem.ts";
import type { Covariate } from "../../../cohort/cohort.ts";
import { lastRowOf } from "../../../cohort/students.ts";
import { yesOrNo } from "../../../io/cells/cells.ts";
import { headerKey } from "../../../io/formats/table.ts";
import { inspectColumns, type ReadOptions, readCohort } from "../../../io/rows/read-cohort.ts";

export interface Disability {
  column: string;
  /** Per student, 1 or 0. */
  students: Uint8Array;
}

/** Best first. */
const HEADERS = [
  /^(has)?(iep|swd|sped|speciale(d|ducation)|(students?)?(with)?disabilit(y|ies))(status|flag|indicator|code)?$/,
  /^(calpads)?idea(indicator)?(fortesting)?$/,
  /^primarydisability(type|code|fortesting)?$/,
];
const SAYS_NONE = /^(none|no\b.*|not\b.*|non-.*|general.*|gen ed|regular.*|exited|inactive|0+)$/i;

function hasDisability(covariate: Covariate, row: number): boolean {
  if (covariate.kind === "number") return covariate.values[row] !== 0;
  const text = covariate.levels[covariate.codes[row]];
  return yesOrNo(text) !== 0 && !SAYS_NONE.test(text);
}

/** Reads the files again, since a student with a blank there would be left out of the cohort. */
export function readDisability(
  studentIds: string[],
  files: InputFile[],
  options: ReadOptions,
): { disability: Disability | null; notes: string[] } {
  const headers = inspectColumns(files, options).headers.map(({ header }) => header);
  const notes: string[] = [];
  for (const column of HEADERS.flatMap((pattern) =>
    headers.filter((header) => pattern.test(headerKey(header))),
  )) {
    try {
      const { cohort } = readCohort(files, { ...options, coverage: undefined, covariates: [column] });
      const covariate = cohort.covariates.get(column) as Covariate;
      const ids = new Set(
        cohort.studentIds.filter((_, student) => hasDisability(covariate, lastRowOf(cohort, student))),
      );
      return {
        disability: { column, students: Uint8Array.from(studentIds, (id) => Number(ids.has(id))) },
        notes,
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`Disability could not be read from "${column}". ${error.problems[0].message}`);
    }
  }
  return { disability: null, notes };
}
