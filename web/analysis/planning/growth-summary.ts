// Growth beside the reference, by school and by program, to share.

import { distinctSorted } from "../../base/arrays.ts";
import { compareNames } from "../../base/name-order.ts";
import { filterIndices } from "../../base/typed-arrays.ts";
import { studentOfEachRow } from "../../cohort/students.ts";
import type { Cell, NamedTable } from "../../io/formats/write-csv.ts";
import { blurCount, blurExpected, blurShare, HIDDEN } from "./blur.ts";
import { groupTests, joinTests, studentsAmong } from "./group-tests.ts";
import type { PastGrowth } from "./growth.ts";
import { ALL, cellOf, emptyGrid, poolSchools, slotOf } from "./merge-groups.ts";
import { groupColumnsOf, groupReaderOf } from "./past-columns.ts";
import { mayShow, type Release } from "./release.ts";

const FIGURES = [
  ...["tests", "percentile", "percentile_low", "percentile_high"],
  ...["exits", "exits_expected", "exits_expected_low", "exits_expected_high"],
];

const PROGRAM = /program|liep|service|model|dual|bilingual|newcomer/i;
const OTHER_GROUPS = "Smaller groups together";

/** The rows of a table. `rowsIn` gets each spring's tests, and then those of every spring. */
function byYear(
  { growth: known, observed: { cohort } }: Release,
  rowsIn: (growth: PastGrowth, year: Cell, tests: Int32Array) => Cell[][],
): Cell[][] {
  const growth = known();
  if ("reason" in growth) return [];
  const { wholeFrom = 0 } = cohort.coverage;
  const rows = growth.rows.filter((row) => (cohort.year?.[row] ?? 0) >= wholeFrom);
  const years = groupTests(rows, (row) => Number(cohort.year?.[row]));
  const springs = distinctSorted(years.keys()).filter((year) => cohort.coverage.years.includes(year));
  return [
    ...springs.flatMap((year) => rowsIn(growth, year, years.get(year) as Int32Array)),
    ...rowsIn(growth, ALL, rows),
  ];
}

function figureCells(release: Release, growth: PastGrowth, owner: Int32Array, tests: Int32Array): Cell[] {
  const { kept } = release;
  const shown = kept ? filterIndices(tests, (row) => kept[owner[row]] === 1) : tests;
  if (!mayShow(release, studentsAmong(shown, owner), studentsAmong(tests, owner)))
    return FIGURES.map(() => HIDDEN);
  const { percentile, exits, expected } = growth.of(shown);
  const { estimate, low, high } = percentile;
  return [
    ...[blurCount(shown.length), estimate, low, high],
    ...[blurShare(exits, shown.length).count, ...blurExpected(expected, shown.length)],
  ];
}

export function growthSummary(release: Release): NamedTable {
  const { cohort } = release.observed;
  const owner = studentOfEachRow(cohort);
  const rows = byYear(release, (growth, year, tests) => {
    const bySlot = groupTests(tests, (row) => slotOf(cohort, cohort.school[row]));
    const sizes = emptyGrid(cohort);
    for (const [slot, own] of bySlot) sizes[cellOf(slot, 0)] = studentsAmong(own, owner);
    return poolSchools(cohort, { sizes, taught: sizes }, release.smallest).map(({ school, slots }) => {
      const own = joinTests(slots.flatMap((slot) => bySlot.get(slot) ?? []));
      return [school, year, ...figureCells(release, growth, owner, own)];
    });
  });
  return { name: "Growth", header: ["school", "year", ...FIGURES], rows };
}

export function programGrowthSummary(release: Release): NamedTable {
  const { observed, smallest } = release;
  const owner = studentOfEachRow(observed.cohort);
  const programs = groupColumnsOf(observed).filter(({ header }) => PROGRAM.test(header));
  const rows = programs.slice(0, 1).flatMap((column) => {
    const groupOf = groupReaderOf(observed, column);
    return byYear(release, (growth, year, tests) => {
      const groups = [...groupTests(tests, groupOf)]
        .map(([name, own]) => ({ name, own, students: studentsAmong(own, owner) }))
        .sort((a, b) => b.students - a.students);
      // The smallest join the pool until it is large enough, since the district's total would give it away.
      let pooled: Int32Array = new Int32Array();
      const isPoolSmall = (): boolean => pooled.length > 0 && studentsAmong(pooled, owner) < smallest;
      while (groups.length > 0 && (groups[groups.length - 1].students < smallest || isPoolSmall()))
        pooled = joinTests([pooled, ...groups.splice(-1).map(({ own }) => own)]);
      if (groups.length === 0) return [];
      groups.sort((a, b) => compareNames(a.name, b.name));
      const pool = pooled.length > 0 ? [{ name: OTHER_GROUPS, own: pooled }] : [];
      return [...groups, ...pool].map(({ name, own }) => [
        name,
        year,
        ...figureCells(release, growth, owner, own),
      ]);
    });
  });
  return { name: "Growth by program", header: ["program", "year", ...FIGURES], rows };
}
