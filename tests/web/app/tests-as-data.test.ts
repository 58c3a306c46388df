import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { studentAt } from "../../../web/analysis/students/student-table.ts";
import { run } from "../../../web/app/run.ts";
import { writeTable } from "../../../web/app/tables.ts";
import { csvFile, districtRows } from "../../worlds/rows.ts";
import { widaDistrict } from "../../worlds/wida.js";
import { compareWithTruth, filesOf } from "../../worlds/wida-outcomes.ts";
import { resultsFor } from "../io/class/helpers.ts";
import { file, loadCase } from "../io/helpers.ts";
import { exportOf } from "../io/vendor-files.ts";

const studentsOf = ({ report: { students } }) =>
  Array.from({ length: students.count }, (_, index) => studentAt(students, index));
const analyse = (results, settings = {}) => run({ task: "analysis", files: { results }, settings });
const sum = (values) => values.reduce((total, value) => total + value, 0);

// A small twin of the benchmark "wida", with its limits doubled for a district of under a third the size.
describe.each([
  ["IL", 2026],
  ["MA", 2026],
  ["MN", 2027],
])("a WIDA district in %s whose files end in %i", async (state, last) => {
  const district = widaDistrict(1, { state, last, first: 2024, entrants: 220 });
  const results = filesOf(district);
  const fit = await run({ task: "fit", files: { results } });
  const forecasts = [...fit.forecast().forecasts];

  test("lists the simulator's current students, and expects about as many exits as follow", () => {
    const { listed, current, incomplete, error, errorByGrade, scoresInRange, lowestDomainNamed } =
      compareWithTruth(district, forecasts);
    expect(listed).toEqual(current);
    expect(incomplete).toBe(0);
    expect(Math.abs(error)).toBeLessThan(5);
    expect(Math.max(...errorByGrade.map(Math.abs))).toBeLessThan(16);
    expect(Math.abs(scoresInRange - 0.8)).toBeLessThan(0.06);
    // A guess would name it about a quarter of the time.
    expect(lowestDomainNamed).toBeGreaterThan(0.5);
  });

  test("saves a model that gives one school's students the same forecasts", async () => {
    const model = file(fit.saveModel(), "model.json");
    const own = { ...district, students: district.students.filter(({ school }) => school === 3) };
    const used = [...(await run({ task: "forecast", files: { results: filesOf(own), model } })).forecasts];
    const ids = new Set(used.map(({ student }) => student));
    const brief = ({ student, years, level, inTheWay }) => [
      student,
      years[0].exitBy.estimate.toFixed(6),
      level,
      inTheWay,
    ];
    expect(used.length).toBeGreaterThan(30);
    expect(used.map(brief)).toEqual(forecasts.filter(({ student }) => ids.has(student)).map(brief));
  });
});

test("a saved model forecasts a typed WIDA result by its district's rule", async () => {
  const results = filesOf(widaDistrict(3, { state: "MA", first: 2024, entrants: 100 }));
  const model = file((await run({ task: "fit", files: { results } })).saveModel(), "model.json");
  const chanceWith = async (overall, literacy) => {
    const student = { name: "Ana", grade: "4", "Overall 2026": overall, "Literacy 2026": literacy };
    return (await resultsFor([student], { model, parts: ["literacy"] })).Ana.forecast.years[0].exitBy
      .estimate;
  };
  expect(await chanceWith("372", "365")).toBeGreaterThan((await chanceWith("330", "320")) + 0.3);
  expect(await chanceWith("372", "380")).not.toBe(await chanceWith("372", ""));
});

describe("exit rules", () => {
  const district = widaDistrict(2, { state: "IL", last: 2026, first: 2024, entrants: 150 });
  const results = filesOf(district);
  const expectedExits = (analysis) =>
    sum(studentsOf(analysis).map(({ forecast }) => forecast?.years[0]?.exitBy.estimate ?? 0));

  test("a what-if changes coming springs alone, and every export names it", async () => {
    const [real, supposed] = [await analyse(results), await analyse(results, { whatIf: "massachusetts" })];
    expect(supposed.report.students.standing).toEqual(real.report.students.standing);
    expect(expectedExits(supposed)).toBeGreaterThan(1.5 * expectedExits(real));
    for (const table of ["forecasts", "students", "exits"]) {
      expect([...writeTable(supposed, { table }, "csv")].join("")).toMatch(
        /what_if.*\n.*overall level 4.2 and literacy level 3.9/,
      );
      expect([...writeTable(real, { table }, "csv")].join("")).not.toMatch("what_if");
    }
  });

  test("any one of several routes meets the rule, and is forecast", async () => {
    const routes = [
      { conditions: [{ of: ["score"], level: 4.8 }] },
      {
        conditions: [
          { of: ["score"], level: 4.2 },
          { of: ["reading", "writing"], level: 4.2 },
        ],
      },
    ];
    const meets = ({ results: { Overall, Reading, Writing } }) =>
      Overall.level >= 4.8 || Math.min(Overall.level, Reading.level, Writing.level) >= 4.2;
    const students = studentsOf(await analyse(results, { exitRule: { routes } }));
    const testOf = (id, year) =>
      district.students.find((student) => student.id === id).tests.find((one) => one.year === year);
    const tested = students.filter(({ year }) => year === 2026);
    expect(tested.map(({ standing }) => standing === "metRule")).toEqual(
      tested.map(({ id }) => meets(testOf(id, 2026))),
    );
    const current = students.filter(({ forecast }) => forecast);
    const error =
      sum(current.map(({ id, forecast }) => forecast.years[0].exitBy.estimate - meets(testOf(id, 2027)))) /
      current.length;
    expect(Math.abs(error)).toBeLessThan(0.05);
  });

  test("a rule that needs a level which the files lack is refused", async () => {
    const plain = file(["student,year,grade,score", "a,2026,3,350"]);
    await expect(analyse([plain], { test: "wida", exitRule: "massachusetts" })).rejects.toThrow(
      /no level for literacy/,
    );
  });
});

test("one child's scores move no cut or link of a saved model by more than 15 points", async () => {
  const numbersFor = async (drop) => {
    const district = widaDistrict(5, { state: "MA", first: 2025, entrants: 100 });
    const { results } = district.students
      .flatMap(({ tests }) => tests)
      .find(({ year, grade }) => year === 2026 && grade === 11);
    for (const result of Object.values(results)) result.score -= drop;
    const { standard } = JSON.parse(
      (await run({ task: "fit", files: { results: filesOf(district) } })).saveModel(),
    );
    return JSON.stringify(standard).match(/\d+/g).map(Number);
  };
  const [before, after] = [await numbersFor(0), await numbersFor(100)];
  expect(Math.max(...before.map((number, at) => Math.abs(number - after[at])))).toBeLessThanOrEqual(15);
});

describe("one class", () => {
  const header = "student,year,grade,test,score,listening level,speaking level,reading level,writing level";

  test("gets levels, changes and the points to next spring's cut", async () => {
    const rows = [header, "a,2025,2,ACCESS,329,6.0,3.5,4.1,3.0", "a,2026,3,ACCESS,394,6.0,3.2,4.4,3.9"];
    const analysis = await analyse([file(rows)], { exitRule: "georgia", reference: false });
    // Level 4.0 in grade 2 is 329, 4.5 in grade 3 is 394 in 2026, and 5.0 in grade 4 is 425 from 2027.
    expect(studentsOf(analysis)[0]).toMatchObject({
      measures: {
        score: { score: 394, level: 4.5, change: 0.5, goalLevel: 5, goalCut: 425, pointsNeeded: 31 },
        speaking: { level: 3.2, change: -0.3 },
      },
      toWorkOn: "speaking",
      isForStaff: true,
    });
    expect(analysis.student(0).points).toMatchObject([
      { newScaleFrom: null, scores: [{ reported: { level: 4 }, score: 329, cut: 359 }] },
      { newScaleFrom: 2026, scores: [{ reported: { level: 4.5 }, score: 394, cut: 415 }] },
    ]);
  });

  test("does not seem to fall back when the levels are set afresh", async () => {
    // 401 in grade 4 was 5.0, and is 4.4 by the new levels. 410 in grade 5 is 4.5.
    const analysis = await analyse([file([header, "a,2026,4,ACCESS,401,,,,", "a,2027,5,ACCESS,410,,,,"])]);
    expect(studentsOf(analysis)[0].measures.score).toMatchObject({
      level: 4.5,
      levelBefore: 5,
      change: null,
      restatedChange: 0.1,
    });
  });

  test("of ELPAC has its domains' levels, and a tie goes to the lower composite", async () => {
    const row = {
      SSID: "1",
      GradeAssessed: "03",
      FinalTestCompletedDate: "03/01/2025",
      OverallScaleScore: "1500",
      OverallPL: "3",
      OralLanguageScaleScore: "1520",
      WrittenLanguageScaleScore: "1480",
      ListeningPL: "2",
      SpeakingPL: "3",
      ReadingPL: "3",
      WritingPL: "2",
    };
    const [student] = studentsOf(await analyse([exportOf("elpac_student_data_file", [row])]));
    expect(student).toMatchObject({
      measures: { score: { level: 3, pointsNeeded: 49 }, speaking: { level: 3 } },
      toWorkOn: "writing",
    });
  });
});

test("a change of scale that the user names is linked from the files, with wider ranges", async () => {
  const { rows } = districtRows(1, { n: 900 });
  const moved = (score) => 2 * score + 700;
  const forecast = (tests, settings) =>
    run({ task: "forecast", files: { results: [csvFile("tests.csv", tests)] }, settings, years: 1 });
  const plain = [...(await forecast(rows)).forecasts];
  const output = await forecast(
    rows.map((row) => (row.year >= 2024 ? { ...row, score: moved(row.score) } : row)),
    { newScales: [2024] },
  );
  const linked = [...output.forecasts];
  expect(output.data.notes.join()).toMatch(/scale changed in spring 2024.*an estimate/);
  const pairs = linked.flatMap(({ nextScore }, at) =>
    nextScore && plain[at].nextScore ? [[nextScore, plain[at].nextScore]] : [],
  );
  const mean = (measure) => sum(pairs.map(measure)) / pairs.length;
  // In points of the new scale, on which a grade's SD is 60.
  expect(Math.abs(mean(([ours, theirs]) => ours.estimate - moved(theirs.estimate)))).toBeLessThan(8);
  expect(mean(([ours, theirs]) => (ours.high - ours.low) / (2 * (theirs.high - theirs.low)))).toBeGreaterThan(
    1.05,
  );
});

describe("no test is mistaken for another", () => {
  const classified = async (results, settings) =>
    (await run({ task: "classify", files: { results }, settings })).data;
  const unnamed = (name) => file(new TextDecoder().decode(loadCase(name).bytes).replace(",test,", ",note,"));

  test.each([
    ["access-by-domain.csv", "WIDA ACCESS", 2.7],
    ["las-links.csv", "LAS Links", null],
    ["telpas.csv", "TELPAS", null],
  ])("%s has its own levels, or none", async (name, named, level) => {
    const { test, results } = await classified([loadCase(name)]);
    expect(test).toBe(named);
    expect([...results][0]).toMatchObject({ level, status: "Not determined", levels: { reading: null } });
  });

  test("scores that are nearly all below level 2 are a question", async () => {
    await expect(classified([unnamed("access-by-domain.csv")])).rejects.toThrow(/Which test/);
    expect((await classified([unnamed("access-by-domain.csv")], { test: "wida" })).test).toBe("WIDA ACCESS");
    expect((await classified([unnamed("las-links.csv")])).test).toBe("ELPA21");
  });

  test("Exitcast's own scored items are not given a test's cuts", async () => {
    const [responses, design] = ["responses", "design"].map((name) =>
      file(readFileSync(`public/example-item-${name}.csv`, "utf8")),
    );
    const { output } = await run({ task: "score", files: { responses, design }, grade: 3 });
    const { test, results } = await classified([file([...output.csv()].join(""))]);
    expect(test).toBe("Scored items");
    expect(new Set([...results].map(({ status }) => status))).toEqual(new Set(["Not determined"]));
  });

  test("a column that names only the occasion says nothing against the default", async () => {
    const rows = [
      "student,grade,test,listening,speaking,reading,writing,overall",
      "a,3,Annual 2024,540,580,610,610,5600",
    ];
    expect([...(await classified([file(rows)])).results]).toMatchObject([{ status: "Proficient" }]);
  });

  test("a user's own definition gives levels and an exit rule", async () => {
    const definition = {
      id: "mine",
      name: "LAS Links",
      judgedBy: "overall",
      levels: { highest: 3, step: 1 },
      cuts: [
        { of: "score", source: "Made up", levels: [2, 3], rows: [{ grades: [0, 12], cuts: [500, 550] }] },
      ],
      rules: [{ id: "ours", routes: [{ conditions: [{ of: ["score"], level: 3 }] }] }],
    };
    const [first] = studentsOf(await analyse([loadCase("las-links.csv")], { definition }));
    expect(first).toMatchObject({
      score: 554,
      standing: "metRule",
      measures: { score: { level: 3, change: 2 } },
    });
  });
});

describe("a typed result", () => {
  const typed = async (grade, cells, options = {}) => {
    const measures = cells.length > 1 ? ["Listening", "Speaking", "Reading", "Writing"] : ["Overall"];
    const results = Object.fromEntries(measures.map((measure, at) => [`${measure} 2026`, cells[at]]));
    return (
      await resultsFor([{ name: "Ana", grade: `${grade + 1}`, ...results }], { test: "elpa21", ...options })
    ).Ana;
  };
  const scores = ["560", "540", "600", "530"];

  test("in a grade without cuts names no furthest domain, until its levels or cuts are typed", async () => {
    expect(await typed(7, scores)).toMatchObject({
      status: "Progressing",
      toWorkOn: null,
    });
    expect(await typed(7, ["560 4", "540 (3)", "600", "2/530"])).toMatchObject({
      toWorkOn: "writing",
      measures: { writing: { level: 2 }, reading: { level: 3, pointsNeeded: 9 } },
    });
    const edits = [480, 520, 590, 630].map((score, at) => ({
      grade: 7,
      of: "writing",
      level: at + 2,
      score,
    }));
    expect((await typed(7, scores, { edits })).measures.writing).toMatchObject({
      level: 3,
      pointsNeeded: 60,
    });
  });

  test("is Proficient by its reported levels alone", async () => {
    expect(await typed(10, ["4", "5", "4", "4"])).toMatchObject({
      standing: "metRule",
      status: "Proficient",
    });
  });

  test.each([
    [
      { test: "wida", exitRule: "illinois", score: "373" },
      { level: 4, goalCut: 416, pointsNeeded: 43 },
    ],
    [
      { test: "elpac", score: "1500" },
      { level: 3, goalCut: 1549, pointsNeeded: 49 },
    ],
  ])("of %j has its level and the points to next spring's cut", async ({ score, ...options }, overall) => {
    expect((await typed(3, [score], options)).measures.score).toMatchObject(overall);
  });
});
