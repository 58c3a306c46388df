// Who is current, since when, and what they are forecast, through the pipeline.

import { describe, expect, test } from "vitest";
import { expectedExitsIn } from "../../../web/analysis/forecast/expected-exits.ts";
import { blurCount } from "../../../web/analysis/planning/blur.ts";
import { leftOutOfPlan } from "../../../web/analysis/planning/left-out.ts";
import { longTermGroupOf } from "../../../web/analysis/students/long-term.ts";
import { run } from "../../../web/app/run.ts";
import { generator } from "../../worlds/district.js";
import { csvFile, districtRows } from "../../worlds/rows.ts";
import { studentsIn } from "../student-tables.ts";

const omit = (rows, column) => rows.map(({ [column]: _, ...row }) => row);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const idsOf = (students, ...standings) =>
  students.filter(({ standing }) => standings.includes(standing)).map(({ id }) => id);

const { rows, cuts } = districtRows(1, { n: 500, top: 12 });
const fitted = await run({
  task: "analysis",
  files: { results: [csvFile("tests.csv", rows)], cuts: csvFile("cuts.csv", cuts) },
});
const everyone = studentsIn(fitted.report);
const model = { name: "model.json", bytes: new TextEncoder().encode(fitted.saveModel()) };

const usingModel = (tests, roster?) => ({
  results: [csvFile("tests.csv", tests), ...(roster ? [csvFile("roster.csv", roster)] : [])],
  model,
});
const analysed = (files, coverage?) => run({ task: "analysis", files, settings: { coverage } });
/** By student id. */
async function forecastsOf(tests, coverage?) {
  const { data } = await run({ task: "forecast", files: usingModel(tests), settings: { coverage } });
  return new Map([...data.students].map((forecast) => [forecast.student, forecast]));
}
const whole = await forecastsOf(rows);

/** To nine decimals: the order of students changes the order of sums, and so the last bits. */
function expectSameForecasts(actual, expected) {
  expect([...actual.keys()]).toEqual([...expected.keys()]);
  const figures = (forecasts) =>
    [...forecasts.values()].flatMap(({ years, exitBy, low, high }) => [years, exitBy, low, high].flat());
  expect(figures(actual)).toEqual(figures(expected).map((figure) => expect.closeTo(figure, 9)));
}

test("a whole district gets the same forecasts from the saved model as from the fit", () => {
  const forecast = everyone.filter((student) => student.forecast);
  expect([...whole.keys()]).toEqual(forecast.map(({ id }) => id));
  for (const student of forecast) {
    const chances = student.forecast.years.map(({ exitBy }) => expect.closeTo(exitBy.estimate, 9));
    expect(whole.get(student.id).exitBy).toEqual(chances);
  }
});

test("a row dated a year late is listed, and changes nobody else's forecast", async () => {
  const wrong = rows.findIndex(({ year, grade, exited }) => year === 2025 && grade === 3 && !exited);
  const { student } = rows[wrong];
  const misdated = rows.with(wrong, { ...rows[wrong], year: 2026 });
  const forecasts = await forecastsOf(misdated);
  expect(forecasts.get(student).years[0]).toBe(2027);
  expectSameForecasts(forecasts.set(student, whole.get(student)), whole);

  const { data } = await run({ task: "account", files: usingModel(misdated) });
  expect(data.account.entries).toMatchObject([{ rule: "afterCoverage", row: wrong + 2, student }]);
  const { report } = await analysed(usingModel(misdated));
  expect(leftOutOfPlan(report).reasons).toContainEqual([expect.stringMatching(/dated after/), 1]);
});

describe("when three of ten schools have the newest spring", async () => {
  const isIn = ({ school }) => ["School 1", "School 2", "School 3"].includes(school);
  const partial = rows.filter((row) => row.year < 2025 || isIn(row));
  const files = usingModel(partial);
  const { report } = await analysed(files);
  const students = studentsIn(report);

  test("the others' students are forecast from their own last test, and their schools are named", () => {
    const due = partial.filter((row) => row.year === 2024 && !isIn(row) && !row.exited && row.grade < 12);
    expect(idsOf(students, "awaiting")).toEqual(due.map(({ student }) => student));
    expect(idsOf(students, "current")).toEqual(idsOf(everyone.filter(isIn), "current"));
    const firstYears = (standing) =>
      new Set(students.flatMap((one) => (one.standing === standing && one.forecast.years[0]?.year) || []));
    expect([firstYears("awaiting"), firstYears("current")]).toEqual([new Set([2025]), new Set([2026])]);
    expect(report.awaiting).toMatch(/2025 are not in yet for "School 4", .*"School 10"\./);
    expect(report.notes).toContain(report.awaiting);
  });

  test("they are in the roster, and the plan adds up each calendar year's chances", async () => {
    const roster = await run({ task: "plan", files, table: "students" });
    expect([...roster.data.rows].map(({ student }) => student)).toEqual(
      idsOf(students, "current", "awaiting"),
    );

    const { data } = await run({ task: "plan", files });
    const totals = [...data.rows].filter(
      ({ school, latest_grade }) => school === "All" && latest_grade === "All",
    );
    expect(totals.map(({ years_ahead, year }) => [years_ahead, year])).toEqual([
      [0, 2025],
      [1, 2026],
      [2, 2027],
      [3, 2028],
    ]);
    const springs = students.flatMap(({ forecast }) => forecast?.years.slice(0, 3) ?? []);
    expect(totals[0].students).toBe(blurCount(springs.filter(({ year }) => year === 2025).length));
    // The plan's figures are rounded, so these are the page's.
    for (const total of expectedExitsIn(report.expectedExits).at(-1).springs) {
      const own = springs.filter(({ year }) => year === 2025 + total.yearsAhead);
      expect(total.students).toBe(own.length);
      expect(total.exits.estimate).toBeCloseTo(sum(own.map(({ exitIn }) => exitIn)), 8);
    }
  });
});

describe("with a saved model", () => {
  const inClass = new Set(
    rows
      .filter(({ year, grade, exited }) => year === 2025 && grade >= 3 && grade <= 5 && !exited)
      .map(({ student }) => student),
  );
  const since = (first) => rows.filter(({ student, year }) => inClass.has(student) && year >= first);

  test("adding a child who has two tests changes no classmate", async () => {
    const child = [2024, 2025].map((year) => ({
      ...since(2025)[0],
      student: "new",
      year,
      grade: year - 2022,
    }));
    const forecasts = await forecastsOf([...since(2025), ...child]);
    expect(forecasts.delete("new")).toBe(true);
    expectSameForecasts(forecasts, await forecastsOf(since(2025)));
  });

  test.for([2025, 2024])("a class whose files begin in %i is not taken for newcomers", async (first) => {
    const students = studentsIn((await analysed(usingModel(since(first)))).report);
    const fromTheStart = students.filter(({ id }) =>
      since(first).some(({ student, year }) => student === id && year === first),
    );
    expect(fromTheStart.length).toBeGreaterThan(20);
    expect(fromTheStart.filter(({ yearsClassified }) => yearsClassified !== null)).toEqual([]);
  });

  test("given the coverage, a child's forecast and standing never depend on who else is in the file", async () => {
    const coverage = { firstYear: 2021, lastYear: 2025, lowestGrade: 0, awaitingSchools: [] };
    const { random } = generator(7);
    let compared = 0;
    for (const share of [0.003, 0.01, 0.02, 0.05, 0.05, 0.1, 0.2, 0.5]) {
      const chosen = everyone.filter((_, index) => random() < share || index === 0);
      const ids = new Set(chosen.map(({ id }) => id));
      const { report } = await analysed(usingModel(rows.filter(({ student }) => ids.has(student))), coverage);
      studentsIn(report).forEach(({ id, standing, yearsAtLeast, forecast }, index) => {
        expect([standing, yearsAtLeast]).toEqual([chosen[index].standing, chosen[index].yearsAtLeast]);
        if (!forecast) return;
        expect(forecast.years.map(({ exitBy }) => expect.closeTo(exitBy.estimate, 9))).toEqual(
          whole.get(id).exitBy,
        );
        compared++;
      });
    }
    expect(compared).toBeGreaterThan(100);
  });
});

describe("with no exit column", async () => {
  const unrecorded = omit(rows, "exited");
  const alone = studentsIn((await analysed(usingModel(unrecorded))).report);

  test("students have met the exit rule, and nobody has exited", () => {
    const exitedIn = (isWanted) =>
      idsOf(
        everyone.filter(({ year }) => isWanted(year)),
        "exited",
      );
    expect(idsOf(alone, "exited")).toEqual([]);
    expect(idsOf(alone, "metRule")).toEqual(exitedIn((year) => year === 2025));
    expect(idsOf(alone, "metRuleEarlier")).toEqual(exitedIn((year) => year < 2025));
  });

  test("a roster of today's students changes only them, and its dates are said to decide", async () => {
    const exited = idsOf(alone, "metRule").slice(0, 3);
    const roster = [...exited, ...idsOf(alone, "current")].map((student) => ({
      student,
      exit_date: exited.includes(student) ? "2025-06-15" : "",
    }));
    const files = { results: usingModel(unrecorded, roster).results, cuts: csvFile("cuts.csv", cuts) };
    const { report } = await analysed(files);
    expect(studentsIn(report).map(({ standing }) => standing)).toEqual(
      alone.map(({ id, standing }) => (exited.includes(id) ? "exited" : standing)),
    );
    expect(report.noForecasts).toBeNull();
    expect(report.exitRecords).toMatch(
      new RegExp(`decided by your exit dates.* only for the ${alone.length - roster.length} students`),
    );
  });
});

test("five springs on file make a student long-term, whenever they entered", () => {
  const groups = everyone.flatMap(({ yearsClassified, tests }, index) =>
    yearsClassified === null && tests === 5 ? (longTermGroupOf(fitted.report.students, index, 5) ?? []) : [],
  );
  expect(new Set(groups)).toEqual(new Set(["already"]));
});

test("seniors have graduated, and the plan says how many current students it leaves out", async () => {
  const seniors = everyone.filter(({ grade }) => grade === 12);
  expect(new Set(seniors.map(({ standing }) => standing))).toEqual(new Set(["exited", "graduated"]));

  const unscored = idsOf(everyone, "current").slice(0, 4);
  const tests = rows.map((row) => (unscored.includes(row.student) ? { ...row, score: "" } : row));
  const told = [];
  const { data } = await run(
    { task: "plan", files: usingModel(tests) },
    { onNotes: (notes) => told.push(...notes) },
  );
  const current = idsOf(everyone, "current").length;
  const counted = everyone.filter(
    ({ id, forecast }) => forecast?.years.length && !unscored.includes(id),
  ).length;
  expect([...data.rows].find((row) => row.school === "All" && row.latest_grade === "All").students).toBe(
    blurCount(counted),
  );
  expect(current - counted).toBeGreaterThanOrEqual(4);
  expect(told).toContain(`Expected exits leave out ${current - counted} of the ${current} current students.`);
});

test("beside exit dates, an exit rule is not said to decide exit", async () => {
  const tests = [1450, 1700].map((score, student) => ({ student, year: 2025, grade: 3, score }));
  const roster = [
    { student: 0, exit_date: "2025-06-15" },
    { student: 1, exit_date: "" },
  ];
  const files = { results: usingModel(tests, roster).results };
  const { reading } = (await run({ task: "check", files, settings: { test: "elpac", exitRule: 4 } })).data;
  expect(reading.exitRecords).toBe("Who has exited is decided by your exit dates, not by the exit rule.");
  expect(reading.cutNotes[0]).toMatch(/^The exit rule is overall level 4/);
});
