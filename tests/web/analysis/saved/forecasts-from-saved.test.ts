import { describe, expect, test } from "vitest";
import { forecastsIn } from "../../../../web/analysis/students/student-table.ts";
import { inferCoverage } from "../../../../web/cohort/coverage.ts";
import { studentsIn } from "../../student-tables.ts";
import {
  analyseUsing,
  chancesOf,
  cohortOf,
  engine,
  forecastUsing,
  largestGap,
  mean,
  simulatedRows,
  studyCuts,
  without,
} from "../helpers.ts";
import { coordinate, figuresOf } from "./helpers.ts";

const DOMAINS = ["listening", "speaking", "reading", "writing"];
const SMALL_SCHOOL = "Tiny Annex";

/** Long ids and names, which cannot turn up in a file by chance, and a school of nine. */
function disguised(rows) {
  const ids = [...new Set(rows.map(({ student }) => student))];
  return without(rows, "simulated").map((row) => ({
    ...row,
    student: `ID-${row.student}`,
    name: `Name of ${row.student}`,
    school: ids.indexOf(row.student) >= ids.length - 9 ? SMALL_SCHOOL : row.school,
  }));
}

const district = disguised(simulatedRows({ design: "district", students: 300, schools: 6 }));
// One student in three has no exit yet in the last grade that they are seen in.
const study = disguised(simulatedRows({ exit: "hazard" })).filter(
  ({ student, grade }) => Number(student.slice(-3)) % 3 > 0 || grade < 5,
);
const ruled = disguised(simulatedRows()).filter(
  ({ student, grade }) => Number(student.slice(-3)) % 3 > 0 || grade < 5,
);

const shared = coordinate(district);
function using(rows, saved = shared.saved) {
  const { students, notes } = forecastUsing(engine, saved, cohortOf(rows)).forecasts;
  return { students: [...forecastsIn(students)], notes };
}

const lastYear = shared.analysis.report.lastYear;
const thisYear = district.filter(({ year }) => year === lastYear);

test.for([
  ["four domains", district, null, {}],
  ["one score, with covariates", study, null, { growth: "time + swd + swd:time", hazard: "grade + male" }],
  ["cuts that were found in the exits", ruled, null, {}],
  ["given cuts and no exit column", without(ruled, "exited"), studyCuts, {}],
])("a class with its histories gets the coordinator's forecasts: %s", ([, rows, cuts, options]) => {
  const { analysis, saved } = rows === district ? shared : coordinate(rows, cuts, options);
  const forecast = studentsIn(analysis.report).filter((student) => student.forecast?.years.length);
  const own = forecast.filter((student, index) => index % 5 === 0 || student.school === SMALL_SCHOOL);
  expect(own.some(({ school }) => school === SMALL_SCHOOL)).toBe(true);

  const classRows = rows.filter(({ student }) => own.some(({ id }) => id === student));
  const tests = cohortOf(classRows, options);
  const coverage = inferCoverage(tests, { firstYear: saved.fittedOn.firstYear ?? undefined });
  const teacher = analyseUsing(engine, saved, { ...tests, coverage });
  const figures = (students) => figuresOf(students.map((student) => student.forecast));
  expect(largestGap(figures(studentsIn(teacher.report)), figures(own))).toBeLessThan(1e-9);

  const curve = ({ points }) => points.flatMap(({ scores }) => scores.map(({ fitted }) => fitted.estimate));
  const theirs = analysis.student(studentsIn(analysis.report).findIndex(({ id }) => id === own[0].id));
  expect(largestGap(curve(teacher.student(0)), curve(theirs))).toBeLessThan(1e-6);
});

describe("what the file holds", () => {
  test("no id, no name, and nothing about a school of nine", () => {
    expect(shared.text).not.toMatch(/ID-|Name of|cohort\.csv/);
    expect(shared.text).not.toContain(SMALL_SCHOOL);
    expect(shared.saved.schools).toHaveLength(6);
  });

  test("no score, when every score is one that could not occur by chance", () => {
    const marked = study.map((row, index) => ({
      ...row,
      score: Number((row.score + (index + 1) * 1e-5).toFixed(5)),
    }));
    const scores = marked.map(({ score }) => score);
    const numbers: number[] = [];
    JSON.parse(coordinate(marked, studyCuts).text, (_, value) => {
      if (typeof value === "number") numbers.push(value);
      return value;
    });
    expect(numbers.length).toBeGreaterThan(300);
    expect(numbers.filter((value) => scores.some((score) => Math.abs(score - value) < 1e-9))).toEqual([]);
  });

  test("no bracket, and no cut that was estimated from a handful of tests", () => {
    const cuts = [
      ...studyCuts.map((cut) => ({
        ...cut,
        source: "C:/Users/someone/cuts.csv",
        ...(cut.grade === 3 && { bracket: { below: 61.234, reached: 68.765 } }),
      })),
      { of: "score", grade: 8, score: 77.77, source: "", bracket: { below: 77.76, reached: 77.78 } },
    ];
    const { text, saved } = coordinate(ruled, cuts);
    expect(text).not.toMatch(/someone|61\.234[,}]|68\.765[,}]|bracket/);
    expect(saved.standard.patches.map(({ grade }) => grade)).toEqual([3, 4, 5, 6, 7]);
  });

  test("a coefficient for a group of under ten is refused", () => {
    const rows = study.map((row) => ({ ...row, language: row.school === SMALL_SCHOOL ? "Rare" : "Common" }));
    expect(() => coordinate(rows, null, { growth: "time + language" })).toThrow(
      /"language".*fewer than 10 students/,
    );
  });
});

describe("with this year's file alone", () => {
  test("everyone is still forecast, near the full forecasts on average, and is told why to take care", () => {
    const { students, notes } = using(thisYear);
    const full = studentsIn(shared.analysis.report).flatMap(({ forecast }) => forecast ?? []);
    expect(students.map(({ student }) => student)).toEqual(full.map(({ student }) => student));
    expect(Math.abs(mean(chancesOf(students)) - mean(chancesOf(full)))).toBeLessThan(0.05);
    expect(notes.join(" ")).toContain("rests on one test");
  });

  test("a test past kindergarten is not taken for the student's first", () => {
    const { observed } = forecastUsing(engine, shared.saved, cohortOf(thisYear));
    expect([...observed.partway]).toEqual([...observed.cohort.grade].map((grade) => Number(grade > 0)));
  });

  test("where the model's students all began in one grade, time counts from it", () => {
    const cohort = cohortOf([{ student: "1", grade: 5, score: 66, exited: 0 }]);
    expect([...forecastUsing(engine, coordinate(ruled).saved, cohort).observed.time]).toEqual([2]);
  });
});

test("a class's own levels do not overrule the model's cuts, and the difference is told", () => {
  const levels = Object.fromEntries(DOMAINS.map((domain) => [`${domain}_level`, 1]));
  const relabelled = using(thisYear.map((row) => ({ ...row, ...levels })));
  expect(figuresOf(relabelled.students)).toEqual(figuresOf(using(thisYear).students));
  expect(relabelled.notes.join(" ")).toMatch(/differs from what the model's cut scores give/);
});

test("an unknown school is forecast as a small one is, and is named", () => {
  const at = (school) => using(thisYear.map((row) => ({ ...row, school })));
  expect(figuresOf(at("New School").students)).toEqual(figuresOf(at(SMALL_SCHOOL).students));
  expect(figuresOf(at("New School").students)).not.toEqual(
    figuresOf(at(shared.saved.schools[0].name).students),
  );
  expect(at("New School").notes.join(" ")).toContain('"New School"');
});
