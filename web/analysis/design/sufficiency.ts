// How much data each part of the model needs, and what to say when there is less.

import { indices } from "../../base/arrays.ts";
import { InputError } from "../../base/problem.ts";
import { TooLittleData } from "../../base/too-little-data.ts";
import { extentOf, filterIndices, indicesWhere, type Numbers } from "../../base/typed-arrays.ts";
import { countOf } from "../../base/wording.ts";
import { LAST_GRADE, UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import { countByGrade, gradesOf, lastYearOf, studentsByValue } from "../../cohort/students.ts";
import { sourcesOf } from "../../standards/cuts.ts";
import { gradesNamed } from "../../standards/grades.ts";
import { periodAt, periodsOf } from "../../standards/periods.ts";
import { goalOf } from "../../standards/standard.ts";
import { numbersOf } from "./columns.ts";
import { hasScore, type Observed } from "./observe.ts";

const FEWEST_WITH_TWO_TESTS = 20;
const FEWEST_WITH_THREE_TESTS = 10;
const FEWEST_OF_EACH_OUTCOME = 5;
const FEWEST_IN_A_GRADE = 10;
const FEWEST_WITH_A_TRAIT = 5;
// Outcomes that are known for only a few of a grade's students, such as those who repeat it, say little of the rest.
const LEAST_SHARE_KNOWN = 0.2;

// Of students with earlier tests, and of those tests. Whole files have several times as many.
const LEAST_SHARE_ENDED = 0.05;
const LEAST_SHARE_EXITED = 0.01;

function varies(column: Numbers): boolean {
  const [least, most] = extentOf(column);
  return least < most;
}

function studentsWithScores(observed: Observed): { twice: number; thrice: number } {
  const { firstRow } = observed.cohort;
  const students = { twice: 0, thrice: 0 };
  for (let student = 0; student + 1 < firstRow.length; student++) {
    let tests = 0;
    for (let row = firstRow[student]; row < firstRow[student + 1]; row++)
      if (hasScore(observed, row)) tests++;
    if (tests >= 2) students.twice++;
    if (tests >= 3) students.thrice++;
  }
  return students;
}

/** Throws unless growth can be estimated, and says whether enough have three tests to show their own slopes. */
export function checkGrowthData(observed: Observed): { threeTests: boolean } {
  const { cohort, scores, scoreNames, time } = observed;
  const { twice, thrice } = studentsWithScores(observed);
  if (cohort.year?.length && !varies(cohort.year)) {
    throw new TooLittleData(
      "There is only one year of tests, so growth cannot be estimated. Add earlier years to get forecasts.",
    );
  }
  if (twice < FEWEST_WITH_TWO_TESTS) {
    throw new TooLittleData(
      `Estimating growth needs at least ${FEWEST_WITH_TWO_TESTS} students with usable scores in two or more years, and the data have ${twice}. Add earlier years or more students.`,
    );
  }
  const constant = scores.findIndex((column) => !varies(column));
  if (constant >= 0) {
    throw new TooLittleData(
      `The "${scoreNames[constant]}" values never differ, so there is no growth to estimate. Check that column.`,
    );
  }
  const [earliest, latest] = extentOf(time);
  if (Math.min(Math.abs(earliest), Math.abs(latest)) > 20 * (latest - earliest)) {
    throw new InputError({
      message: `The time column runs from ${earliest} to ${latest}, so its zero, where intercepts are taken, is far from every test.`,
      fix: "Subtract a constant from it, or name no time column to count years from each student's first test.",
    });
  }
  return { threeTests: thrice >= FEWEST_WITH_THREE_TESTS };
}

export function hasExitsToLearnFrom({ exited, metRule }: Observed): boolean {
  const exits = indicesWhere(exited.length, (row) => exited[row] === 1 && !Number.isNaN(metRule?.[row]));
  return exits.length >= FEWEST_OF_EACH_OUTCOME;
}

/** Throws unless the hazard can be estimated from these rows, and returns notes on grades with one outcome only. */
export function checkExitData({ cohort, exited }: Observed, rows: Int32Array): string[] {
  const exitRows = filterIndices(rows, (row) => exited[row] === 1);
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
  const outcomes = countByGrade(cohort, rows);
  const exits = countByGrade(cohort, exitRows);
  const grades = indices(outcomes.length).filter((grade) => outcomes[grade] > 0);
  const extremes: [string, number[]][] = [
    ["Nobody", grades.filter((grade) => exits[grade] === 0)],
    ["Everybody", grades.filter((grade) => exits[grade] === outcomes[grade])],
  ];
  return extremes
    .filter(([, where]) => where.length > 0)
    .map(
      ([who, where]) =>
        `${who} with a known outcome exits in ${gradesNamed(where)}, so the estimate there rests partly on the priors.`,
    );
}

/**
 * Files of current students alone lack everyone who has exited, so their past shows no exits and only the slower
 * students. Nothing in them says how many are missing.
 */
export function lacksFormerStudents({ cohort, enrollment, exited, metRule }: Observed): boolean {
  const { year, coverage } = cohort;
  if (!year || coverage.years.length < 2) return false;
  const newest = coverage.years[coverage.years.length - 1];
  const { firstTested, lastTested } = enrollment;
  const earlier = indicesWhere(firstTested.length, (student) => firstTested[student] < newest);
  const ended = filterIndices(earlier, (student) => lastTested[student] < newest);
  if (ended.length >= LEAST_SHARE_ENDED * earlier.length) return false;
  // Where nothing records exits, files that go on testing those who met the rule are whole.
  const outcomes = cohort.exited ? exited : metRule;
  const shareIn = (isWanted: (spring: number) => boolean): number => {
    const rows = indicesWhere(year.length, (row) => isWanted(year[row]));
    return filterIndices(rows, (row) => outcomes?.[row] === 1).length / rows.length;
  };
  const [before, now] = [shareIn((spring) => spring < newest), shareIn((spring) => spring >= newest)];
  return !(before > Math.max(LEAST_SHARE_EXITED, now / 4));
}

export function checkFormerStudents(observed: Observed): void {
  if (!lacksFormerStudents(observed)) return;
  const newest = Math.max(...observed.cohort.coverage.years);
  const earlier = observed.enrollment.firstTested.filter((spring) => spring < newest);
  throw new TooLittleData(
    `These files seem to hold current students alone: of ${countOf(earlier.length, "student")} tested before ${newest}, next to none has exited or left. Forecasts learned from them would be far too low. Export every student who was tested in each year, with those who have since exited or moved away, or use a model that your district saved.`,
  );
}

/** Cuts for other grades, or on another scale, would make every forecast wrong without a sign. */
export function checkCutsFit({ cohort, metRule }: Observed): void {
  const { standard, grade, year } = cohort;
  if (!metRule || standard.rule) return;
  const file = sourcesOf(standard.patches ?? []).join("; ");
  const periods = periodsOf(standard, year !== null);
  const cuts = periods.map(({ spring }) =>
    indices(LAST_GRADE + 1).map((one) => goalOf(standard, "score", one, spring).cut),
  );
  const score = cohort.scores[0].values;
  let [met, missed] = [0, 0];
  for (let row = 0; row < score.length; row++) {
    const margin = score[row] - cuts[periodAt(periods, year?.[row])][grade[row]];
    if (margin >= 0) met++;
    if (margin < 0) missed++;
  }
  if (met + missed === 0) {
    throw new InputError({
      file,
      column: "grade",
      message: `There is no cut for any of the cohort's grades (${gradesNamed(gradesOf(cohort))}).`,
      fix: "Add a row for each grade.",
    });
  }
  if (met === 0 || missed === 0) {
    throw new InputError({
      file,
      column: "cut",
      message: `${met === 0 ? "No" : "Every"} score in the cohort reaches its cut.`,
      fix: "Check that the cuts are on the same scale as the scores.",
    });
  }
}

export function rareTraitNotes({ cohort }: Observed): string[] {
  return [...cohort.covariates].flatMap(([name, covariate]) => {
    const { values, students: holders } = studentsByValue(cohort, numbersOf(covariate));
    if (covariate.kind === "number" && values.some((value) => value !== 0 && value !== 1)) return [];
    return Array.from(values, (value, at) => [value, holders[at]])
      .filter(([, students]) => students < FEWEST_WITH_A_TRAIT)
      .map(([value, students]) => {
        const level = covariate.kind === "number" ? value : `"${covariate.levels[value]}"`;
        return `"${name}" is ${level} for only ${countOf(students, "student")}, so its effect is very uncertain.`;
      });
  });
}

/** The grades that forecasts may reach into. `informative` rows are those that tell the model about exit. */
export function supportedGrades({ cohort }: Observed, informative: Int32Array): number[] {
  const lastYear = lastYearOf(cohort);
  // The latest year's outcomes are often not in yet.
  const settled = countByGrade(
    cohort,
    cohort.year ? indicesWhere(cohort.year.length, (row) => cohort.year?.[row] !== lastYear) : undefined,
  );
  const known = countByGrade(cohort, informative);
  return indices(known.length).filter(
    (grade) => known[grade] >= Math.max(FEWEST_IN_A_GRADE, LEAST_SHARE_KNOWN * settled[grade]),
  );
}
