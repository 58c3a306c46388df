// Facts about one child that outputs once told differently. The levels and scores are those of WIDA's published tables.
import readExcelFile from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import { notesOn } from "../../../../web/analysis/students/notes.ts";
import { studentAt } from "../../../../web/analysis/students/student-table.ts";
import { run } from "../../../../web/app/run.ts";
import { workbookSheets } from "../../../../web/app/tables.ts";
import { studentsIn } from "../../student-tables.ts";

const file = (name, ...lines) => ({ name, bytes: new TextEncoder().encode(`${lines.join("\n")}\n`) });
const ask = (task, results, settings = {}, options = {}) =>
  run({ task, files: { results }, settings, ...options });
const firstSheet = (analysis) => {
  const [{ header, rows }] = workbookSheets(analysis, { table: "students" });
  return Array.from(rows, (row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
};
const noticesOf = async (results, settings) => [...(await ask("families", results, settings)).data.rows];

const WIDA = "student,year,grade,test,score";
const ILLINOIS = { exitRule: "illinois" };

describe("across the reset of 2027", () => {
  const results = [
    file(
      "tests.csv",
      `${WIDA},level,listening level,speaking level,reading level,writing level`,
      "a,2026,1,ACCESS,312,3.4,4.0,3.0,3.3,3.1",
      "a,2027,2,ACCESS,345,3.8,4.4,3.5,3.6,3.7",
    ),
  ];

  test("a family is told both levels as reported, and that they were reset", async () => {
    const [{ result, change }] = await noticesOf(results, ILLINOIS);
    expect(result).toContain("3.8");
    expect(change).toMatch(/^It was 3\.4 the year before\. The levels have been reset/);
  });

  test("the workbook has both, and no change", async () => {
    expect(firstSheet(await ask("analysis", results, ILLINOIS))).toMatchObject([
      {
        Level: 3.8,
        "Level the year before": 3.4,
        Change: null,
        Note: expect.stringContaining("reset in 2027"),
      },
    ]);
  });
});

test("a level of 2026 is also given on the standard that its target is on", async () => {
  // 401 in grade 4 was 5.0, and is 4.4 by the new levels.
  const analysis = await ask("analysis", [file("tests.csv", WIDA, "a,2026,4,ACCESS,401")], { exitRule: 5.5 });
  expect(firstSheet(analysis)).toMatchObject([{ Level: 5, "Level on the new standard": 4.4 }]);
  expect(studentsIn(analysis.report)[0].picture).toMatchObject({ now: 4.4, exit: 5.5 });
});

test("a rise in the reported level is drawn as a rise, though the reset moves the two grades apart", async () => {
  const results = [file("tests.csv", `${WIDA},level`, "a,2025,3,ACCESS,340,3.9", "a,2026,4,ACCESS,378,4.4")];
  const [{ picture, measures }] = studentsIn((await ask("analysis", results, ILLINOIS)).report);
  expect(picture.now).toBeLessThan(4.4);
  expect(picture.now - picture.past[0]).toBeCloseTo(measures.score.change);
});

test("a child who met the rule is drawn by the standard that they met", async () => {
  const { report } = await ask("analysis", [file("tests.csv", WIDA, "a,2026,4,ACCESS,401")], ILLINOIS);
  expect(studentsIn(report)[0]).toMatchObject({ standing: "metRule", picture: { now: 5, exit: 4.8 } });
});

test("a child who missed 2026 has their score on the new scale, and the right years", async () => {
  const others = ["b", "c", "d"].map((id) => `${id},2026,3,ACCESS,340,2023`);
  const results = [
    file("tests.csv", `${WIDA},entry`, "a,2025,4,ACCESS,340,2021", ...others),
    file("roster.csv", "student,grade,teacher", "a,6,Chen", "b,4,Chen", "c,4,Chen", "d,4,Chen"),
  ];
  const analysis = await ask("analysis", results, { ...ILLINOIS, enrollment: ["roster.csv"] });
  const { summary, points } = analysis.student(0);
  const { score, comingScore, goalCut, pointsNeeded } = summary.measures.score;
  expect([score, summary.yearNow]).toEqual([340, 7]);
  expect(comingScore).toBeGreaterThan(score);
  expect(comingScore + pointsNeeded).toBe(goalCut);
  expect(firstSheet(analysis)[0]).toMatchObject({ Grade: 6, "Score on the new scale": comingScore });
  expect(points.flatMap(({ newScaleFrom }) => newScaleFrom ?? [])).toEqual([2026]);
});

describe("ELPA21", () => {
  const results = [
    file(
      "tests.csv",
      "student,year,grade,listening,speaking,reading,writing",
      "exempt,2025,3,540,E,560,560",
      "absent,2025,3,600,580,615,N",
      "two,2025,3,600,580,560,N",
    ),
  ];

  test("keeps the marks of the screen in a workbook", async () => {
    expect(firstSheet(await ask("analysis", results)).map((row) => row["Levels (L S R W)"])).toEqual([
      "5 4 4 N",
      "4 E 3 3",
      "5 4 3 N",
    ]);
  });

  test("counts a domain that was not attempted as short", async () => {
    const { data } = await ask("families", results, { list: "one-domain-short" });
    expect([...data.rows].map(({ student }) => student)).toEqual(["absent"]);
  });
});

test("a workbook says that staff may exit", async () => {
  const output = await ask(
    "plan",
    [file("tests.csv", WIDA, "a,2026,3,ACCESS,394")],
    { exitRule: "georgia" },
    { table: "students" },
  );
  const [{ data }] = await readExcelFile(
    Buffer.concat([...output.workbook()].map((piece) => Buffer.from(piece))),
  );
  expect(data[1][data[0].indexOf("Note")]).toContain("Staff may exit");
});

test.for([
  ["massachusetts", "4.4,3.5,5,5,3.5,3.5", ["Literacy is short"]],
  ["massachusetts", "4.0,3.5,5,5,3.5,3.5", []],
  ["minnesota", "4.6,4,6,6,3.4,3.4", ["Reading and writing are short"]],
])("under the rule of %s, %s says %j", async ([exitRule, levels, expected]) => {
  const header = `${WIDA},level,literacy level,listening level,speaking level,reading level,writing level`;
  const { report } = await ask("analysis", [file("tests.csv", header, `a,2026,3,ACCESS,390,${levels}`)], {
    exitRule,
  });
  const notes = notesOn(studentAt(report.students, 0), report).map(({ brief }) => brief);
  expect(notes.filter((note) => note.endsWith("short"))).toEqual(expected);
});

test("the long-term list has a chance for a child whose entry is unknown, and this year's grade", async () => {
  const results = [
    file("tests.csv", WIDA, "a,2025,4,ACCESS,300", "a,2026,5,ACCESS,330"),
    file("roster.csv", "student,grade,teacher", "a,6,Chen"),
  ];
  const settings = { ...ILLINOIS, enrollment: ["roster.csv"], list: "likely-long-term" };
  const [row] = (await ask("plan", results, settings, { table: "students" })).data.rows;
  expect(row).toMatchObject({ years_classified: null, grade: "6" });
  expect(row.still_classified_after_5_years).toBeGreaterThan(0.5);
});

describe("a first level", () => {
  const results = [
    file(
      "tests.csv",
      `${WIDA},level,entry`,
      "late,2026,3,ACCESS,330,3.3,2024",
      "new,2026,3,ACCESS,330,3.3,2026",
    ),
  ];
  const settings = { ...ILLINOIS, target: "steps" };
  const targetsOf = async (more) => [
    ...(await ask("targets", results, { ...settings, ...more })).data.students,
  ];

  test("that is unknown keeps its target, and says so to the family", async () => {
    expect(await targetsOf()).toMatchObject([
      { targetLevel: 3.6, firstLevelUnknown: true },
      { targetLevel: 3.6, firstLevelUnknown: false },
    ]);
    expect((await noticesOf(results, settings)).map(({ goal }) => goal.includes("first result"))).toEqual([
      true,
      false,
    ]);
  });

  test("that is typed gives the target that the whole history would", async () => {
    const whole = [
      file(
        "all.csv",
        `${WIDA},level,entry`,
        "late,2024,1,ACCESS,240,1.8,2024",
        "late,2026,3,ACCESS,330,3.3,2024",
      ),
    ];
    const [expected] = (await ask("targets", whole, { ...settings, coverage: { lastYear: 2026 } })).data
      .students;
    const [typed] = await targetsOf({ firstLevels: { late: { level: 1.8, spring: 2024 } } });
    // Three fifths of the way from 1.8 to 4.8, and in 2026 two fifths, which 3.3 met.
    expect(typed).toMatchObject({ targetLevel: 3.6, firstLevelUnknown: false, metLast: true });
    expect([typed.targetLevel, typed.metLast]).toEqual([expected.targetLevel, expected.metLast]);
    expect((await targetsOf({ firstLevels: { late: { level: 2.8, spring: 2024 } } }))[0].targetLevel).toBe(4);
  });

  test.for([
    { level: 7, spring: 2024 },
    { level: "P2", spring: 2024 },
    { level: 2, spring: 2027 },
  ])("of %j is refused", async (late) => {
    await expect(targetsOf({ firstLevels: { late } })).rejects.toThrow(/first level/);
  });
});
