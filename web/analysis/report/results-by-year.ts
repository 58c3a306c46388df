// Each spring's results by school and disability status, to share.

import { indices } from "../../base/arrays.ts";
import { extentOf } from "../../base/typed-arrays.ts";
import { UNKNOWN_OUTCOME } from "../../cohort/cohort.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { hasScore } from "../design/observe.ts";
import { blurCount, blurShare, HIDDEN } from "../planning/blur.ts";
import { ALL, cellOf, emptyGrid, type Grid, poolSchools, slotOf, sumOver } from "../planning/merge-groups.ts";
import { type Keeps, proficiencyOf } from "../planning/planning.ts";
import { mayShow, type Release, wholeAndKept } from "../planning/release.ts";
import { progressMeasureOf } from "./progress.ts";

/** Federal reports follow former English learners for this long. */
export const YEARS_AS_FORMER = 4;

const MEASURES = ["made_progress", "proficient", "exited", "long_term"] as const;
export type Measure = (typeof MEASURES)[number];

interface Tally extends Record<Measure, { count: Grid; of: Grid }> {
  tested: Grid;
  former: Grid;
}

function tallySpring({ observed, report, longTermYears }: Release, spring: number, keeps: Keeps): Tally {
  const { cohort, exited, enrollment } = observed;
  const { madeProgress } = progressMeasureOf(observed, report);
  const share = () => ({ count: emptyGrid(cohort), of: emptyGrid(cohort) });
  const tally: Tally = {
    tested: emptyGrid(cohort),
    former: emptyGrid(cohort),
    made_progress: share(),
    proficient: share(),
    exited: share(),
    long_term: share(),
  };
  const add = (measure: Measure, cell: number, outcome: number): void => {
    if (Number.isNaN(outcome)) return;
    tally[measure].of[cell]++;
    tally[measure].count[cell] += outcome;
  };
  const canShowLongTerm = spring - extentOf(enrollment.entry)[0] + 1 >= longTermYears;
  for (let student = 0; student < enrollment.entry.length; student++) {
    if (!keeps(student)) continue;
    for (let row = cohort.firstRow[student]; row < cohort.firstRow[student + 1]; row++) {
      const yearsAgo = spring - (cohort.year?.[row] ?? 0);
      const cell = cellOf(slotOf(cohort, cohort.school[row]), cohort.grade[row]);
      if (exited[row] === 1 && yearsAgo >= 1 && yearsAgo <= YEARS_AS_FORMER) tally.former[cell]++;
      if (yearsAgo !== 0) continue;
      const proficient = proficiencyOf(observed, row);
      if (Number.isNaN(proficient) && !hasScore(observed, row)) continue;
      const isLongTerm =
        spring - enrollment.entry[student] + 1 >= longTermYears && proficient !== 1 && exited[row] !== 1;
      tally.tested[cell]++;
      add("made_progress", cell, madeProgress(student, row));
      add("proficient", cell, proficient);
      if (exited[row] !== UNKNOWN_OUTCOME) add("exited", cell, exited[row]);
      if (canShowLongTerm) add("long_term", cell, Number(isLongTerm));
    }
  }
  return tally;
}

/** `disability` has an entry per student, 1 or 0. */
export function resultsByYear(release: Release, disability: Uint8Array | null): NamedTable {
  const { observed, smallest } = release;
  const { cohort } = observed;
  const { years } = cohort.coverage;
  const statuses: [string, Keeps][] = [[ALL, () => true]];
  if (disability)
    statuses.push(["Yes", (one) => disability[one] === 1], ["No", (one) => disability[one] === 0]);

  const rows = years.flatMap((spring) => {
    const tallies = statuses.map(([, has]) =>
      wholeAndKept(release, (keeps) =>
        tallySpring(release, spring, (student) => has(student) && keeps(student)),
      ),
    );
    const [[everyone]] = tallies;
    const isKnown = (grid: Grid): boolean => grid.some((students) => students > 0);
    const known = MEASURES.filter((measure) => isKnown(everyone[measure].of));
    const hasFormer = spring > years[0] && isKnown(everyone.former);
    // Those who exited before the files begin are missed, which would look like a rise.
    const formerCell = (band: Cell): Cell =>
      spring - years[0] >= YEARS_AS_FORMER
        ? band
        : /^\d/.test(`${band}`)
          ? `${Number.parseInt(`${band}`, 10)} or more`
          : null;
    const schools = poolSchools(cohort, { sizes: everyone.tested, taught: everyone.tested }, smallest);
    return schools.flatMap(({ school, slots }) => {
      /** One status is shown only with the other, which the total would give away. */
      const shows = (status: number, gridOf: (tally: Tally) => Grid): boolean =>
        (status === 0 ? [0] : [1, 2]).every((at) => {
          const [whole, kept] = tallies[at].map((tally) => sumOver(gridOf(tally), slots));
          return mayShow(release, kept, whole);
        });
      return indices(statuses.length).flatMap((status): Cell[][] => {
        const isShown = shows(status, ({ tested }) => tested);
        if (!isShown && status > 0) return [];
        const tally = tallies[status][1];
        const sizeIn = (gridOf: (tally: Tally) => Grid): Cell =>
          isShown ? blurCount(sumOver(gridOf(tally), slots), smallest) : HIDDEN;
        const shareCells = (measure: Measure): Cell[] => {
          if (!known.includes(measure)) return [null, null];
          if (!isShown || !shows(status, (one) => one[measure].of)) return [HIDDEN, HIDDEN];
          const { count, percent } = blurShare(
            sumOver(tally[measure].count, slots),
            sumOver(tally[measure].of, slots),
          );
          return [count, percent];
        };
        return [
          [
            spring,
            school,
            statuses[status][0],
            sizeIn(({ tested }) => tested),
            known.includes("made_progress") ? sizeIn((one) => one.made_progress.of) : null,
            ...MEASURES.flatMap(shareCells),
            hasFormer ? formerCell(sizeIn(({ former }) => former)) : null,
          ],
        ];
      });
    });
  });
  const shares = MEASURES.flatMap((measure) => [measure, `${measure}_percent`]);
  return {
    name: "Results",
    header: ["year", "school", "disability", "tested", "tested_both_years", ...shares, "former"],
    rows,
  };
}
