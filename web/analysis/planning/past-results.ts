// Past springs' results for the screen. They are exact, so summary-tables.ts has what may be shared.

import { compareNames } from "../../base/name-order.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { filterIndices, indicesWhere } from "../../base/typed-arrays.ts";
import { NO_SCHOOL_NAME } from "../../cohort/cohort.ts";
import { wholeYears } from "../../cohort/coverage.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import { gradeLabel } from "../../standards/grades.ts";
import { SCHOOL } from "../students/where.ts";
import { type AboutFigure, figuresOf, hasResult } from "./figures.ts";
import { groupTests, studentsAmong } from "./group-tests.ts";
import type { AboutGrowth, GroupGrowth, WithoutGrowth } from "./growth.ts";
import { groupColumnsOf, groupReaderOf } from "./past-columns.ts";
import type { Release } from "./release.ts";

const SHOWN = ["made_progress", "proficient"] as const;

export interface PastGroup {
  name: string;
  tested: number;
  students: number;
  /** Tests with a growth percentile. */
  grown: number;
  shares: Record<(typeof SHOWN)[number], { count: number; of: number }>;
  /** Null for a few students, since one child's percentile is mostly the test's error. */
  growth: GroupGrowth | null;
}

export interface PastQuestion {
  school: string | null;
  /** School, grade or one of `PastResults.columns`. */
  by: string;
  /** For `groups`. Null pools every spring. */
  year: number | null;
}

export interface PastResults {
  figures: Record<(typeof SHOWN)[number], AboutFigure>;
  growth: AboutGrowth | WithoutGrowth;
  /** Named by their spring. */
  years: PastGroup[];
  everyYear: PastGroup;
  /** In order of name or grade, and never of result. */
  groups: PastGroup[];
  columns: string[];
}

export function pastResults(release: Release, { school, by, year }: PastQuestion): PastResults {
  const { observed, report, longTermYears } = release;
  const { cohort } = observed;
  const owner = studentOfEachRow(cohort);
  const figures = figuresOf(observed, report, longTermYears);
  const growth = release.growth();
  const schoolOf = (row: number): string => cohort.schools[cohort.school[row]] ?? NO_SCHOOL_NAME;
  const springOf = (row: number): number => cohort.year?.[row] ?? Number.NaN;
  const springs = wholeYears(cohort.coverage);
  const tests = indicesWhere(
    owner.length,
    (row) =>
      (!cohort.year || springs.includes(springOf(row))) &&
      (school === null || schoolOf(row) === school) &&
      hasResult(observed, row),
  );
  const summarize = (name: string, rows: Int32Array): PastGroup => {
    const shareOf = (key: (typeof SHOWN)[number]) => {
      const outcomes = Float64Array.from(rows, (row) => figures[key].outcomeOf(owner[row], row));
      return {
        count: outcomes.filter((one) => one === 1).length,
        of: outcomes.filter((one) => one >= 0).length,
      };
    };
    const grown = "reason" in growth ? null : growth.of(rows);
    return {
      name,
      tested: rows.length,
      students: studentsAmong(rows, owner),
      grown: grown?.tests ?? 0,
      shares: { made_progress: shareOf("made_progress"), proficient: shareOf("proficient") },
      growth: grown && grown.students >= SMALLEST_GROUP ? grown : null,
    };
  };
  const inOrder = (rows: Int32Array, numberOf: (row: number) => number, nameOf: (key: number) => string) =>
    [...groupTests(rows, numberOf)]
      .sort(([a], [b]) => a - b)
      .map(([key, own]) => summarize(nameOf(key), own));

  const columns = groupColumnsOf(observed);
  const column = columns.find(({ header }) => header === by);
  const asked = year === null ? tests : filterIndices(tests, (row) => springOf(row) === year);
  return {
    figures: { made_progress: figures.made_progress.about, proficient: figures.proficient.about },
    growth: "reason" in growth ? growth : growth.about,
    years: cohort.year ? inOrder(tests, springOf, String) : [],
    everyYear: summarize("All springs", tests),
    groups:
      by === SCHOOL || column
        ? [...groupTests(asked, column ? groupReaderOf(observed, column) : schoolOf)]
            .sort(([a], [b]) => compareNames(a, b))
            .map(([name, own]) => summarize(name, own))
        : inOrder(asked, (row) => cohort.grade[row], gradeLabel),
    columns: columns.map(({ header }) => header),
  };
}
