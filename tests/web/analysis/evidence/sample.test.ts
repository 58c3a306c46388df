import { expect, test } from "vitest";
import { groupReader, withCovariates } from "../../../../web/analysis/evidence/groupings.ts";
import { narrowed, sampleOf } from "../../../../web/analysis/evidence/sample.ts";
import { cohortOf, engine, fileAt, simulatedRows } from "../helpers.ts";

const schoolsOf = (cohort) => Array.from(cohort.firstRow.subarray(0, -1), (row) => cohort.school[row]);

test("a sample takes whole schools", () => {
  const cohort = cohortOf(simulatedRows({ students: 2000, schools: 100 }));
  const schools = schoolsOf(cohort);
  const sample = [...sampleOf(cohort, 500)];
  const taken = new Set(sample.map((student) => schools[student]));
  expect(sample).toEqual([...schools.keys()].filter((student) => taken.has(schools[student])));
  expect(Math.abs(sample.length - 500)).toBeLessThanOrEqual(100);
});

test("where schools are too few, it takes students", () => {
  expect(sampleOf(cohortOf(simulatedRows({ students: 2000, schools: 2 })), 500)).toHaveLength(500);
});

test("columns that are read later keep to the sample", () => {
  const source = { files: [fileAt("public/example-study.csv")], options: {} };
  const whole = withCovariates(source, []);
  const only = new Set(whole.studentIds.slice(10, 50));
  const { levelOf } = groupReader(engine, narrowed(whole, only), { ...source, only }).read("male");
  const ofEveryone = groupReader(engine, whole, source).read("male").levelOf;
  expect([...levelOf]).toEqual([...ofEveryone.subarray(10, 50)]);
});
