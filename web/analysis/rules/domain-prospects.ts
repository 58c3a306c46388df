// The domains of a test that is judged by its overall score: where each may be next spring, and which to work on.
// They are not modelled. Each is taken to keep its usual distance from the student's overall score.

import { indices } from "../../base/arrays.ts";
import { type Cohort, DOMAINS, LAST_GRADE, ScoreState } from "../../cohort/cohort.ts";
import { nextTestOf } from "../../cohort/enrollment.ts";
import { commonScaleOf, type Results, resultsOf } from "../../cohort/measures.ts";
import { lastRowOf } from "../../cohort/students.ts";
import { byGradeAndSpring } from "../../standards/grades.ts";
import { kindOf } from "../../standards/kinds.ts";
import { ladderOf, levelOfScore, scoreForLevel } from "../../standards/ladders.ts";
import { type Goal, goalOf } from "../../standards/standard.ts";
import type { ScoreName } from "../../standards/test-definition.ts";

export const NO_DOMAIN = -1;

/** A test counts for this share of the one after it. */
const YEARLY_DISCOUNT = 0.6;
const COMPOSITE_OF = { listening: "oral", speaking: "oral", reading: "written", writing: "written" } as const;

/** The last grade stands for itself. */
export function comingTestOf(cohort: Cohort, student: number): { grade: number; spring: number | null } {
  const { grade, spring } = nextTestOf(cohort, student);
  return { grade: Math.min(LAST_GRADE, grade), spring };
}

/** What a score should reach in a student's next test. */
export function goalsFor(cohort: Cohort, of: ScoreName): (student: number) => Goal {
  const goalIn = byGradeAndSpring((grade, spring) => goalOf(cohort.standard, of, grade, spring));
  // A domain that is modeled has a scale of its own in each grade, so its score is set beside that grade's cut.
  const isByGrade = kindOf(cohort.standard).domains.some((domain) => domain === of);
  return (student) => {
    const { grade: coming, spring } = comingTestOf(cohort, student);
    const grade = isByGrade ? cohort.grade[lastRowOf(cohort, student)] : coming;
    return goalIn(grade, spring);
  };
}

export interface DomainProspects {
  /** In the order of `DOMAINS`, and NaN where they cannot be told. The scores are on the common scale. */
  expectedLevels: number[];
  expectedGains: number[];
  /** An index into `DOMAINS`, or `NO_DOMAIN`. */
  toWorkOn: number;
}

/** Null if the files have no domains. `nextOverall` is on the common scale, and NaN without a forecast. */
export function domainProspectsFor(
  cohort: Cohort,
): ((student: number, nextOverall: number) => DomainProspects) | null {
  if (!DOMAINS.every((domain) => cohort.parts[domain])) return null;
  const results = DOMAINS.flatMap((domain) => resultsOf(cohort, domain) ?? []);
  const { standard, grade, year, firstRow } = cohort;
  const overall = commonScaleOf(cohort);
  const scales = DOMAINS.map((domain) => commonScaleOf(cohort, domain));
  const goals = DOMAINS.map((domain) => goalsFor(cohort, domain));
  const composites = DOMAINS.map((domain) => resultsOf(cohort, COMPOSITE_OF[domain]));
  let usualScores: number[][] | undefined;

  return (student, nextOverall) => {
    const last = lastRowOf(cohort, student);
    const recentMean = (valueAt: (row: number) => number): number => {
      let [sum, weights] = [0, 0];
      for (let row = firstRow[student]; row <= last; row++) {
        const value = valueAt(row);
        if (!Number.isNaN(value))
          [sum, weights] = [YEARLY_DISCOUNT * sum + value, YEARLY_DISCOUNT * weights + 1];
      }
      return sum / weights;
    };
    const linked = (score: number, row: number, scale = overall) =>
      scale.fromReported(score, grade[row], year?.[row]);
    const expected = (valueAt: (row: number) => number): number =>
      standard.overallWeights && !Number.isNaN(nextOverall)
        ? nextOverall + recentMean((row) => valueAt(row) - linked(cohort.scores[0].values[row], row))
        : Number.NaN;
    const next = comingTestOf(cohort, student);
    const taken = indices(DOMAINS.length).filter((at) => results[at].stateAt(last) !== ScoreState.exempt);

    // By way of the overall score that has the domain's level, since the domains' own cuts differ.
    const expectedLevels = results.map(({ levelAt }) => {
      const score = expected((row) =>
        linked(scoreForLevel(ladderOf(standard, "score", grade[row], year?.[row]), levelAt(row)), row),
      );
      return levelOfScore(
        ladderOf(standard, "score", next.grade, next.spring),
        overall.toReported(score, next.grade, next.spring),
      );
    });
    const expectedGains = results.map(({ scoreAt }, at) => {
      const own = (row: number) => linked(scoreAt(row), row, scales[at]);
      return expected(own) - own(last);
    });
    const levels = expectedLevels.every(Number.isNaN)
      ? results.map(({ levelAt }) => levelAt(last))
      : expectedLevels;
    // Each of these decides among the domains that those before it leave level.
    const measures: ((at: number) => number)[] = [
      (at) => (goals[at](student).isAsked && levels[at] < goals[at](student).level ? 0 : 1),
      (at) => levels[at],
      (at) => recentMean(results[at].levelAt),
      (at) => (composites.includes(null) ? Number.NaN : Number(composites[at]?.scoreAt(last))),
      (at) => {
        // A saved model holds the gaps, so that a class is told what its district is.
        usualScores ??= results.map(
          (own, domain) =>
            standard.domainGaps?.byGrade.map((gaps) => gaps[domain]) ?? meanByGrade(cohort, own),
        );
        return results[at].scoreAt(last) - usualScores[at][grade[last]];
      },
    ];
    const hasResult = (at: number) => !Number.isNaN(levels[at]) || !Number.isNaN(results[at].scoreAt(last));
    let lowest = taken.filter(hasResult);
    for (const measure of measures) {
      if (lowest.length <= 1) break;
      const values = lowest.map(measure);
      const least = Math.min(...values.filter((value) => !Number.isNaN(value)));
      if (least < Infinity) lowest = lowest.filter((_, at) => values[at] === least);
    }
    return { expectedLevels, expectedGains, toWorkOn: lowest[0] ?? NO_DOMAIN };
  };
}

function meanByGrade({ grade }: Cohort, { scoreAt }: Results): number[] {
  const totals = indices(LAST_GRADE + 1).map(() => ({ sum: 0, tests: 0 }));
  grade.forEach((own, row) => {
    if (Number.isNaN(scoreAt(row))) return;
    totals[own].sum += scoreAt(row);
    totals[own].tests++;
  });
  return totals.map(({ sum, tests }) => sum / tests);
}
