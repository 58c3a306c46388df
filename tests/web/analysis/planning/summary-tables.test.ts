import { readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { expectedExitsIn } from "../../../../web/analysis/forecast/expected-exits.ts";
import { blurCount, blurExpected, blurShare } from "../../../../web/analysis/planning/blur.ts";
import { cellOf, emptyGrid, planGroups, sumOver } from "../../../../web/analysis/planning/merge-groups.ts";
import { asObjects } from "../../../../web/app/lazy-lists.ts";
import { planningTables } from "../../../../web/app/tables.ts";
import { boundsIn, recover } from "../../../worlds/recover.ts";
import { attackDistrict, TOP_GRADE } from "../../../worlds/shared-tables.ts";

const small = await attackDistrict(1, 150);
const district = await attackDistrict(2, 700);
const rowsOf = (request, { analysis } = district) => [...asObjects(planningTables(analysis, request)[0])];

test("a solver recovers no small group from all the tables together, and large schools keep their totals", () => {
  for (const { tried, recovered, largeSchools, withTotals } of [small, district]) {
    expect(tried).toBeGreaterThan(100);
    expect(recovered).toEqual([]);
    // The middle school has under ten students whose forecast reaches the second spring.
    expect(largeSchools - withTotals).toBeLessThanOrEqual(1);
  }
  expect(district.largeSchools).toBeGreaterThan(2);
});

test("the same solver does recover small groups from exact tables with hidden cells", () => {
  // What version 0.1.0 printed for this district.
  const read = (table) =>
    Papa.parse(readFileSync(`tests/reference/suppressed/${table}.csv`, "utf8").trim(), {
      header: true,
      dynamicTyping: true,
    }).data;
  const tables = { exits: read("exits"), proficient: read("proficient") };
  const students = district.students.map(({ school, grade, proficient }) => ({ school, grade, proficient }));
  expect(recover(students, tables, TOP_GRADE).recovered).toContain("School 3, grade 8: not proficient");
});

test.for(["exits", "proficient", "medians"])(
  "the %s summary has no exact count and no small group",
  (table) => {
    const rows = rowsOf({ table, smallestGroup: 18 }).filter(({ students }) => students !== "*");
    expect(rows.length).toBeGreaterThan(3);
    for (const { students, proficient, remaining, percent } of rows) {
      expect(boundsIn(students)[0]).toBeGreaterThanOrEqual(20);
      expect([students, proficient, remaining, percent].filter((cell) => typeof cell === "number")).toEqual(
        [],
      );
    }
  },
);

test("a school's expected exits and their range are the screen's, in whole students", () => {
  const shown = district.tables.exits.filter(
    (row) => row.latest_grade === "All" && typeof row.exits === "number",
  );
  const totals = expectedExitsIn(district.analysis.report.expectedExits, ({ grade }) => grade === null);
  const pairs = shown.flatMap((row) => {
    const total = totals.find(({ school }) => (school ?? "All") === row.school);
    return total ? [[row, total.springs.find(({ yearsAhead }) => yearsAhead === row.years_ahead)]] : [];
  });
  expect(pairs.length).toBeGreaterThan(10);
  for (const [row, { exits, remaining }] of pairs) {
    expect(row.exits).toBe(Math.round(exits.estimate));
    expect(row.exits_low).toBe(Math.floor(exits.low + 1e-9));
    expect(row.exits_high).toBeGreaterThanOrEqual(exits.high);
    expect(row.remaining_low).toBeLessThanOrEqual(remaining.low);
    expect(row.remaining_high).toBeGreaterThanOrEqual(remaining.high);
  }
});

test("a filter that leaves out one student hides every row that they are in", () => {
  const { analysis, students, tables } = district;
  const { id, school } = students.find((one) => one.school === "School 0");
  const others = analysis.observed.cohort.studentIds.flatMap((other, at) => (other === id ? [] : at));
  const rows = rowsOf({ table: "proficient", students: Int32Array.from(others) });
  const hidden = rows.filter((row) => row.students === "*");
  expect(hidden.map((row) => row.school)).toEqual([school, "All"]);
  expect(tables.proficient).toEqual(expect.arrayContaining(rows.filter((row) => !hidden.includes(row))));
  expect(rows.length).toBeLessThan(tables.proficient.length);
});

test.for([
  [0, 115, "under 5", "under 5%"],
  [4, 12, "under 5", "under 45%"],
  [12, 12, "5 or more", "over 35%"],
  [115, 115, "110 or more", "over 90%"],
  [6, 400, "5 to 9", "under 5%"],
  [11, 44, "10 to 14", "about 30%"],
  [130, 1001, "130 to 134", "about 13%"],
])("%i of %i is written as %s, or %s", ([count, of, ...written]) => {
  expect(Object.values(blurShare(count, of))).toEqual(written);
});

test("expected exits never say that nobody will exit, or that everybody will", () => {
  expect(blurExpected({ estimate: 0.01, low: 0, high: 0 }, 12)).toEqual(["under 1", 0, 1]);
  expect(blurExpected({ estimate: 11.9, low: 11.5, high: 12 }, 12)).toEqual(["over 9", 9, 14]);
  expect(blurCount(9, 10)).toBe("under 10");
});

function groupsOf(schools, cells) {
  const sizes = emptyGrid({ schools });
  for (const [slot, grade, students] of cells) sizes[cellOf(slot, grade)] = students;
  return planGroups({ schools }, { sizes, taught: sizes }, 10).map((group) => ({
    ...group,
    students: sumOver(sizes, group.slots, group.grades),
  }));
}

test("a lone eighth grader is merged into a band, in their school and in the district", () => {
  const cells = [
    [0, 0, 20],
    [0, 4, 20],
    [0, 8, 1],
    [1, 7, 30],
    [1, 8, 30],
  ];
  expect(groupsOf(["Elm", "All"], cells).map(({ school, grade }) => `${school}: ${grade}`)).toEqual([
    "All (school): 7",
    "All (school): 8",
    "All (school): All",
    "Elm: K",
    "Elm: 4 to 8",
    "Elm: All",
    "All: K",
    "All: 3 to 8",
    "All: All",
  ]);
});

test("every row holds ten students, and a school's rows add up to all of it", () => {
  const cell = fc.tuple(fc.nat(3), fc.nat(12), fc.integer({ min: 1, max: 25 }));
  fc.assert(
    fc.property(fc.array(cell, { minLength: 1, maxLength: 40, size: "max" }), (cells) => {
      const groups = groupsOf(["A", "B", "C"], cells);
      for (const { students } of groups.slice(0, -1)) expect(students).toBeGreaterThanOrEqual(10);
      for (const total of groups.filter(({ grade }) => grade === "All")) {
        const parts = groups.filter((group) => group.school === total.school && group !== total);
        expect([0, total.students]).toContain(parts.reduce((sum, { students }) => sum + students, 0));
      }
    }),
    { seed: 1 },
  );
});
