import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import { expectedExitsIn } from "../../../../web/analysis/forecast/expected-exits.ts";
import { pastResults } from "../../../../web/analysis/planning/past-results.ts";
import { entrantsOf, medianOf } from "../../../../web/analysis/planning/planning.ts";
import { fieldsOf } from "../../../../web/analysis/students/fields.ts";
import { longTermGroupOf, longTermOutlook } from "../../../../web/analysis/students/long-term.ts";
import { exportedSheet } from "../../../../web/analysis/students/student-sheets.ts";
import { releaseOf } from "../../../../web/app/release.ts";
import { planningTables } from "../../../../web/app/tables.ts";
import { packTexts } from "../../../../web/base/packed-texts.ts";
import { workbookPieces } from "../../../../web/io/formats/write-workbook.ts";
import { studentsIn, tableOf } from "../../student-tables.ts";
import { analyseCohort, analyseRows, cohortOf, engine, simulatedRows } from "../helpers.ts";

const rows = simulatedRows({ design: "district", students: 500, schools: 4 });
const analysis = analyseCohort(engine, cohortOf(rows), null, {});
const { report } = analysis;
const objectsOf = ({ header, rows }) =>
  Array.from(rows, (row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
const sum = (values) => values.reduce((total, value) => total + value, 0);

test("each group's exits and remaining students are the sums of its students' chances, for three springs", () => {
  expect(Math.max(...expectedExitsIn(report.expectedExits).map(({ springs }) => springs.length))).toBe(3);
  for (const { school, grade, springs } of expectedExitsIn(report.expectedExits)) {
    const members = studentsIn(report).filter(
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
  const statuses = studentsIn(report)
    .filter(({ year }) => year === report.lastYear)
    .map(({ status }) => status);
  const { years } = pastResults(releaseOf(analysis, {}), { school: null, by: "School", year: null });
  expect(years.at(-1).shares.proficient).toEqual({
    of: statuses.filter((status) => status !== "Not determined").length,
    count: statuses.filter((status) => status === "Proficient").length,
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

test("medians, years so far and changes in level, worked by hand", async () => {
  const { report: small, observed } = await analyseRows([
    ...history("a", 2021, 0, [300, 800], true),
    ...history("b", 2021, 0, [300, 300, 800], true),
    ...history("c", 2021, 0, [300, 300, 300, 800], true),
    ...history("d", 2021, 0, [800], true),
    ...history("e", 2021, 1, [300, 300, 300, 300], false),
    ...history("f", 2023, 2, [800, 300], false),
  ]);
  const { students, entryGradeOf, firstLevelOf } = entrantsOf(observed);
  const medianFor = (grade, level) =>
    medianOf(
      engine,
      observed,
      students.filter((one) => entryGradeOf(one) === grade && firstLevelOf(one) === level),
    );
  expect(medianFor(0, 1).medianYears).toBe(3);
  expect(medianFor(0, 5).medianYears).toBe(1);
  expect(medianFor(2, 5)).toEqual({ medianYears: null, followedYears: 2 });
  // Student e was there when the file began.
  expect([...students]).toEqual([0, 1, 2, 3, 5]);
  expect(studentsIn(small).map(({ yearsClassified }) => yearsClassified)).toEqual([2, 3, 4, 1, null, 2]);
  expect(studentsIn(small).map(({ measures }) => measures.listening.change)).toEqual([4, 4, 4, null, 0, -4]);
});

test("the long-term threshold is read off the forecast", () => {
  const student = { yearsClassified: 3, chances: [0.2, 0.45, 0.7] };
  const students = tableOf([
    student,
    { ...student, yearsClassified: null },
    { ...student, standing: "exited" },
    { ...student, chances: [0.2, 0.3, 0.45] },
  ]);
  expect([3, 4, 5, 6, 7].map((years) => longTermOutlook(students, 0, years))).toEqual([
    "already",
    0.8,
    0.55,
    expect.closeTo(0.3),
    "beyond",
  ]);
  const groupsAfter = (years) => [0, 1, 2, 3].map((index) => longTermGroupOf(students, index, years));
  expect(groupsAfter(5)).toEqual(["likely", "entryUnknown", null, "likely"]);
  expect(groupsAfter(6)).toEqual(["unlikely", "entryUnknown", null, "likely"]);
  expect(groupsAfter(8)).toEqual(["unlikely", "entryUnknown", null, "beyond"]);
});

test("where entry is unknown, the years on file count if they settle the long-term question", () => {
  const students = tableOf([
    { yearsAtLeast: 5 },
    { yearsAtLeast: 4, chances: [0.3] },
    { yearsAtLeast: 4, chances: [0.7] },
    { yearsAtLeast: 1, chances: [0.7] },
  ]);
  expect([0, 1, 2, 3].map((index) => longTermGroupOf(students, index, 5))).toEqual([
    "already",
    "likely",
    "entryUnknown",
    "entryUnknown",
  ]);
});

test("a roster opens as a workbook, with ids and formulas as text and chances to every digit", async () => {
  const index = studentsIn(report).findIndex(({ forecast }) => forecast?.years.length);
  const name = '=HYPERLINK("x") <b>&\u0007é';
  const everyone = (text) => packTexts(Array(report.students.count).fill(text));
  const students = { ...report.students, ids: everyone("007"), names: everyone(name) };
  const workbook = workbookPieces([
    exportedSheet({ ...report, students }, fieldsOf(report), [index]),
    ...planningTables(analysis, { table: "exits" }),
  ]);
  const sheets = await readExcelFile(Buffer.concat([...workbook]));
  expect(sheets.map(({ sheet }) => sheet)).toEqual(["Students", "Expected exits"]);
  const [header, ...body] = sheets[0].data;
  expect(objectsOf({ header, rows: body })).toMatchObject([
    {
      student: "007",
      name: name.replace("\u0007", "\uFFFD"),
      school: studentsIn(report)[index].school,
      exit_by_1: studentsIn(report)[index].forecast.years[0].exitBy.estimate,
      simulated: 1,
    },
  ]);
});
