import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import { analyseCohort } from "../../../../web/analysis/analyse.ts";
import { longTermGroups, longTermOutlook } from "../../../../web/analysis/planning/long-term.ts";
import { rosterTable } from "../../../../web/analysis/planning/roster-table.ts";
import { SUMMARIES, summaryTable } from "../../../../web/analysis/planning/summary-tables.ts";
import { writeWorkbook } from "../../../../web/io/write-workbook.ts";
import { cohortOf, engine, simulatedRows } from "../helpers.ts";

const rows = simulatedRows({ design: "district", students: 500, schools: 4 });
const { report } = analyseCohort(engine, cohortOf(rows), null, {});
const objectsOf = ({ header, rows }) =>
  rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
const sum = (values) => values.reduce((total, value) => total + value, 0);

test("each group's exits and remaining students are the sums of its students' chances, for three springs", () => {
  expect(Math.max(...report.expectedExits.map(({ springs }) => springs.length))).toBe(3);
  for (const { school, grade, springs } of report.expectedExits) {
    const members = report.students.filter(
      (student) =>
        (school ?? student.school) === student.school && (grade ?? student.grade) === student.grade,
    );
    springs.forEach(({ students, exits, remaining }, ahead) => {
      const years = members.flatMap(({ forecast }) => forecast?.years[ahead] ?? []);
      expect(students).toBe(years.length);
      expect(exits.estimate).toBeCloseTo(sum(years.map(({ exitIn }) => exitIn)), 8);
      expect(remaining.estimate).toBeCloseTo(sum(years.map(({ exitBy }) => 1 - exitBy.estimate)), 8);
      for (const { low, high } of [exits, remaining])
        expect(low >= 0 && low < high && high <= students).toBe(true);
    });
  }
});

test("the share proficient counts this year's tests that have a status", () => {
  const statuses = report.students
    .filter(({ year }) => year === report.lastYear)
    .map(({ profile }) => profile.status);
  expect(
    report.planning.proficient.find(({ school, grade }) => school === null && grade === null),
  ).toMatchObject({
    students: statuses.filter((status) => status !== "Not determined").length,
    proficient: statuses.filter((status) => status === "Proficient").length,
  });
});

/** A student who scores the same in every domain each year, and who exits after the last if `exits`. */
const history = (student, firstYear, firstGrade, scores, exits) =>
  scores.map((score, at) => ({
    student,
    year: firstYear + at,
    grade: firstGrade + at,
    ...Object.fromEntries(["listening", "speaking", "reading", "writing"].map((domain) => [domain, score])),
    exited: Number(exits && at === scores.length - 1),
  }));

test("medians, years so far and changes in level, worked by hand", () => {
  const small = analyseCohort(
    engine,
    cohortOf([
      ...history("a", 2021, 0, [300, 800], true),
      ...history("b", 2021, 0, [300, 300, 800], true),
      ...history("c", 2021, 0, [300, 300, 300, 800], true),
      ...history("d", 2021, 0, [800], true),
      ...history("e", 2021, 1, [300, 300, 300, 300], false),
      ...history("f", 2023, 2, [800, 300], false),
    ]),
    null,
    {},
  ).report;
  const medianOf = (grade, level) =>
    small.planning.medians.find((group) => group.entryGrade === grade && group.firstLevel === level);
  expect(medianOf(0, 1)).toMatchObject({ students: 3, medianYears: 3 });
  expect(medianOf(0, 5)).toMatchObject({ students: 1, medianYears: 1 });
  expect(medianOf(2, null)).toMatchObject({ medianYears: null, followedYears: 2 });
  // Student e was there when the file began.
  expect(medianOf(1, null)).toBeUndefined();
  expect(small.students.map(({ yearsClassified }) => yearsClassified)).toEqual([2, 3, 4, 1, null, 2]);
  expect(small.students.map(({ levelChanges }) => levelChanges?.[0] ?? null)).toEqual([4, 4, 4, null, 0, -4]);
});

test("the long-term threshold is read off the forecast, and only where entry is known", () => {
  const forecast = { years: [0.2, 0.45, 0.7].map((estimate) => ({ exitBy: { estimate } })) };
  const student = { standing: "current", yearsClassified: 3, forecast };
  expect([3, 4, 5, 6, 7].map((years) => longTermOutlook(student, years))).toEqual([
    "already",
    0.8,
    0.55,
    expect.closeTo(0.3),
    "beyond",
  ]);
  const students = [student, { ...student, yearsClassified: null }, { ...student, standing: "exited" }];
  expect(longTermGroups(students, 5)).toMatchObject({ likely: [0], unlikely: [], entryUnknown: [1] });
  expect(longTermGroups(students, 6)).toMatchObject({ likely: [], unlikely: [0] });
  const sooner = { ...student, forecast: { ...forecast, likelyIndex: 2 } };
  expect(longTermGroups([student, sooner], 8)).toMatchObject({ beyond: [0], unlikely: [1] });
});

test.for(SUMMARIES)("the %s summary shows no small group, and no figure of a hidden one", (kind) => {
  const table = objectsOf(summaryTable(report, kind, 15));
  const hidden = table.filter(({ students }) => students === "*");
  expect(hidden.length).toBeGreaterThan(0);
  expect(hidden.length).toBeLessThan(table.length);
  expect(table.filter(({ students }) => students < 15)).toEqual([]);
  for (const row of hidden) expect(row.exits ?? row.proficient ?? row.median_years).toBe("*");
  expect(new Set(table.map(({ simulated }) => simulated))).toEqual(new Set([1]));
});

test("a school's total does not give away a hidden grade by falling when that grade leaves", () => {
  const range = { estimate: 1, low: 0, high: 2 };
  const group = (school, grade, ...sizes) => ({
    school,
    grade,
    springs: sizes.map((students) => ({ students, exits: range, remaining: range })),
  });
  const expectedExits = [
    ...[group("A", 5, 40, 40), group("A", 6, 20, 20), group("A", 7, 3), group("A", null, 63, 60)],
    ...[group("B", 5, 50, 50), group("B", 6, 30, 30), group("B", 7, 25), group("B", null, 105, 80)],
    ...[group(null, 5, 90, 90), group(null, 6, 50, 50), group(null, 7, 28), group(null, null, 168, 140)],
  ];
  const totals = objectsOf(summaryTable({ ...report, expectedExits }, "exits")).filter(
    (row) => row.school === "A" && row.latest_grade === "All",
  );
  expect(totals.map(({ students }) => students)).toEqual([63, "*"]);
});

test("a roster opens as a workbook, with ids and formulas as text and chances to every digit", async () => {
  const index = report.students.findIndex(({ forecast }) => forecast?.years.length);
  const name = '=HYPERLINK("x") <b>&\u0007é';
  const students = report.students.with(index, { ...report.students[index], id: "007", name });
  const workbook = writeWorkbook([
    rosterTable({ ...report, students }, [index], 5),
    summaryTable(report, "exits"),
  ]);
  const sheets = await readExcelFile(Buffer.from(workbook));
  expect(sheets.map(({ sheet }) => sheet)).toEqual(["Students", "Expected exits"]);
  const [header, ...body] = sheets[0].data;
  expect(objectsOf({ header, rows: body })).toMatchObject([
    {
      student: "007",
      name: name.replace("\u0007", "\uFFFD"),
      school: students[index].school,
      exit_by_1: students[index].forecast.years[0].exitBy.estimate,
      simulated: 1,
    },
  ]);
});
