// How long exit takes, as Kaplan-Meier curves, for the screen.

import { indices } from "../../base/arrays.ts";
import { compareNames } from "../../base/name-order.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { everyIndex, filterIndices } from "../../base/typed-arrays.ts";
import { NO_SCHOOL_NAME } from "../../cohort/cohort.ts";
import { type Enrollment, spellsOf, studentsSeenFromEntry } from "../../cohort/enrollment.ts";
import type { Engine } from "../../engine/engine.ts";
import { rangeAt } from "../../engine/matrices.ts";
import type { Range } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { lacksFormerStudents } from "../design/sufficiency.ts";
import { groupTests } from "./cross-tab.ts";
import { ENTRY_BANDS, spanLabel } from "./merge-groups.ts";
import { groupColumnsOf, groupReaderOf } from "./past-columns.ts";
import { wholeLevelReader } from "./planning.ts";

export const ENTRY_GRADE = "Entry grade";
export const FIRST_LEVEL = "First level";

const FEWEST_FOR_A_CURVE = 30;

export interface ExitCurve {
  name: string;
  students: number;
  /** The share who have exited after each year, for as long as enough are followed. A first spring is year 1. */
  exited: Range[];
  /** Null when under half have by the end. */
  medianYears: number | null;
}

export interface TimeToExit {
  /** `firstTest` when too few students are known to be new: years then count from the first test in the file. */
  from: "entry" | "firstTest";
  everyone: ExitCurve;
  /** Those that are large enough, by their students' first test. */
  groups: ExitCurve[];
  /** What students can be grouped by. */
  ways: string[];
}

/** Those who are seen from their first spring, unless they are too few. */
export function studentsToTime(enrollment: Enrollment): { from: TimeToExit["from"]; students: Int32Array } {
  const known = studentsSeenFromEntry(enrollment);
  return known.length >= FEWEST_FOR_A_CURVE
    ? { from: "entry", students: known }
    : { from: "firstTest", students: everyIndex(enrollment.entry.length) };
}

/** Null where the files have too few students or past exits. `school` is that of the first test. */
export function timeToExit(
  engine: Engine,
  observed: Observed,
  { school, by }: { school: string | null; by: string },
): TimeToExit | null {
  const { cohort, exited, enrollment } = observed;
  if (!exited.includes(1) || lacksFormerStudents(observed)) return null;
  const { from, students: timed } = studentsToTime(enrollment);
  const students = filterIndices(
    timed,
    (one) =>
      school === null || school === (cohort.schools[cohort.school[cohort.firstRow[one]]] ?? NO_SCHOOL_NAME),
  );
  if (students.length < FEWEST_FOR_A_CURVE) return null;
  const curveOf = (name: string, own: Int32Array): ExitCurve => {
    const { atRisk, surviving, median } = engine.kaplanMeier(spellsOf(enrollment, own));
    const years = indices(atRisk.length).filter((year) => atRisk[year] >= SMALLEST_GROUP);
    return {
      name,
      students: own.length,
      exited: years.map((year) => {
        const { estimate, low, high } = rangeAt(surviving, year);
        return { estimate: 1 - estimate, low: 1 - high, high: 1 - low };
      }),
      medianYears: median > 0 && median <= years.length ? median : null,
    };
  };

  const levelAt = wholeLevelReader(observed);
  const bandNames = ENTRY_BANDS.map((band) => (band[0] === 0 ? "Kindergarten" : `Grades ${spanLabel(band)}`));
  const readers = new Map<string, () => (row: number) => string>([
    [
      ENTRY_GRADE,
      () => (row) => bandNames[ENTRY_BANDS.findLastIndex(([first]) => first <= cohort.grade[row])],
    ],
  ]);
  if (levelAt) readers.set(FIRST_LEVEL, () => (row) => (levelAt(row) ? `Level ${levelAt(row)}` : "No level"));
  for (const column of groupColumnsOf(observed))
    readers.set(column.header, () => groupReaderOf(observed, column));
  const groupOf = readers.get(by)?.() ?? (() => "");
  const everyone = curveOf("Everyone", students);
  if (everyone.exited.length === 0) return null;
  return {
    from,
    everyone,
    groups: [...groupTests(students, (one) => groupOf(cohort.firstRow[one]))]
      .sort(([a], [b]) => bandNames.indexOf(a) - bandNames.indexOf(b) || compareNames(a, b))
      .map(([name, own]) => curveOf(name, own))
      .filter(({ exited: shares }) => shares.length > 0),
    ways: [...readers.keys()],
  };
}
