import { describe, expect, test } from "vitest";
import type { Growth } from "../../../../web/analysis/irt/growth.ts";
import { growthFromItems } from "../../../../web/analysis/irt/growth-from-items.ts";
import { type GrowthOptions, growthFromScores } from "../../../../web/analysis/irt/growth-from-scores.ts";
import { indices } from "../../../../web/base/arrays.ts";
import { TooLittleData } from "../../../../web/base/too-little-data.ts";
import { DOMAINS } from "../../../../web/cohort/cohort.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { problemsOf } from "../../io/helpers.ts";
import { calibrated, csv, engine, mean, normalCdf, rms, simulated } from "./helpers.ts";

const STUDENTS = 3000;
const RHO = 0.8;
const normals = (seed: number, correlation: number, students = STUDENTS) =>
  simulated({ dimensions: [..."xyz"], itemsEach: 1, students, correlation, seed }).abilities;

/** Of the last of three years that are all correlated RHO, given one or both of the others. */
function truePercentile([first, second, third]: number[], priorYears: number): number {
  if (priorYears === 1) return 100 * normalCdf((third - RHO * second) / Math.sqrt(1 - RHO ** 2));
  const weight = RHO / (1 + RHO);
  return 100 * normalCdf((third - weight * (first + second)) / Math.sqrt(1 - 2 * weight * RHO));
}

function expectHonest({ students, reliability }: Growth, truthOf: (student: number) => number): void {
  const known = students.map((own) => ({ ...own, truth: truthOf(Number(own.student.slice(1))) }));
  const error = rms(known.map(({ sgp, truth }) => Number(sgp) - truth));
  expect(Math.abs(rms(known.map(({ se }) => Number(se))) / error - 1)).toBeLessThan(0.06);
  expect(Math.abs(reliability - (1 - 12 * (error / 100) ** 2))).toBeLessThan(0.04);
  expect(
    Math.abs(
      mean(known.map(({ low, high, truth }) => Number(Number(low) < truth && truth < Number(high)))) - 0.8,
    ),
  ).toBeLessThan(0.03);
}

// Worked out apart from this code, to three decimals, and checked there by simulation.
test.each([
  [0.85, [0.654, 0.551, 0.476, 0.374]],
  [0.9, [0.746, 0.655, 0.584, 0.48]],
  [0.95, [0.858, 0.796, 0.742, 0.654]],
])("the calculator at a test reliability of %f", (testReliability, expected) => {
  [0.7, 0.8, 0.85, 0.9].forEach((correlation, index) => {
    const found = engine.plannedReliability({ testReliability, correlation, priorYears: 1, fading: true });
    expect(Math.abs(found - expected[index])).toBeLessThan(0.001);
  });
});

test("percentiles from item responses, with two prior years, have honest errors and ranges", () => {
  const truth = simulated({
    dimensions: [..."xyz"],
    itemsEach: 10,
    students: STUDENTS,
    correlation: RHO,
    categories: () => 3,
  });
  const { fit, responses } = calibrated(csv(truth.answers), csv(truth.design));
  expectHonest(growthFromItems(engine, fit, responses), (student) =>
    truePercentile(truth.abilities[student], 2),
  );
});

describe("from scale scores", () => {
  const [abilities, noise] = [normals(1, RHO), normals(2, 0)];
  const HEADER = ["student", "year", "grade", "school", "score", "score_se"];
  // An error of a third of the SD is a test reliability of 0.9.
  const rowsWith = (errorOf: (student: number) => number, students = STUDENTS) =>
    indices(students).flatMap((student) =>
      indices(3).map((year) => {
        const observed =
          500 + 20 * year + 60 * abilities[student][year] + errorOf(student) * noise[student][year];
        return [
          `s${student}`,
          2022 + year,
          3 + year,
          student < 5 ? "tiny" : `school${student % 2}`,
          observed.toFixed(2),
          errorOf(student),
        ];
      }),
    );
  const growthOf = (rows: (string | number)[][], options?: GrowthOptions) =>
    growthFromScores(engine, readCohort([csv(rows)]).cohort, options);

  test.each([1, 2])(
    "%i prior years give honest errors, and the reliability that the calculator expects",
    (priorYears) => {
      const growth = growthOf([HEADER, ...rowsWith(() => 20)], { priorYears });
      expectHonest(growth, (student) => truePercentile(abilities[student], priorYears));
      const planned = engine.plannedReliability({
        testReliability: 0.9,
        correlation: RHO,
        priorYears,
        fading: false,
      });
      expect(Math.abs(growth.reliability - planned)).toBeLessThan(0.04);
    },
  );

  test("errors that differ between students are used, and schools get means", () => {
    const growth = growthOf([HEADER, ...rowsWith((student) => (student % 2 ? 35 : 10))]);
    expectHonest(growth, (student) => truePercentile(abilities[student], 1));
    expect(Math.abs(growth.correlation - RHO)).toBeLessThan(0.025);
    const own = growth.students.filter(({ school }) => school === "school0").map(({ sgp }) => Number(sgp));
    expect(growth.schools[0].mean).toBeCloseTo(mean(own), 8);
    expect(growth.schools[0].se).toBeCloseTo(
      rms(own.map((value) => value - mean(own))) / Math.sqrt(own.length - 1),
      8,
    );
    expect(growth.schools[2]).toEqual({ school: "tiny", students: 5, mean: null, se: null });
  });

  test("a file without errors needs a reliability, and errors that swamp the scores give no percentiles", () => {
    const bare = [HEADER, ...rowsWith(() => 20)].map((row) => row.slice(0, -1));
    expect(problemsOf(() => growthOf(bare))[0].option).toBe("reliability");
    expectHonest(growthOf(bare, { reliability: 0.9 }), (student) => truePercentile(abilities[student], 1));
    expect(() => growthOf([HEADER, ...rowsWith(() => 20, 200).map((row) => row.with(5, 200))])).toThrow(
      TooLittleData,
    );
  });

  test("a student without a prior year, or without peers, gets a reason", () => {
    const extra = [
      ["new", 2024, 5, "a", 500, 20],
      ["held", 2023, 5, "a", 500, 20],
      ["held", 2024, 5, "a", 510, 20],
    ];
    const { students } = growthOf([HEADER, ...rowsWith(() => 20, 100), ...extra]);
    expect(
      students.filter(({ sgp }) => sgp === null).map(({ student, reason }) => [student, reason]),
    ).toEqual([
      ["held", "Fewer than 30 students were in the same grades in both years."],
      ["new", "There is no score from the year before."],
    ]);
  });

  test("each domain has its own percentiles, whatever the scale's units", () => {
    const rows = rowsWith(() => 20, 300);
    const header = ["student", "year", "grade", ...DOMAINS.flatMap((domain) => [domain, `${domain}_se`])];
    const wide = rows.map(([student, year, grade, , value]) => [
      student,
      year,
      grade,
      ...[1, 0.5, 1, 1].flatMap((unit, d) => [Number(value) * unit, (d === 3 ? 30 : 20) * unit]),
    ]);
    const { domains } = growthOf([header, ...wide]);
    expect(domains.map(({ measure }) => measure)).toEqual(DOMAINS);
    expect(domains[1].students[7].sgp).toBeCloseTo(Number(growthOf([HEADER, ...rows]).students[7].sgp), 2);
    expect(domains[3].reliability).toBeLessThan(domains[2].reliability - 0.1);
  });
});
