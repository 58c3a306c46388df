// How much data each part of the model needs, and what to say when there is less.
import { UNKNOWN_OUTCOME } from "../io/cohort.ts";
import { InputError } from "../io/problem.ts";
import { countOf } from "../io/wording.ts";
import { countBy, distinctSorted, indices } from "./arrays.ts";
import { hasScore, type Observed } from "./observe.ts";
import { gradesNamed } from "./phrases.ts";
import { everyStudent, lastYearOf, rowsOf } from "./students.ts";
import { TooLittleData } from "./too-little-data.ts";

const FEWEST_WITH_TWO_TESTS = 20;
const FEWEST_WITH_THREE_TESTS = 10;
const FEWEST_OF_EACH_OUTCOME = 5;
const FEWEST_IN_A_GRADE = 10;
const FEWEST_WITH_A_TRAIT = 5;
// Outcomes that are known for only a few of a grade's students, such as those who repeat it, say little of the rest.
const LEAST_SHARE_KNOWN = 0.2;

/** Throws unless growth can be estimated, and says whether students' own slopes can. */
export function checkGrowthData(observed: Observed): { slopes: boolean } {
  const { cohort, scores, scoreNames, time } = observed;
  const scoredTests = everyStudent(cohort).map(
    (student) => rowsOf(cohort, student).filter((row) => hasScore(observed, row)).length,
  );
  const withAtLeast = (tests: number): number => scoredTests.filter((count) => count >= tests).length;
  if (cohort.year && new Set(cohort.year).size === 1) {
    throw new TooLittleData(
      "There is only one year of tests, so growth cannot be estimated. Add earlier years to get forecasts.",
    );
  }
  if (withAtLeast(2) < FEWEST_WITH_TWO_TESTS) {
    throw new TooLittleData(
      `Estimating growth needs at least ${FEWEST_WITH_TWO_TESTS} students with usable scores in two or more years, and the data have ${withAtLeast(2)}. Add earlier years or more students.`,
    );
  }
  const constant = scores.findIndex(
    (column) => new Set(column.filter((value) => !Number.isNaN(value))).size < 2,
  );
  if (constant >= 0) {
    throw new TooLittleData(
      `The "${scoreNames[constant]}" values never differ, so there is no growth to estimate. Check that column.`,
    );
  }
  const times = distinctSorted(time);
  const [earliest, latest] = [times[0], times[times.length - 1]];
  if (Math.min(Math.abs(earliest), Math.abs(latest)) > 20 * (latest - earliest)) {
    throw new InputError({
      message: `The time column runs from ${earliest} to ${latest}, so its zero, where intercepts are taken, is far from every test.`,
      fix: "Subtract a constant from it, or name no time column to count years from each student's first test.",
    });
  }
  return { slopes: withAtLeast(3) >= FEWEST_WITH_THREE_TESTS };
}

/** Throws unless the hazard can be estimated from these rows, and returns notes on grades with one outcome only. */
export function checkExitData({ cohort, exited }: Observed, rows: number[]): string[] {
  const exitRows = rows.filter((row) => exited[row] === 1);
  const stays = rows.length - exitRows.length;
  if (stays === 0 && exitRows.length > 0 && exited.includes(UNKNOWN_OUTCOME)) {
    throw new InputError({
      message:
        "The exit column has only 1s and empty cells, and an empty cell means that the outcome is not known.",
      fix: "Put 0 where the student did not exit.",
    });
  }
  if (Math.min(exitRows.length, stays) < FEWEST_OF_EACH_OUTCOME) {
    throw new TooLittleData(
      `Estimating the chance of exit needs at least ${FEWEST_OF_EACH_OUTCOME} tests that ended in an exit and as many that did not, and there are ${exitRows.length} and ${stays}.`,
    );
  }
  const outcomes = countBy(rows, (row) => cohort.grade[row]);
  const exits = countBy(exitRows, (row) => cohort.grade[row]);
  const grades = distinctSorted(outcomes.keys());
  const extremes: [string, number[]][] = [
    ["Nobody", grades.filter((grade) => !exits.has(grade))],
    ["Everybody", grades.filter((grade) => exits.get(grade) === outcomes.get(grade))],
  ];
  return extremes
    .filter(([, where]) => where.length > 0)
    .map(
      ([who, where]) =>
        `${who} with a known outcome exits in ${gradesNamed(where)}, so the estimate there rests partly on the priors.`,
    );
}

/** Cuts for other grades, or on another scale, would make every forecast wrong without a sign. */
export function checkCutsFit({ cohort, cuts, score }: Observed): void {
  if (cuts?.kind !== "score") return;
  const margins = score
    .map((value, row) => value - (cuts.byGrade.get(cohort.grade[row]) ?? Number.NaN))
    .filter((margin) => !Number.isNaN(margin));
  if (margins.length === 0) {
    throw new InputError({
      file: cuts.source,
      column: "grade",
      message: `There is no cut for any of the cohort's grades (${gradesNamed(distinctSorted(cohort.grade))}).`,
      fix: "Add a row for each grade.",
    });
  }
  const met = margins.filter((margin) => margin >= 0).length;
  if (met === 0 || met === margins.length) {
    throw new InputError({
      file: cuts.source,
      column: "cut",
      message: `${met === 0 ? "No" : "Every"} score in the cohort reaches its cut.`,
      fix: "Check that the cuts are on the same scale as the scores.",
    });
  }
}

export function rareTraitNotes({ cohort }: Observed): string[] {
  return [...cohort.covariates].flatMap(([name, covariate]) => {
    const values = covariate.kind === "number" ? covariate.values : covariate.codes;
    if (covariate.kind === "number" && values.some((value) => value !== 0 && value !== 1)) return [];
    const held = everyStudent(cohort).flatMap((student) => [
      ...new Set(rowsOf(cohort, student).map((row) => values[row])),
    ]);
    return [...countBy(held, (value) => value)]
      .filter(([, students]) => students < FEWEST_WITH_A_TRAIT)
      .map(([value, students]) => {
        const level = covariate.kind === "number" ? value : `"${covariate.levels[value]}"`;
        return `"${name}" is ${level} for only ${countOf(students, "student")}, so its effect is very uncertain.`;
      });
  });
}

/** The grades that forecasts may reach into. `informative` rows are those that tell the model about exit. */
export function supportedGrades({ cohort }: Observed, informative: number[]): number[] {
  const lastYear = lastYearOf(cohort);
  // The latest year's outcomes are often not in yet.
  const settled = countBy(
    indices(cohort.grade.length).filter((row) => cohort.year?.[row] !== lastYear),
    (row) => cohort.grade[row],
  );
  const enough = [...countBy(informative, (row) => cohort.grade[row])].filter(
    ([grade, rows]) => rows >= Math.max(FEWEST_IN_A_GRADE, LEAST_SHARE_KNOWN * (settled.get(grade) ?? 0)),
  );
  return distinctSorted(enough.map(([grade]) => grade));
}
