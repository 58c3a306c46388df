// Each spring's results by school and disability status, to share.

import { indices } from "../../base/arrays.ts";
import { wholeYears } from "../../cohort/coverage.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { blurCount, blurShare, HIDDEN } from "../planning/blur.ts";
import { FIGURES, type Figure, type FigureKey, hasResult } from "../planning/figures.ts";
import { FEWEST_FOR_ONE_SPRING } from "../planning/growth.ts";
import { ALL, cellOf, emptyGrid, type Grid, poolSchools, slotOf, sumOver } from "../planning/merge-groups.ts";
import type { Keeps } from "../planning/planning.ts";
import { mayShow, type Release, wholeAndKept } from "../planning/release.ts";

/** Federal reports follow former English learners for this long. */
export const YEARS_AS_FORMER = 4;
const SPRINGS_POOLED = 3;

const SHARES = FIGURES.flatMap((key) => [key, `${key}_percent`]);
const HEADER = ["year", "school", "disability", "tested", "tested_both_years", ...SHARES, "former"];

export interface ResultsInput {
  release: Release;
  figures: Record<FigureKey, Figure>;
  /** An entry per student, 1 or 0. */
  disability: Uint8Array | null;
}

/** `of` counts tests, and `students` counts each child once, at their latest. */
type Share = Record<"count" | "of" | "students", Grid>;
type Tally = Record<FigureKey | "tested", Share> & { former: Grid };

function tallySprings(
  { release: { observed }, figures }: ResultsInput,
  springs: number[],
  keeps: Keeps,
): Tally {
  const { cohort, exited } = observed;
  const share = (): Share => ({
    count: emptyGrid(cohort),
    of: emptyGrid(cohort),
    students: emptyGrid(cohort),
  });
  const tally: Tally = {
    tested: share(),
    former: emptyGrid(cohort),
    made_progress: share(),
    proficient: share(),
    exited: share(),
    long_term: share(),
  };
  const lastCounted = new Map<Share, number>();
  const add = (to: Share, student: number, cell: number, outcome: number): void => {
    if (Number.isNaN(outcome)) return;
    to.of[cell]++;
    to.count[cell] += outcome;
    if (lastCounted.get(to) !== student) to.students[cell]++;
    lastCounted.set(to, student);
  };
  for (let student = 0; student < cohort.studentIds.length; student++) {
    if (!keeps(student)) continue;
    for (let row = cohort.firstRow[student + 1] - 1; row >= cohort.firstRow[student]; row--) {
      const year = cohort.year?.[row] ?? 0;
      const cell = cellOf(slotOf(cohort, cohort.school[row]), cohort.grade[row]);
      if (exited[row] === 1 && year < springs[0] && springs[0] - year <= YEARS_AS_FORMER)
        tally.former[cell]++;
      if (!springs.includes(year) || !hasResult(observed, row)) continue;
      add(tally.tested, student, cell, 1);
      for (const key of FIGURES) add(tally[key], student, cell, figures[key].outcomeOf(student, row));
    }
  }
  return tally;
}

function rowsOf(input: ResultsInput, springs: number[]): Cell[][] {
  const { release, disability } = input;
  const { observed, smallest } = release;
  const { cohort } = observed;
  const statuses: [string, Keeps][] = [[ALL, () => true]];
  if (disability)
    statuses.push(["Yes", (one) => disability[one] === 1], ["No", (one) => disability[one] === 0]);
  const tallies = statuses.map(([, has]) =>
    wholeAndKept(release, (keeps) =>
      tallySprings(input, springs, (student) => has(student) && keeps(student)),
    ),
  );
  const [[everyone]] = tallies;
  const isKnown = (grid: Grid): boolean => grid.some((students) => students > 0);
  const known = FIGURES.filter((key) => isKnown(everyone[key].of));
  const yearsOnFile = springs[0] - wholeYears(cohort.coverage)[0];
  const hasFormer = springs.length === 1 && yearsOnFile > 0 && isKnown(everyone.former);
  // Those who exited before the files begin are missed, which would look like a rise.
  const formerCell = (band: Cell): Cell =>
    yearsOnFile >= YEARS_AS_FORMER
      ? band
      : /^\d/.test(`${band}`)
        ? `${Number.parseInt(`${band}`, 10)} or more`
        : null;
  const { students } = everyone.tested;
  return poolSchools(cohort, { sizes: students, taught: students }, smallest).flatMap(({ school, slots }) => {
    /** One status is shown only with the other, which the total would give away. */
    const shows = (status: number, key: FigureKey | "tested"): boolean =>
      (status === 0 ? [0] : [1, 2]).every((at) => {
        const [whole, kept] = tallies[at].map((tally) => sumOver(tally[key].students, slots));
        return mayShow(release, kept, whole);
      });
    return indices(statuses.length).flatMap((status): Cell[][] => {
      const isShown = shows(status, "tested");
      if (!isShown && status > 0) return [];
      const tally = tallies[status][1];
      const sizeIn = (grid: Grid): Cell => (isShown ? blurCount(sumOver(grid, slots), smallest) : HIDDEN);
      const shareCells = (key: FigureKey): Cell[] => {
        if (!known.includes(key)) return [null, null];
        if (!isShown || !shows(status, key)) return [HIDDEN, HIDDEN];
        const { count, percent } = blurShare(sumOver(tally[key].count, slots), sumOver(tally[key].of, slots));
        return [count, percent];
      };
      return [
        [
          springs.length === 1 ? springs[0] : `${springs[0]} to ${springs.at(-1)}`,
          school,
          statuses[status][0],
          sizeIn(tally.tested.of),
          known.includes("made_progress") ? sizeIn(tally.made_progress.of) : null,
          ...FIGURES.flatMap(shareCells),
          hasFormer ? formerCell(sizeIn(tally.former)) : null,
        ],
      ];
    });
  });
}

export function resultsByYear(input: ResultsInput): NamedTable {
  const years = wholeYears(input.release.observed.cohort.coverage);
  return { name: "Results", header: HEADER, rows: years.flatMap((spring) => rowsOf(input, [spring])) };
}

/** The newest springs together, for a district too small for one to say much. Otherwise it has no rows. */
export function pooledResults(input: ResultsInput): NamedTable {
  const { observed, kept } = input.release;
  const springs = wholeYears(observed.cohort.coverage).slice(-SPRINGS_POOLED);
  const newest = tallySprings(input, springs.slice(-1), (student) => !kept || kept[student] === 1);
  const isSmall = newest.tested.of.reduce((sum, tests) => sum + tests) < FEWEST_FOR_ONE_SPRING;
  return {
    name: "Pooled results",
    header: HEADER,
    rows: isSmall && springs.length > 1 ? rowsOf(input, springs) : [],
  };
}
