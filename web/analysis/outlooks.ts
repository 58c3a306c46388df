// Which springs can be forecast, and from what.
import { gradeLabel, UNKNOWN_OUTCOME } from "../io/cohort.ts";
import type { Moment } from "./design.ts";
import type { Outlook } from "./engine-input.ts";
import type { Observed } from "./observe.ts";
import type { StudentSummary } from "./results.ts";
import type { Specification } from "./specify.ts";
import { everyStudent, lastRowOf, lastYearOf, rowsOf } from "./students.ts";

const LAST_GRADE = 12;

export function standingsOf({ cohort, exited }: Observed): StudentSummary["standing"][] {
  const lastYear = lastYearOf(cohort);
  return everyStudent(cohort).map((student) => {
    const row = lastRowOf(cohort, student);
    if (exited[row] === 1) return "exited";
    return (cohort.year?.[row] ?? null) === lastYear ? "current" : "left";
  });
}

/** A student is taken to move up a grade a year, and to keep the covariates of `row`. */
function springAfter({ cohort, time }: Observed, row: number, years: number): Moment {
  return { row, time: time[row] + years, grade: cohort.grade[row] + years };
}

function obstacleTo(
  spring: Moment,
  { model, growth, hazard, rule, supportedGrades }: Specification,
): string | null {
  const grade = `grade ${gradeLabel(spring.grade)}`;
  if (spring.grade > LAST_GRADE) return `The student is in grade ${LAST_GRADE}, the last one.`;
  if (!supportedGrades.has(spring.grade)) {
    return `The data have too few students with a usable score and a known outcome in ${grade} to forecast it.`;
  }
  if ((!model.hazard || model.scoreTerm === "met_rule") && !rule?.has(spring.grade))
    return `The cut score for ${grade} is not known.`;
  if (!growth.covers(spring) || hazard?.covers(spring) === false)
    return "The data do not follow any student for this long.";
  return null;
}

function hasScoreUpTo({ cohort, score }: Observed, student: number, lastRow: number): boolean {
  return score.subarray(cohort.firstRow[student], lastRow + 1).some((value) => !Number.isNaN(value));
}

/** From a student's last test, for up to `years` years. `reason` says why there are no springs, if there are none. */
export function outlookFor(
  observed: Observed,
  specification: Specification,
  student: number,
  years: number,
): Outlook & { reason: string | null } {
  const lastRow = lastRowOf(observed.cohort, student);
  const springs: Moment[] = [];
  let obstacle = hasScoreUpTo(observed, student, lastRow)
    ? null
    : "The student has no usable score to forecast from.";
  while (!obstacle && springs.length < years) {
    const spring = springAfter(observed, lastRow, springs.length + 1);
    obstacle = obstacleTo(spring, specification);
    if (!obstacle) springs.push(spring);
  }
  return { student, lastRow, springs, reason: springs.length === 0 ? obstacle : null };
}

/**
 * Every forecast of a student's next test that can be checked against its outcome, in row `lastRow + 1`.
 * Of that row, only its date is used.
 */
export function checkableOutlooks(observed: Observed, specification: Specification): Outlook[] {
  const { cohort, time, exited } = observed;
  const outlooks: Outlook[] = [];
  for (const student of everyStudent(cohort)) {
    for (const lastRow of rowsOf(cohort, student).slice(0, -1)) {
      if (exited[lastRow + 1] === UNKNOWN_OUTCOME || !hasScoreUpTo(observed, student, lastRow)) continue;
      const spring = springAfter(
        observed,
        lastRow,
        Math.max(1, Math.round(time[lastRow + 1] - time[lastRow])),
      );
      if (!obstacleTo(spring, specification)) outlooks.push({ student, lastRow, springs: [spring] });
    }
  }
  return outlooks;
}
