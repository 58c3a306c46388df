import { everyIndex, indicesWhere, pick } from "../../base/typed-arrays.ts";
import { countOf } from "../../base/wording.ts";
import { type Cohort, ExitSource, LAST_GRADE, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { describeAwaiting } from "../../cohort/describe.ts";
import { buildEnrollment, type Enrollment, EntryBasis } from "../../cohort/enrollment.ts";
import type { Occasions } from "../../cohort/occasions.ts";
import { clockOf, gradesOf, lastRowOf, selectStudents } from "../../cohort/students.ts";
import type { Engine } from "../../engine/engine.ts";
import { gradesNamed } from "../../standards/grades.ts";
import { describeWhatIf } from "../../standards/what-if.ts";
import { type EstimatedOverall, estimateOverall } from "../rules/estimate-overall.ts";
import { ruleCutsAt } from "../rules/exit-rule.ts";
import { type Scoring, scoreTests } from "./scoring.ts";

/** A cohort as the model sees it: a time, scores and an outcome per row. */
export interface Observed extends Scoring {
  cohort: Cohort;
  enrollment: Enrollment;
  /** As it was given to `observe`. */
  usualFirstGrade: number | null;
  /** Years since entry where that is known, and otherwise since the first test. */
  time: Float64Array;
  partway: Uint8Array;
  unseenYears: Uint8Array;
  /** For tests that lack a domain. It is in none of the rest: `startingScoresOf` adds it. */
  estimatedOverall: EstimatedOverall | null;
  /** Where no exit is recorded this is worked out from the rule, and without a rule it is unknown. */
  exited: Int32Array;
  notes: string[];
}

/** With a `usualFirstGrade`, the time of a student who is first seen part-way counts from that grade. */
export function observe(engine: Engine, cohort: Cohort, usualFirstGrade: number | null = null): Observed {
  const scoring = scoreTests(engine, cohort);
  const notes: string[] = [];
  const uncut = gradesOf(cohort).filter((grade) => scoring.rule && !ruleCutsAt(scoring.rule, grade));
  if (uncut.length > 0)
    notes.push(`The cut scores for ${gradesNamed(uncut)} are not all known. A cuts file can supply them.`);
  const whatIf = describeWhatIf(cohort.standard);
  if (whatIf) notes.push(whatIf);
  const exited = completeExits(cohort, scoring.metRule, notes);
  const enrollment = buildEnrollment(cohort, exited);
  const awaiting = describeAwaiting(cohort, enrollment);
  if (awaiting) notes.unshift(awaiting);
  const times = timesSinceEntry(cohort, enrollment, usualFirstGrade);
  return {
    cohort,
    enrollment,
    usualFirstGrade,
    ...times,
    ...scoring,
    estimatedOverall: estimateOverall(engine, cohort),
    exited,
    notes,
  };
}

/** Some of the students, seen as they are among all of them. */
export function observeSome(
  engine: Engine,
  { cohort, usualFirstGrade }: Observed,
  students: ArrayLike<number>,
): Observed {
  return observe(engine, selectStudents(cohort, students), usualFirstGrade);
}

/** Of these rows, as a copy, or else of every row. */
export function occasionsOf(
  { cohort: { grade, year }, time, partway, unseenYears }: Observed,
  rows?: Int32Array,
): Occasions {
  return rows
    ? {
        row: rows,
        time: pick(time, rows),
        grade: pick(grade, rows),
        year: year && pick(year, rows),
        partway: pick(partway, rows),
        unseenYears: pick(unseenYears, rows),
      }
    : { row: everyIndex(time.length), time, grade, year, partway, unseenYears };
}

export function hasScore({ scores }: Observed, row: number): boolean {
  for (const column of scores) if (!Number.isNaN(column[row])) return true;
  return false;
}

function timesSinceEntry(
  cohort: Cohort,
  { entry, entryBasis }: Enrollment,
  usualFirstGrade: number | null,
): Pick<Observed, "time" | "partway" | "unseenYears"> {
  const { grade, firstRow } = cohort;
  const clock = clockOf(cohort);
  const time = new Float64Array(clock.length);
  const partway = new Uint8Array(clock.length);
  const unseen = new Uint8Array(clock.length);
  for (let student = 0; student < entry.length; student++) {
    const isPartway = entryBasis[student] === EntryBasis.partway;
    const unseenYears = isPartway ? Math.max(0, grade[firstRow[student]] - (usualFirstGrade ?? Infinity)) : 0;
    for (let row = firstRow[student]; row < firstRow[student + 1]; row++) {
      time[row] = clock[row] - entry[student] + unseenYears;
      partway[row] = Number(isPartway);
      unseen[row] = Math.min(LAST_GRADE, clock[cohort.firstRow[student]] - entry[student]);
    }
  }
  return { time: cohort.time ?? time, partway, unseenYears: unseen };
}

/** The recorded exits, and for students with no such record, whether their last test meets the rule. */
function completeExits(cohort: Cohort, metRule: Float64Array | null, notes: string[]): Int32Array {
  const unrecorded = indicesWhere(
    cohort.studentIds.length,
    (student) => cohort.exitSource[student] === ExitSource.rule,
  );
  if (cohort.exited && unrecorded.length === 0) return cohort.exited;
  const exited = cohort.exited?.slice() ?? new Int32Array(cohort.grade.length).fill(UNKNOWN_OUTCOME);
  if (!metRule) return exited;
  let testedAgain = 0;
  for (const student of unrecorded) {
    const last = lastRowOf(cohort, student);
    for (let row = cohort.firstRow[student]; row < last; row++) {
      exited[row] = 0;
      if (metRule[row] === 1 && cohort.secondTest?.passed[row] !== 0) testedAgain++;
    }
    if (cohort.secondTest?.passed[last] === 0) exited[last] = 0;
    else if (!Number.isNaN(metRule[last])) exited[last] = metRule[last];
  }
  if (cohort.exited) {
    notes.push(
      `The exit dates say nothing about ${countOf(unrecorded.length, "student")}, so for them a last test that meets the exit rule stands in for an exit.`,
    );
    return exited;
  }
  notes.push("The file has no exit column, so a last test that meets the exit rule stands in for an exit.");
  if (testedAgain > 0) {
    notes.push(
      `${countOf(testedAgain, "test")} met the rule but the student was tested again later. Forecasts are of meeting the rule; add an exit column to forecast actual exits.`,
    );
  }
  return exited;
}
