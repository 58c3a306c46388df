// Why a spring cannot be forecast.

import { indices } from "../../base/arrays.ts";
import { gradeLabel, LAST_GRADE, ScoreState } from "../../cohort/cohort.ts";
import { covers } from "../design/columns.ts";
import type { Observed } from "../design/observe.ts";
import type { Specification } from "../fit/specification.ts";
import { ruleCutsAt, scoreOf } from "../rules/exit-rule.ts";

const PAST_THE_LAST_GRADE = `Grade ${LAST_GRADE} is the last one.`;

/** For the spring so many `years` after the test in `row`, by default as many grades on. Null if nothing is in the way. */
export type UnsupportedRange = (row: number, years: number, grade?: number) => string | null;

export function unsupportedRangeOf(
  { cohort, time, profiles }: Observed,
  { model, growth, hazard, rule, supportedGrades }: Specification,
): UnsupportedRange {
  const needsRule = !model.hazard || model.scoreTerm === "met_rule";
  const uncut = indices(LAST_GRADE + 1).map(
    (grade) => `The cut scores for grade ${gradeLabel(grade)} are not known.`,
  );
  const inGrade = indices(LAST_GRADE + 1).map((grade) =>
    supportedGrades.includes(grade)
      ? null
      : `The data have too few students with a usable score and a known outcome in grade ${gradeLabel(grade)} to forecast it.`,
  );
  const composites = rule ? rule.weights.filter((weights) => scoreOf(weights) < 0) : [];
  const inComposite = cohort.scores.filter((_, score) => composites.some((weights) => weights[score] > 0));
  return (row, years, grade = cohort.grade[row] + years) => {
    if (grade > LAST_GRADE) return PAST_THE_LAST_GRADE;
    // Domains are modelled relative to their cuts, whatever the hazard.
    if ((needsRule || profiles) && !ruleCutsAt(rule, grade, cohort.year && cohort.year[row] + years))
      return uncut[grade];
    if (inGrade[grade]) return inGrade[grade];
    if (!covers(growth, grade, time[row] + years) || (hazard && !covers(hazard, grade, time[row] + years)))
      return "The data do not follow any student for this long.";
    const isExempt = ({ states }: { states: Uint8Array }): boolean => states[row] === ScoreState.exempt;
    if (cohort.scores.every(isExempt)) return "The student is exempt from every part of the test.";
    return inComposite.some(isExempt)
      ? "The student is exempt from a domain that the composite needs."
      : null;
  };
}

/** How many of the springs so many years `ahead` of `row` come before the first obstacle. */
export function reachOf(whyUnsupported: UnsupportedRange, row: number, ahead: number[]): number {
  const blocked = ahead.findIndex((years) => whyUnsupported(row, years));
  return blocked < 0 ? ahead.length : blocked;
}
