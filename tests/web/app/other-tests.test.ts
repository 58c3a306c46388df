// Screeners, the alternate test, earlier tests, transfers and several districts.
import { describe, expect, test } from "vitest";
import { studentAt } from "../../../web/analysis/students/student-table.ts";
import { run } from "../../../web/app/run.ts";
import { classFiles } from "../../../web/io/class/class-tables.ts";
import { readCohort } from "../../../web/io/rows/read-cohort.ts";
import { BUILT_IN_TESTS } from "../../../web/standards/known-tests.ts";
import { file, linesOf } from "../io/helpers.ts";
import { DISTRICT, ROSTER } from "./every-child.ts";
import { readEveryone, rosterCase, TESTS } from "./rosters.ts";

const requestFor = (results, settings = {}) => ({
  files: { results },
  settings: { exitRule: "illinois", enrollment: results.includes(ROSTER) ? ["roster.csv"] : [], ...settings },
});

async function everyoneIn(results, settings = {}) {
  const { report } = await run({ task: "analysis", ...requestFor(results, settings) });
  const all = Array.from({ length: report.students.entries }, (_, entry) =>
    studentAt(report.students, entry),
  );
  return Object.fromEntries(all.map((one) => [one.id, one]));
}

async function listed(list: string) {
  const { data } = await run({
    task: "plan",
    table: "students",
    ...requestFor([...DISTRICT, ROSTER], { list }),
  });
  return Object.fromEntries([...data.rows].map((row) => [row.student, row]));
}

describe("with this year's roster", async () => {
  const students = await everyoneIn([...DISTRICT, ROSTER]);

  test("a screened newcomer has the screener's levels, is in year 1, and has no chance", () => {
    expect(students[8000001]).toMatchObject({
      yearNow: 1,
      yearsClassified: 0,
      forecast: { years: [], reason: "No test yet." },
      otherResults: [
        { kind: "screener", spring: 2026, level: "1.5", domainLevels: ["3.0", "2.0", "1.5", "1.0"] },
      ],
    });
    // Screened in May, for kindergarten in the fall.
    expect(students[8000002]).toMatchObject({ yearNow: 1, otherResults: [{ level: null }] });
  });

  test("a screener shows when a tested child began", () => {
    expect(students[7100002]).toMatchObject({ yearsClassified: 3, tests: 3 });
    expect(students[7100003]).toMatchObject({ yearsClassified: null, yearsAtLeast: 3 });
  });

  test("a child on the alternate test has levels, a history and years, and no forecast", () => {
    const { otherResults, ...ali } = students[8000003];
    expect(otherResults.map(({ spring, level, score }) => [spring, level, score])).toEqual([
      [2023, "A2", 921],
      [2024, "2", 928],
      [2025, "3", 934],
    ]);
    expect(ali).toMatchObject({ yearsClassified: 6, yearNow: 7, gradeNow: 6, target: { level: null } });
    expect(ali.forecast).toMatchObject({ years: [], reason: expect.stringMatching(/alternate/) });
  });

  test("the lists and the export say the same", async () => {
    expect(Object.keys(await listed("no-test"))).toEqual(["8000001", "8000002", "8000004"]);
    expect((await listed("long-term"))[8000003]).toMatchObject({
      enrollment: "current",
      years_classified: 6,
      still_classified_after_5_years: 1,
      level: null,
      other_test: "Alternate ACCESS",
      other_level: "3",
      other_listening_level: "4",
      note: "Alternate ACCESS, 2025: level 3",
      "Native Language": "Spanish",
    });
  });

  test("the family is told of that test, in its language", async () => {
    const output = await run({ task: "families", ...requestFor([...DISTRICT, ROSTER]) });
    const row = [...output.csv()]
      .join("")
      .split("\n")
      .find((line) => line.includes("8000003"));
    expect(row).toContain("En el examen llamado Alternate ACCESS, el nivel general de su hijo o hija fue 3.");
    expect(row).not.toContain("Todavía no");
  });
}, 120_000);

test("without a roster, those who are listed took the alternate test last spring, or were screened in since", () => {
  const { cohort } = readCohort(DISTRICT);
  expect(cohort.newcomers.map(({ id, name, school }) => [id, name, school])).toEqual([
    ["8000001", "Nuevo, Nia", "Alder"],
    ["8000002", "Kinder, Kai", "Alder"],
    ["8000003", "Alto, Ali", "Birch"],
  ]);
  expect(cohort.scores).toEqual(readCohort([TESTS]).cohort.scores);
});

test("the other export of the screener is read too", () => {
  const screener = file(
    [
      "TestCycle,ISDCode,DistrictCode,SchoolCode,Grade,Cluster,LastName,FirstName,UIC,StudentNumber,AssessmentDate,EL,Listening,Speaking,Writing,Reading,OralLanguage,Literacy,Overall,CreatedDate",
      "Fall,1,1,1,4,4-5,Nuevo,Nia,8000001,5,9/4/2025,Y,3,2,1,1.5,2.5,1,1.5,9/5/2025",
    ],
    "s.csv",
  );
  expect(readCohort([TESTS, screener]).cohort.otherResults.byId.get("8000001")).toMatchObject([
    { test: "WIDA Screener", spring: 2026, level: "1.5", domainLevels: ["3", "2", "1.5", "1"] },
  ]);
});

test("a child who moved to the alternate test is not forecast from the regular one", () => {
  const moved = linesOf(TESTS).map((line) =>
    line.replace(/^(7100001,Alder,2025,2),.*/, "$1,Alternate ACCESS,930,2"),
  );
  const { cohort } = readCohort([file(moved)]);
  expect(cohort.studentIds).not.toContain("7100001");
  expect(cohort.newcomers).toMatchObject([{ id: "7100001" }]);
  expect(cohort.otherResults.byId.get("7100001")?.map(({ kind, level }) => [kind, level])).toEqual([
    ["annual", "2.2"],
    ["annual", "2.9"],
    ["alternate", "2"],
  ]);
});

describe("a change of test", () => {
  const [header, ...rows] = linesOf(TESTS);
  const now = [
    header,
    ...rows.filter((row) => row.includes(",2025,")),
    "8000001,Alder,2025,4,WIDA ACCESS,300,2.5",
  ];
  const before = (name) =>
    rows
      .filter((row) => !row.includes(",2025,"))
      .map((row) => row.replace("WIDA ACCESS", name).replace(/[\d.]+$/, "Expanding"));

  test.each([
    ["in one file", [file([...now, ...before("NYSESLAT")])], "NYSESLAT"],
    ["in a file that names no test", [file(now), file([header, ...before("")], "old.csv")], "Earlier test"],
  ])(
    "keeps the old one's years, %s, and forecasts the new one at once",
    async (_, files, name) => {
      const students = await everyoneIn(files);
      expect(students[7100001]).toMatchObject({
        tests: 1,
        yearsClassified: 3,
        otherResults: [2023, 2024].map((spring) => ({ test: name, spring, level: "Expanding" })),
      });
      expect(students[7100001].forecast.years.length).toBeGreaterThan(0);
      expect(students[7100002]).toMatchObject({ yearsClassified: null, yearsAtLeast: 3 });
      // The old test's files would have shown this child.
      expect(students[8000001].yearsClassified).toBe(1);
    },
    60_000,
  );

  test.each([
    ["a column", [file([...now, ...before("NYSESLAT")])]],
    ["its file's name", [file(now), file([header, ...before("")], "NYSESLAT history.csv")]],
  ])("is not pooled with a test that the user chose, where %s names the old one", (_, files) => {
    const { cohort } = readCohort(files, { test: "wida" });
    expect(cohort.coverage.years).toEqual([2025]);
    expect(cohort.otherResults.byId.get("7100001")?.map(({ test }) => test)).toEqual([
      "NYSESLAT",
      "NYSESLAT",
    ]);
  });

  test("a test of reading does not count toward anyone's years", () => {
    expect(readCohort([file([...now, ...before("MAP Reading")])]).cohort.otherResults.byId.size).toBe(0);
  });
});

describe("a transfer's past scores", () => {
  const typed = {
    spring: 2025,
    earliestSpring: 2024,
    students: [{ name: "8000004", grade: "4", "Overall 2025": "330 3.3", "Overall 2024": "290 2.9" }],
  };
  const wida = BUILT_IN_TESTS.find(({ id }) => id === "wida");

  test.each([
    [
      "from the template",
      file(
        [
          "student,name,school,year,grade,score,level,exited",
          "8000004,,,2024,2,290,2.9,",
          "8000004,,,2025,3,330,3.3,",
        ],
        "t.csv",
      ),
    ],
    [
      "with domains",
      file(
        [
          "student,year,grade,score,level,listening,speaking,reading,writing",
          "8000004,2024,2,290,2.9,290,290,290,290",
          "8000004,2025,3,330,3.3,330,330,330,330",
        ],
        "t.csv",
      ),
    ],
    ["typed", classFiles(typed, wida, { parts: [], covariates: [] })[0]],
  ])(
    "join the test in use, %s",
    async (_, past) => {
      const students = await everyoneIn([TESTS, past, ROSTER]);
      expect(students[8000004]).toMatchObject({
        name: "Tam",
        school: "Birch",
        standing: "current",
        tests: 2,
        measures: { score: { level: 3.3 } },
      });
      expect(students[8000004].forecast.years.length).toBeGreaterThan(0);
      expect(students[7100001].standing).toBe("current");
    },
    60_000,
  );

  test.each([
    ["off its scale", "8000004,2025,3,1450,"],
    ["with another test's levels", "8000004,2025,3,300,Commanding"],
    ["for a year that the child has already", "7100001,2025,2,200,"],
  ])("are not pooled where they are %s", (_, row) => {
    const { cohort, account } = readCohort([TESTS, file(["student,year,grade,score,level", row], "t.csv")]);
    expect([cohort.grade.length, account.reasons[0].rule]).toEqual([156, "otherTest"]);
  });
});

describe("several districts in one file", () => {
  const withDistricts = (districtOf) =>
    file(linesOf(TESTS).map((line, row) => (row ? `${line},${districtOf(line)}` : `${line},District Name`)));
  const byId = (line) => (line.includes("Birch") || Number(line.slice(0, 7)) % 4 === 1 ? "North" : "South");

  test("keep schools of one name apart, on a roster too", () => {
    const { cohort, students } = readEveryone(rosterCase("clean"), {}, [withDistricts(byId)]);
    expect(cohort.roster?.schools).toEqual(["Alder (North)", "Alder (South)", "Birch"]);
    expect(students.slice(0, 3).map(({ school }) => school)).toEqual([
      "Alder (North)",
      "Birch",
      "Alder (South)",
    ]);
    const roster = ["SSID,District,School,Teacher", "7100001,South,Alder,Oak", "8000001,South,Alder,Oak"];
    const moved = readEveryone(roster, {}, [withDistricts(byId)]).students;
    expect([moved[0].school, moved.at(-1)?.school]).toEqual(["Alder (South)", "Alder (South)"]);
  });

  test("are not made of one district that changed its name", () => {
    const renamed = withDistricts((line) => (line.includes(",2025,") ? "Town USD" : "Town"));
    expect(readCohort([renamed]).cohort.schools).toEqual(["Alder", "Birch"]);
  });
});
