// Which springs can be forecast, and from what.
import { LAST_GRADE } from "../io/cells.ts";
import { gradeLabel, ScoreState, UNKNOWN_OUTCOME } from "../io/cohort.ts";
import { indices } from "./arrays.ts";
import { covers, type Moment } from "./columns.ts";
import type { Outlook } from "./engine-input.ts";
import { scoreOf } from "./exit-rule.ts";
import { hasScore, type Observed } from "./observe.ts";
import type { StudentSummary } from "./results.ts";
import type { Specification } from "./specify.ts";
import { everyStudent, lastRowOf, lastYearOf, rowsOf } from "./students.ts";

export function standingsOf({ cohort, exited }: Observed): StudentSummary["standing"][] {
  const lastYear = lastYearOf(cohort);
  return everyStudent(cohort).map((student) => {
    const row = lastRowOf(cohort, student);
    if (exited[row] === 1) return "exited";
    return (cohort.year?.[row] ?? null) === lastYear ? "current" : "left";
  });
}

/** A student is taken to move up a grade a year, and to keep the covariates of `row`. */
function springAfter({ cohort, time, partway }: Observed, row: number, years: number): Moment {
  return { row, time: time[row] + years, grade: cohort.grade[row] + years, partway: partway[row] === 1 };
}

function obstacleTo(
  spring: Moment,
  { model, growth, hazard, rule, supportedGrades }: Specification,
  observed: Observed,
): string | null {
  const grade = `grade ${gradeLabel(spring.grade)}`;
  if (spring.grade > LAST_GRADE) return `Grade ${LAST_GRADE} is the last one.`;
  const needsRule = !model.hazard || model.scoreTerm === "met_rule";
  // Domains are modelled relative to their cuts, whatever the hazard.
  if ((needsRule || observed.profiles) && !rule?.cuts.has(spring.grade))
    return `The cut scores for ${grade} are not known.`;
  if (!supportedGrades.includes(spring.grade)) {
    return `The data have too few students with a usable score and a known outcome in ${grade} to forecast it.`;
  }
  if (!covers(growth, spring) || (hazard && !covers(hazard, spring)))
    return "The data do not follow any student for this long.";
  const exempt = observed.cohort.scores.map(({ states }) => states[spring.row] === ScoreState.exempt);
  if (exempt.every(Boolean)) return "The student is exempt from every part of the test.";
  const lacksPart = (weights: number[]): boolean =>
    scoreOf(weights) < 0 && weights.some((weight, score) => weight > 0 && exempt[score]);
  return needsRule && rule?.weights.some(lacksPart)
    ? "The student is exempt from a domain that the composite needs."
    : null;
}

function hasScoreUpTo(observed: Observed, student: number, lastRow: number): boolean {
  return indices(lastRow + 1, observed.cohort.firstRow[student]).some((row) => hasScore(observed, row));
}

/** From a student's last test, for up to `years` years. `stopReason` says why there are fewer, if there are. */
export function outlookFor(
  observed: Observed,
  specification: Specification,
  student: number,
  years: number,
): Outlook & { stopReason: string | null } {
  const lastRow = lastRowOf(observed.cohort, student);
  const springs: Moment[] = [];
  let obstacle = hasScoreUpTo(observed, student, lastRow)
    ? null
    : "The student has no usable score to forecast from.";
  while (!obstacle && springs.length < years) {
    const spring = springAfter(observed, lastRow, springs.length + 1);
    obstacle = obstacleTo(spring, specification, observed);
    if (!obstacle) springs.push(spring);
  }
  return { student, lastRow, springs, stopReason: obstacle };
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
      if (!obstacleTo(spring, specification, observed))
        outlooks.push({ student, lastRow, springs: [spring] });
    }
  }
  return outlooks;
}

function supportedSprings(
  observed: Observed,
  specification: Specification,
  row: number,
  ahead: number[],
): Moment[] {
  const springs = ahead.map((years) => springAfter(observed, row, years));
  const blocked = springs.findIndex((spring) => obstacleTo(spring, specification, observed));
  return blocked < 0 ? springs : springs.slice(0, blocked);
}

/** As it stood after the test in `lastRow`, for the springs so many years `ahead`. It may have none. */
export function outlookFrom(
  observed: Observed,
  specification: Specification,
  { student, lastRow, ahead }: { student: number; lastRow: number; ahead: number[] },
): Outlook {
  const usable = hasScoreUpTo(observed, student, lastRow) ? ahead : [];
  return { student, lastRow, springs: supportedSprings(observed, specification, lastRow, usable) };
}

/** As it stood before the student's first test, which is its first spring. */
export function outlookOfNewcomer(
  observed: Observed,
  specification: Specification,
  student: number,
  years: number,
): Outlook {
  const first = observed.cohort.firstRow[student];
  return {
    student,
    lastRow: first - 1,
    springs: supportedSprings(observed, specification, first, indices(years)),
  };
}
