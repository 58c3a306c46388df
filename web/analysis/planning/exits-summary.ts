// Expected exits, to share.

import { NO_SCHOOL_NAME } from "../../cohort/cohort.ts";
import { isEnrolled, STANDINGS } from "../../cohort/enrollment.ts";
import { PLANNING_SPRINGS } from "../../engine/generated/constants.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { expectedExitsIn } from "../forecast/expected-exits.ts";
import type { ExpectedSpring } from "../forecast/results.ts";
import { exitChanceOf } from "../students/student-table.ts";
import { blurCount, blurExpected, blurRemaining, HIDDEN } from "./blur.ts";
import { ALL, cellOf, emptyGrid, type Grid, planGroups, slotOf, sumOver } from "./merge-groups.ts";
import type { Keeps } from "./planning.ts";
import { rangeOfPart } from "./ranges.ts";
import { mayShow, type Release, wholeAndKept } from "./release.ts";
import type { Report } from "./results.ts";

const FIGURES = ["exits", "remaining"].flatMap((figure) => [figure, `${figure}_low`, `${figure}_high`]);

interface Chances {
  sum: Grid;
  variance: Grid;
}

interface Tally {
  students: Grid;
  /** In the spring, and by it. */
  exits: Chances;
  gone: Chances;
}

function tallySpring({ students, lastYear }: Report, yearsAhead: number, keeps: Keeps): Tally {
  const chances = (): Chances => ({ sum: emptyGrid(students), variance: emptyGrid(students) });
  const tally = { students: emptyGrid(students), exits: chances(), gone: chances() };
  const add = ({ sum, variance }: Chances, cell: number, chance: number): void => {
    sum[cell] += chance;
    variance[cell] += chance * (1 - chance);
  };
  for (let student = 0; student < students.count; student++) {
    const lag = (lastYear ?? 0) - (students.year?.[student] ?? 0);
    const spring = yearsAhead + lag - 1;
    if (lag < 0 || spring < 0 || spring >= PLANNING_SPRINGS || !keeps(student)) continue;
    const gone = exitChanceOf(students, student, spring);
    if (Number.isNaN(gone)) continue;
    const cell = cellOf(slotOf(students, students.school[student]), students.grade[student]);
    tally.students[cell]++;
    add(tally.gone, cell, gone);
    add(tally.exits, cell, gone - (spring > 0 ? exitChanceOf(students, student, spring - 1) : 0));
  }
  return tally;
}

/** Where the newest tests were taken, whatever came of them. */
function taughtCells({ students, lastYear }: Report, yearsAhead: number): Grid {
  const taught = emptyGrid(students);
  for (let student = 0; student < students.count; student++) {
    const standing = STANDINGS[students.standing[student]];
    const isNewest = (students.year?.[student] ?? null) === lastYear;
    const couldCount = yearsAhead < 1 ? standing === "awaiting" : isNewest || isEnrolled(standing);
    if (couldCount) taught[cellOf(slotOf(students, students.school[student]), students.grade[student])]++;
  }
  return taught;
}

export function exitsSummary(release: Release): NamedTable {
  const { report, smallest } = release;
  const { students, lastYear, expectedExits } = report;
  const totals = new Map(
    expectedExitsIn(expectedExits, ({ grade }) => grade === null).map(({ school, springs }) => [
      school,
      springs,
    ]),
  );
  const rowsOf = (district: ExpectedSpring): Cell[][] => {
    const { yearsAhead } = district;
    const [whole, kept] = wholeAndKept(release, (keeps) => tallySpring(report, yearsAhead, keeps));
    const groups = planGroups(
      students,
      { sizes: whole.students, taught: taughtCells(report, yearsAhead) },
      smallest,
    );
    const everywhere = groups[groups.length - 1].slots;
    return groups.flatMap(({ school, grade, slots, grades }) => {
      const labels = [school, grade, yearsAhead, lastYear && lastYear + yearsAhead];
      const size = sumOver(kept.students, slots, grades);
      if (!mayShow(release, size, sumOver(whole.students, slots, grades)))
        return grade === ALL ? [[...labels, HIDDEN, ...FIGURES.map(() => HIDDEN)]] : [];
      const own = slots.length === 1 ? totals.get(students.schools[slots[0]] ?? NO_SCHOOL_NAME) : undefined;
      const total = own?.find((spring) => spring.yearsAhead === yearsAhead) ?? district;
      const { estimate, low, high } = total.remaining;
      const ranges = {
        exits: total.exits,
        gone: { estimate: total.students - estimate, low: total.students - high, high: total.students - low },
      };
      const [exits, gone] = (["exits", "gone"] as const).map((figure) =>
        rangeOfPart(
          sumOver(kept[figure].sum, slots, grades),
          sumOver(kept[figure].variance, slots, grades),
          ranges[figure],
          sumOver(whole[figure].variance, total === district ? everywhere : slots),
        ),
      );
      return [[...labels, blurCount(size), ...blurExpected(exits, size), ...blurRemaining(gone, size)]];
    });
  };
  return {
    name: "Expected exits",
    header: ["school", "latest_grade", "years_ahead", "year", "students", ...FIGURES],
    rows: (totals.get(null) ?? []).flatMap(rowsOf),
  };
}
