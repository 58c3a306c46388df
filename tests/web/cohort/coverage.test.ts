import { describe, expect, test } from "vitest";
import { cutAtYear } from "../../../web/cohort/coverage.ts";
import { awaitingSchoolNames, describeCoverage } from "../../../web/cohort/describe.ts";
import { buildEnrollment, EntryBasis, STANDINGS } from "../../../web/cohort/enrollment.ts";
import { readCohort } from "../../../web/io/rows/read-cohort.ts";
import { csvFile, districtRows } from "../../worlds/rows.ts";

const read = (rows, coverage = {}) => readCohort([csvFile("tests.csv", rows)], { coverage }).cohort;
const omit = (rows, column) => rows.map(({ [column]: _, ...row }) => row);
const { rows } = districtRows(1, { n: 600 });
const YEARS = [2021, 2022, 2023, 2024, 2025];

/** By student id. */
function recordsOf(cohort) {
  const { standing, entryBasis } = buildEnrollment(cohort, cohort.exited);
  return new Map(
    cohort.studentIds.map((id, at) => [id, { standing: STANDINGS[standing[at]], basis: entryBasis[at] }]),
  );
}
const standingsOf = (cohort) => new Set([...recordsOf(cohort).values()].map(({ standing }) => standing));

describe("the springs and grades covered", () => {
  const stray = (year, grade) => ({ ...rows[0], student: "stray", year, grade, exited: 0 });

  test("are not moved by one child, however many rows they have", () => {
    const upper = rows.filter(({ grade }) => grade >= 3);
    const child = [2017, 2018, 2019, 2020, 2026].map((year) => stray(year, year - 2017));
    expect(read([...upper, ...child]).coverage).toEqual(read(upper).coverage);
    expect(read(upper).coverage).toMatchObject({ years: YEARS, lowestGrade: 3, awaitingSchools: [] });
  });

  test("skip a spring with no tests, after which entry is only a lower bound", () => {
    const cohort = read([...rows.filter(({ year }) => year !== 2022), stray(2023, 4)]);
    expect(describeCoverage(cohort.coverage)).toBe(
      "The files cover springs 2021 to 2025 except 2022, from grade K.",
    );
    expect(recordsOf(cohort).get("stray").basis).toBe(EntryBasis.afterGap);
  });

  test("decide who is seen part-way, and can be corrected", () => {
    const basis = (year, grade, stated) =>
      recordsOf(read([...rows, stray(year, grade)], stated)).get("stray").basis;
    expect([basis(2021, 0), basis(2021, 4), basis(2022, 4)]).toEqual([
      EntryBasis.observed,
      EntryBasis.partway,
      EntryBasis.observed,
    ]);
    expect(basis(2021, 4, { firstYear: 2015 })).toBe(EntryBasis.observed);
    expect(basis(2022, 4, { firstYear: 2022 })).toBe(EntryBasis.partway);
    expect(basis(2022, 4, { lowestGrade: 4 })).toBe(EntryBasis.partway);
  });

  test("cut at a past year are those of the files as they were then", () => {
    const partial = districtRows(1, { n: 600, partial: 0.3 }).rows;
    const [cut, then] = [cutAtYear(read(partial), 2023), read(partial.filter(({ year }) => year <= 2023))];
    expect(cut.coverage).toEqual(then.coverage);
    expect(recordsOf(cut)).toEqual(recordsOf(then));
  });

  test("without years, are one spring unless many students have earlier tests", () => {
    const newest = omit(
      rows.filter(({ year }) => year === 2025),
      "year",
    );
    const child = omit([stray(0, 2), stray(0, 3)], "year");
    expect(read([...newest, ...child]).coverage.hasHistories).toBe(false);
    expect(read(omit(rows, "year")).coverage.hasHistories).toBe(true);
    expect(standingsOf(read(omit(rows, "year")))).toEqual(new Set(["current", "exited"]));
  });

  test.for([
    [{ firstYear: 2024, lastYear: 2022 }, /2024, is after the last, 2022/],
    [{ lastYear: 25 }, /cannot cover spring 25/],
    [{ hasHistories: true }, /have years/],
    [{ lowestGrade: 13 }, /cannot be 13/],
    [{ awaitingSchools: ["Nowhere"] }, /"Nowhere".*no such school/],
  ])("are refused when they cannot be: %j", ([stated, message]) => {
    expect(() => read(rows, stated)).toThrow(message);
  });
});

describe("results are awaited", () => {
  test("nowhere in complete files, even small ones in which many leave", () => {
    for (let seed = 1; seed <= 10; seed++) {
      const switches = { n: 100 * seed, attrition: seed % 2, newcomers: seed % 3 };
      expect(read(districtRows(seed, switches).rows).coverage).toMatchObject({
        years: YEARS,
        awaitingSchools: [],
      });
    }
  });

  test("at nine schools when only one has the newest spring", () => {
    const cohort = read(districtRows(1, { n: 600, partial: 0.1 }).rows);
    expect(awaitingSchoolNames(cohort)).toEqual(
      [2, 3, 4, 5, 6, 7, 8, 9, 10].map((school) => `School ${school}`),
    );
  });

  test("not at a school that closed, whose students are tested elsewhere", () => {
    const moved = rows.map((row) =>
      row.year === 2025 && row.school === "School 4" ? { ...row, school: "School 5" } : row,
    );
    expect(recordsOf(read(moved))).toEqual(recordsOf(read(rows)));
  });

  test("at a school that has none, unless the user says otherwise", () => {
    const missing = rows.filter(({ year, school }) => year < 2025 || school !== "School 4");
    expect(awaitingSchoolNames(read(missing))).toEqual(["School 4"]);
    expect(standingsOf(read(missing, { awaitingSchools: [] })).has("awaiting")).toBe(false);
  });

  test("for those who move up to a school that awaits them", () => {
    const banded = rows
      .map((row) => ({ ...row, school: row.grade <= 5 ? "Elementary" : "Middle" }))
      .filter(({ year, school }) => year < 2025 || school === "Elementary");
    const records = recordsOf(read(banded));
    const movingUp = banded.filter(({ year, grade, exited }) => year === 2024 && grade === 5 && !exited);
    expect(new Set(movingUp.map(({ student }) => records.get(student).standing))).toEqual(
      new Set(["awaiting"]),
    );
  });

  test("in a file with no school column, when most of those due back are missing", () => {
    expect(
      standingsOf(read(omit(districtRows(1, { n: 600, partial: 0.3 }).rows, "school"))).has("awaiting"),
    ).toBe(true);
    expect(standingsOf(read(omit(rows, "school"))).has("awaiting")).toBe(false);
  });
});
