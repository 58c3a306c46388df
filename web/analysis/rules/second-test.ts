// A second test in the forecast: one more score, which must reach zero.
//
// Its scales differ by grade and year, and a district may use two tests. So each grade's scores of each spring are
// counted from the pass mark that they show, in hundredths of their standard deviation.

import { indices, sum } from "../../base/arrays.ts";
import { SMALLEST_GROUP } from "../../base/privacy.ts";
import { capitalised } from "../../base/wording.ts";
import { type Cohort, LAST_GRADE, type SecondTest, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { clockOf, studentOfEachRow } from "../../cohort/students.ts";
import { gradesNamed } from "../../standards/grades.ts";
import { hasExitRule } from "../../standards/standard.ts";
import { across, isClosed, LevelCounts } from "./bracket.ts";
import type { ExitRule } from "./exit-rule.ts";

const UNITS_IN_AN_SD = 100;
/** The mean distance of a normal score from its center. */
const USUAL_DISTANCE = 0.8 * UNITS_IN_AN_SD;
/** Students with a score in two springs running. With fewer, the forecast would be worse for it. */
const FEWEST_FOLLOWED = 50;

/** NaN where a grade's spring has too few scores, or they are not what decides a pass. */
function marginsOf(cohort: Cohort, { passed, scores }: SecondTest): Float64Array {
  const clock = clockOf(cohort);
  const sittings = new Map<number, number[]>();
  scores.forEach((score, row) => {
    if (Number.isNaN(score)) return;
    const key = 100 * clock[row] + cohort.grade[row];
    if (!sittings.has(key)) sittings.set(key, []);
    sittings.get(key)?.push(row);
  });
  const margins = new Float64Array(scores.length).fill(Number.NaN);
  for (const rows of sittings.values()) {
    const counts = new LevelCounts();
    for (const row of rows) counts.add(scores[row], passed[row]);
    const bracket = counts.bracket(1);
    if (rows.length < SMALLEST_GROUP || !isClosed(bracket) || 10 * bracket.misplaced > rows.length) continue;
    const mean = sum(rows.map((row) => scores[row])) / rows.length;
    const sd = Math.sqrt(sum(rows.map((row) => (scores[row] - mean) ** 2)) / (rows.length - 1));
    for (const row of rows) {
      const margin = Math.round((UNITS_IN_AN_SD * (scores[row] - across(bracket))) / sd);
      margins[row] = passed[row] ? Math.max(margin, 0) : Math.min(margin, -1);
    }
  }
  return margins;
}

/** With `isSettled`, a saved model has decided whether the test is forecast. */
export function resolveSecondTest(cohort: Cohort, isSettled: boolean): { cohort: Cohort; notes: string[] } {
  const { secondTest, grade } = cohort;
  if (!secondTest) return { cohort, notes: [] };
  const { name, passed } = secondTest;
  const margins = marginsOf(cohort, secondTest);
  const owner = studentOfEachRow(cohort);
  const followed = new Set(
    owner.filter(
      (student, row) => owner[row - 1] === student && !Number.isNaN(margins[row - 1] + margins[row]),
    ),
  );
  const grades = indices(LAST_GRADE + 1).filter((one) =>
    margins.some((margin, row) => grade[row] === one && !Number.isNaN(margin)),
  );
  const enters = !isSettled && followed.size >= FEWEST_FOLLOWED && hasExitRule(cohort.standard);
  const standard = enters ? { ...cohort.standard, secondTest: { name, grades } } : cohort.standard;
  const scores = margins.map((margin, row) =>
    Number.isNaN(margin) && passed[row] !== UNKNOWN_OUTCOME
      ? (passed[row] ? 1 : -1) * USUAL_DISTANCE
      : margin,
  );
  const why = isSettled
    ? "the saved model was learned without it"
    : `that needs a rule for exit, and scale scores of ${FEWEST_FOLLOWED} students in two springs running`;
  const note = standard.secondTest
    ? `Chances of exit are of passing ${name} too, in ${gradesNamed(standard.secondTest.grades)}. Chances of meeting a target are not.`
    : `${capitalised(name)} counts in who has met everything. It is not forecast, since ${why}.`;
  return { cohort: { ...cohort, standard, secondTest: { name, passed, scores } }, notes: [note] };
}

/** With a last score, which must reach zero in these grades. */
export function withSecondCondition(rule: ExitRule, grades: number[]): ExitRule {
  const { weights, periods, composites = 0, whatIf } = rule;
  const at = weights.length - composites;
  const own = [...weights[0].map(() => 0), 1];
  return {
    ...rule,
    weights: weights.map((row) => [...row, 0]).toSpliced(at, 0, own),
    periods: periods.map((period) => ({
      ...period,
      cuts: new Map(
        [...period.cuts].map(([grade, cuts]) => [
          grade,
          cuts.toSpliced(at, 0, grades.includes(grade) ? 0 : -Infinity),
        ]),
      ),
    })),
    whatIf: whatIf && withSecondCondition(whatIf, grades),
  };
}
