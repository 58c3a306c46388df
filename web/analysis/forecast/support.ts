// Why a spring cannot be forecast.

import { indices } from "../../base/arrays.ts";
import { gradeLabel, LAST_GRADE, ScoreState } from "../../cohort/cohort.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import { covers } from "../design/columns.ts";
import type { Observed } from "../design/observe.ts";
import { hasEstimate } from "../design/starting-scores.ts";
import type { Specification } from "../fit/specification.ts";
import { compositeFor, ruleCutsAt } from "../rules/exit-rule.ts";

const PAST_THE_LAST_GRADE = `Grade ${LAST_GRADE} is the last one.`;
export const NO_SCORE = "The student has no usable score to forecast from.";
const UNCUT = indices(LAST_GRADE + 1).map(
  (grade) => `The cut scores for grade ${gradeLabel(grade)} are not known.`,
);

/** For the spring so many `years` after the test in `row`, by default as many grades on. Null if nothing is in the way. */
export type UnsupportedRange = (row: number, years: number, grade?: number) => string | null;

/** What a pool of forecasters has in place of a specification. It reaches as far as any of its members. */
export interface PoolSpecification extends Pick<Specification, "rule" | "steps" | "screening" | "rescaling"> {
  members: (Specification | null)[];
}

/** Null stands for a table of growth. */
export function unsupportedRangeOf(
  observed: Observed,
  specification: Specification | PoolSpecification | null,
): UnsupportedRange {
  if (!specification) return beyondTable(observed);
  if (!("members" in specification)) return beyondFit(observed, specification);
  const members = specification.members.map((member) => unsupportedRangeOf(observed, member));
  return (row, years, grade = observed.cohort.grade[row] + years) => {
    let first: string | null = null;
    for (const whyUnsupported of members) {
      // A member cannot pass over a spring that it does not reach.
      let reason = whyUnsupported(row, years, grade);
      for (let back = 1; !reason && back < years && back < grade; back++)
        reason = whyUnsupported(row, years - back, grade - back);
      if (!reason) return null;
      first ??= reason;
    }
    return first;
  };
}

function beyondTable(observed: Observed): UnsupportedRange {
  const {
    cohort,
    scores: [overall],
    rule,
  } = observed;
  const owner = studentOfEachRow(cohort);
  return (row, years, grade = cohort.grade[row] + years) => {
    if (grade > LAST_GRADE) return PAST_THE_LAST_GRADE;
    if (!ruleCutsAt(rule, grade, cohort.year && cohort.year[row] + years)) return UNCUT[grade];
    for (let own = row; own >= cohort.firstRow[owner[row]]; own--)
      if (!Number.isNaN(overall[own]) || hasEstimate(observed, own)) return null;
    return NO_SCORE;
  };
}

function beyondFit(
  observed: Observed,
  { model, growth, hazard, rule, supportedGrades }: Specification,
): UnsupportedRange {
  const { cohort, time, profiles } = observed;
  const needsRule = !model.hazard || model.scoreTerm === "met_rule";
  const inGrade = indices(LAST_GRADE + 1).map((grade) =>
    supportedGrades.includes(grade)
      ? null
      : `The data have too few students with a usable score and a known outcome in grade ${gradeLabel(grade)} to forecast it.`,
  );
  return (row, years, grade = cohort.grade[row] + years) => {
    if (grade > LAST_GRADE) return PAST_THE_LAST_GRADE;
    // Domains are modelled relative to their cuts, whatever the hazard.
    if ((needsRule || profiles) && !ruleCutsAt(rule, grade, cohort.year && cohort.year[row] + years))
      return UNCUT[grade];
    if (inGrade[grade]) return inGrade[grade];
    if (!covers(growth, grade, time[row] + years) || (hazard && !covers(hazard, grade, time[row] + years)))
      return "The data do not follow any student for this long.";
    const isExempt = ({ states }: { states: Uint8Array }): boolean => states[row] === ScoreState.exempt;
    if (cohort.scores.every(isExempt) && !hasEstimate(observed, row))
      return "The student is exempt from every part of the test.";
    return rule && compositeFor(rule, cohort, row) === -1
      ? "The student is exempt from the domains that the composite needs."
      : null;
  };
}

/** How many of the springs so many years `ahead` of `row` come before the first obstacle. */
export function reachOf(whyUnsupported: UnsupportedRange, row: number, ahead: number[]): number {
  const blocked = ahead.findIndex((years) => whyUnsupported(row, years));
  return blocked < 0 ? ahead.length : blocked;
}
