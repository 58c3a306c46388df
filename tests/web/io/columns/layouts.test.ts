import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ScoreState, STATUSES } from "../../../../web/cohort/cohort.ts";
import { recogniseLayout } from "../../../../web/io/columns/layouts/recognise.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, problemsOf, scoresOf } from "../helpers.ts";
import {
  type Cells,
  csvOf,
  eachDomain,
  exportOf,
  gridOf,
  headersOf,
  portalExport,
  portalRow,
  widaRow,
} from "../vendor-files.ts";

// Listening, speaking, reading, writing: all different, so that no two columns can be swapped unseen.
const SCORES = [512, 523, 534, 545];
const ERRORS = [21, 22, 23, 24];
const LEVELS = [4, 1, 3, 2];
const LEVEL_WORDS = ["Early Advanced", "Beginning", "Intermediate", "Early Intermediate"];

const portal = (grade: string, status: string, prefixes = ["", "", "", ""], withErrors = true): Cells => ({
  "Student Name": "Student1, Test",
  "Student ID": "0012",
  "Student DOB": "5/5/2015",
  "Enrolled Grade": grade,
  "Enrolled School": "School 1",
  "Date Taken": "3/6/2023",
  [status]: "Progressing",
  ...eachDomain((domain, at) => ({
    [`${prefixes[at]}${domain} Scale Score`]: SCORES[at],
    ...(withErrors && { [`${prefixes[at]}${domain} Scale Score Standard Error`]: ERRORS[at] }),
    [`${prefixes[at]}${domain} Performance`]: withErrors ? `Level ${LEVELS[at]}` : LEVEL_WORDS[at],
  })),
});
const STATE_ROW: Cells = {
  SSID: "0012",
  LastName: "Student1",
  FirstName: "Test",
  Grade: "03",
  GradeLevelWhenAssessed: "02",
  ResponsibleSchoolName: "School 1",
  SchoolYear: "2223",
  Proficiency: 2,
  Overall_SS: 5300,
  ...eachDomain((domain, at) => ({
    [`${domain}_SS`]: SCORES[at],
    [`${domain}_SE`]: ERRORS[at],
    [`${domain}_Level`]: LEVELS[at],
  })),
};
const washingtonRow = (student: string, slots: number[]): Cells => ({
  SchoolYear: "2022-23",
  ssid: student,
  LastName: "Student1",
  FirstName: "Test",
  ReportingSchoolName: "School 1",
  GradeLevelWhenReported: 7,
  ELPA21OverallScore: 5300,
  ELPA21ProfStatus: 2,
  ...eachDomain((domain, at) => ({
    [`Label_Subtest${slots[at]}`]: domain,
    [`ScaleScoreSubtest${slots[at]}`]: SCORES[at],
    [`ScaleScoreSEM_Subtest${slots[at]}`]: ERRORS[at],
    [`PerformanceLevel_Subtest${slots[at]}`]: LEVELS[at],
  })),
});
const ELPA21: [string, number, Cells][] = [
  [
    "elpa21_portal_iowa",
    3,
    {
      ...portal("03", "Grade 3 ELPA21 Summative Performance"),
      "Grade 3 ELPA21 Summative Overall Scale Score": 5300,
    },
  ],
  [
    "elpa21_portal_iowa_numbered_domains",
    0,
    portal("KG", "Kindergarten ELPA Summative Proficiency Status", ["3_", "4_", "1_", "2_"]),
  ],
  ["elpa21_portal_louisiana", 1, portal("1", "Grade 1 ELPT Summative Performance")],
  [
    "elpa21_portal_ohio",
    1,
    {
      ...portal("Grade 1", "Grade 1 OELPA Performance", undefined, false),
      "Grade 1 OELPA Scale Score": 5300,
    },
  ],
  ["elpa21_state_file", 2, STATE_ROW],
  ["elpa21_washington_2021", 7, washingtonRow("0012", [3, 4, 1, 2])],
];
const STUDENT = { studentIds: ["0012"], studentNames: ["Student1, Test"], schools: ["School 1"] };

test.each(ELPA21)("%s", (layout, grade, row) => {
  const { cohort, account } = readCohort([exportOf(layout, [row])]);
  expect(cohort).toMatchObject({ ...STUDENT, test: { name: "ELPA21", scale: "" }, exited: null });
  expect([cohort.year?.[0], cohort.grade[0], STATUSES[cohort.status?.[0] ?? -1]]).toEqual([
    2023,
    grade,
    "Progressing",
  ]);
  expect(cohort.scores.map(({ values }) => values[0])).toEqual(SCORES);
  expect(cohort.scores.map(({ levels }) => levels?.[0])).toEqual(LEVELS);
  expect(cohort.scores.flatMap(({ errors }) => errors?.[0] ?? [])).toEqual(
    layout.endsWith("ohio") ? [] : ERRORS,
  );
  expect(account.entries).toEqual([]);
});

const wida = (spring: number): Cells => ({
  ...widaRow("0012", spring, 0, 301, " 4.2"),
  "State Name Abbreviation": "IL",
  "District Student ID": "999",
  "Student Last Name": "Student1",
  "Student First Name": "Test",
  "School Name": "School 1",
  "Scale Score - Literacy": 288,
  "CSEM - Overall": 11,
  "Date First Enrolled US School": `08/25/${spring - 1}`,
});
const ELPAC_ROW: Cells = {
  SSID: "0012",
  StudentLastName: "Student1",
  StudentFirstName: "Test",
  CALPADSSchoolName: "School 1",
  CALPADSGrade: "05",
  GradeAssessed: "04",
  FinalTestCompletedDate: "2024-03-01",
  OverallScaleScore: 1520,
  OralLanguageScaleScore: 1530,
  OverallScaleScoreCSEM: 14,
  OverallPL: 3,
};
const ONE_SCORE: [string, Cells, object][] = [
  [
    "wida_access_2021_to_2025",
    wida(2024),
    {
      scale: "up to 2024-25",
      year: 2024,
      grade: 0,
      score: 301,
      level: 4.2,
      error: 11,
      entry: 2024,
      state: "IL",
    },
  ],
  [
    "wida_access_2026",
    wida(2026),
    { scale: "from 2025-26", year: 2026, grade: 0, score: 301, level: 4.2, error: 11 },
  ],
  [
    "wida_access_district",
    {
      "Student ID (State)": "0012",
      "SAP ID (Local)": "999",
      "Legal Last Name": "Student1",
      "Legal First Name": "Test",
      School_Code: "School 1",
      Grade: 5,
      ...eachDomain((domain) => ({ [`${domain} Scale Score`]: 400 })),
      "Composite (Overall) Scale Score": 371,
      "Composite (Overall) Proficiency Level": "4.4",
    },
    { name: "WIDA ACCESS", year: 2022, grade: 5, score: 371, level: 4.4 },
  ],
  [
    "elpac_student_data_file",
    ELPAC_ROW,
    { name: "ELPAC", year: 2024, grade: 4, score: 1520, level: 3, error: 14 },
  ],
  [
    "elpac_report",
    {
      StudentIdentifier: "0012",
      LastOrSurname: "Student1",
      FirstName: "Test",
      SchoolName: "School 1",
      SchoolYear: "2023-24",
      AssessmentName: "Kindergarten Summative ELPAC",
      GradeLevelWhenAssessed: "KG",
      ScaleScore: 1480,
      ScaleScoreAchievementLevel: 4,
    },
    { name: "ELPAC", year: 2024, grade: 0, score: 1480, level: 4, exited: undefined },
  ],
  [
    "azella_report",
    {
      SSID: "0012",
      LastName: "Student1",
      FirstName: "Test",
      SchoolName: "School 1",
      AzellaTest: "Spring Reassessment",
      TestedGrade: "00",
      AssessmentDate: "2/13/2024 12:00:00 AM",
      Reading: 260,
      Total_Proficiency: 1012,
      OverallPL: "Proficient",
    },
    { name: "AZELLA", year: 2024, grade: 0, score: 1012, level: 5, exited: 1 },
  ],
];

test.each(ONE_SCORE)("%s", (layout, row, expected) => {
  const { cohort, account } = readCohort([exportOf(layout, [row], "export 2021-22.csv")]);
  const [{ values, levels, errors }, ...others] = cohort.scores;
  expect(cohort).toMatchObject(STUDENT);
  expect({
    ...cohort.test,
    state: cohort.state,
    year: cohort.year?.[0],
    grade: cohort.grade[0],
    score: values[0],
    level: levels?.[0],
    error: errors?.[0],
    entry: cohort.entryYear?.[0],
    exited: cohort.exited?.[0],
  }).toMatchObject(expected);
  expect([others, account.entries]).toEqual([[], []]);
});

test("wida_alternate_access is recognised and set aside", () => {
  const alternate = exportOf("wida_alternate_access", [widaRow("2", 2024, 3, 931, "P1")], "b.csv");
  const { cohort, account } = readCohort([
    exportOf("wida_access_2021_to_2025", [widaRow("1", 2024, 3, 340)], "a.csv"),
    alternate,
  ]);
  expect(cohort.studentIds).toEqual(["1"]);
  expect(account.files[1]).toMatchObject({ layout: "WIDA Alternate ACCESS file", rowsRead: 1, rowsUsed: 0 });
  expect(() => readCohort([alternate])).toThrow(/An alternate test.*\(1 row\)/);
});

test("every header row on file has a test above, and a layout", () => {
  const names = readdirSync(new URL("headers", import.meta.url)).map((name) => name.replace(".csv", ""));
  const tested = [...ELPA21, ...ONE_SCORE].map(([layout]) => layout);
  expect(names.toSorted()).toEqual([...tested, "wida_alternate_access"].sort());
  expect(names.filter((name) => !recogniseLayout(headersOf(name)))).toEqual([]);
});

describe("rows that are not annual tests", () => {
  test("a state file's screeners, voids, pre-kindergarten and rows with no id are counted", () => {
    const changes: Cells[] = [
      { SSID: "1" },
      { SSID: "2", AssessmentSubtestIdentifier: "LA-ELSCR-G2", Listening_SS: 0, Listening_Level: 0 },
      { SSID: "3", AssessmentSubtestTitle: "OELPS_Grade2" },
      { SSID: "4", Void: "Y" },
      { SSID: "5", GradeLevelWhenAssessed: "00" },
      { SSID: "" },
    ];
    const result = readCohort([
      exportOf(
        "elpa21_state_file",
        changes.map((change) => ({ ...STATE_ROW, ...change })),
      ),
    ]);
    expect(entriesOf(result)).toEqual([
      "3 screener",
      "4 screener",
      "5 voided",
      "6 preKindergarten",
      "7 unidentified",
    ]);
    expect(result.account).toMatchObject({ rowsRead: 6, rowsUsed: 1, studentsRead: 5, studentsUsed: 1 });
  });

  test.each([
    ["Grade 1 OELPS Performance", "screener"],
    ["Grade 1 Alt ELPA Summative Performance", "alternate"],
  ])("a portal export headed %s", (title, rule) => {
    const [headers, ...rows] = gridOf("elpa21_portal_louisiana", [portalRow("2")]);
    const other = csvOf(
      [headers.map((header) => (header.includes("ELPT") ? title : header)), ...rows],
      "other.csv",
    );
    expect(entriesOf(readCohort([portalExport([portalRow("1")]), other]))).toEqual([`2 ${rule}`]);
  });

  test("scores that only an alternate test gives, under the ordinary headers", () => {
    const rows = [widaRow("1", 2024, 3, 340), widaRow("2", 2024, 3, 931, "A3")];
    expect(entriesOf(readCohort([exportOf("wida_access_2021_to_2025", rows)]))).toEqual(["3 foreignScore"]);
  });
});

describe("ELPA21's codes", () => {
  test("a level may say why there is no score, and a lone E in a status is Emerging", () => {
    const row = portalRow("1", {
      "Grade 1 ELPT Summative Performance": "E",
      "Listening Scale Score": "",
      "Listening Performance": "E",
      "Speaking Performance": "Did Not Attempt",
      "Reading Scale Score": "Insufficient to score",
      "Writing Performance": "Level four",
    });
    const result = readCohort([portalExport([row])]);
    const { exempt, notAttempted, blank, scored } = ScoreState;
    expect(result.cohort.scores.map(({ states }) => states[0])).toEqual([
      exempt,
      notAttempted,
      blank,
      scored,
    ]);
    expect(STATUSES[result.cohort.status?.[0] ?? -1]).toBe("Emerging");
    expect(entriesOf(result)).toEqual(["2 cancelledScore", "2 unreadDetail"]);
  });

  test("the grade in the header beats an enrolled grade, unless several exports were pasted together", () => {
    const read = (grades: string[]) =>
      readCohort([portalExport(grades.map((grade, id) => portalRow(`${id}`, { "Enrolled Grade": grade })))]);
    const exportedNextYear = read(["02", "02"]);
    expect([...exportedNextYear.cohort.grade]).toEqual([1, 1]);
    expect(entriesOf(exportedNextYear)).toEqual(["2 testedGrade", "3 testedGrade"]);
    expect([...read(["01", "02", "03"]).cohort.grade]).toEqual([1, 2, 3]);
  });

  test("Washington's subtests follow each row's own labels", () => {
    const rows = [washingtonRow("1", [1, 2, 3, 4]), washingtonRow("2", [4, 1, 2, 3])];
    const { cohort } = readCohort([exportOf("elpa21_washington_2021", rows)]);
    expect(cohort.scores.map(({ values }) => [...values])).toEqual(SCORES.map((score) => [score, score]));
    const unlabelled = exportOf("elpa21_washington_2021", [{ ...rows[0], Label_Subtest2: "Oral" }]);
    expect(problemsOf(() => readCohort([unlabelled]))).toMatchObject([{ row: 2, column: "Label_Subtest2" }]);
  });
});

test("ELPAC's prior years are read, and give way to those years' own files", () => {
  const prior = {
    GradeAssessedMinus1: "03",
    OverallScaleScoreMinus1: 1490,
    OverallPLMinus1: 3,
    GradeAssessedMinus3: "01",
    OverallScaleScoreMinus3: 1420,
  };
  const latest = exportOf("elpac_student_data_file", [{ ...ELPAC_ROW, ...prior }], "latest.csv");
  const alone = readCohort([latest]).cohort;
  expect(alone.test.name).toBe("ELPAC");
  expect([[...(alone.year ?? [])], [...alone.grade], scoresOf(alone)]).toEqual([
    [2021, 2023, 2024],
    [1, 3, 4],
    [1420, 1490, 1520],
  ]);

  const own = {
    ...ELPAC_ROW,
    GradeAssessed: "03",
    OverallScaleScore: 1489,
    FinalTestCompletedDate: "2023-03-01",
  };
  const { cohort, account } = readCohort([latest, exportOf("elpac_student_data_file", [own])]);
  expect(scoresOf(cohort)).toEqual([1420, 1489, 1520]);
  expect(account.entries).toMatchObject([{ file: "latest.csv", row: 2, year: 2023, rule: "restated" }]);
  expect(account).toMatchObject({ rowsRead: 4, rowsUsed: 3 });
});

describe("different tests are never pooled", () => {
  const springs = (...years: number[]) =>
    exportOf(
      "wida_access_2021_to_2025",
      years.map((year) => widaRow("1", year, year - 2022, 300)),
    );

  test("every year of a test is kept, on the way to the newest scale or the one that was asked for", () => {
    const { cohort } = readCohort([springs(2024, 2025, 2026)]);
    expect([[...(cohort.year ?? [])], cohort.test.scale]).toEqual([[2024, 2025, 2026], "from 2025-26"]);
    expect(readCohort([springs(2024, 2025, 2026)], { scale: 2025 }).cohort.test.scale).toBe("up to 2024-25");
  });

  test("the newest spring decides which test is used, and who is current", () => {
    const earlier = file(["student,year,grade,test,score", "1,2023,1,ELPAC,1400", "1,2024,2,ELPAC,1450"]);
    expect(readCohort([earlier, springs(2025)]).cohort.test.name).toBe("WIDA ACCESS");
    expect(readCohort([earlier, springs(2025)], { test: "elpac" }).cohort.coverage.years.at(-1)).toBe(2025);
  });

  test("of two tests one is used, and the user can choose the other", () => {
    const files = [portalExport([portalRow("1")], "a.csv"), springs(2024, 2025)];
    expect(readCohort(files).account.tests).toMatchObject([
      { test: "elpa21", rows: 1, used: false },
      { test: "wida", rows: 2, used: true },
    ]);
    expect(entriesOf(readCohort(files, { test: "elpa21" }))).toEqual(["2 otherTest", "3 otherTest"]);
    expect(() => readCohort(files, { test: "elpac" })).toThrow(/No scores are from ELPAC/);
  });

  test("a plain file joins a vendor's only once its test is named", () => {
    const files = [file(["student,year,grade,score", "1,2023,1,280"]), springs(2024, 2025)];
    expect(scoresOf(readCohort(files).cohort)).toEqual([300, 300]);
    expect(scoresOf(readCohort(files, { test: "wida" }).cohort)).toEqual([280, 300, 300]);
  });

  test("a plain file's test column tells screeners and tests apart", () => {
    const rows = [
      "1,2023,1,WIDA ACCESS,280",
      "1,2024,2,ACCESS,300",
      "2,2024,2,WIDA Screener,4",
      "3,2024,2,ELPAC,1500",
    ];
    expect(entriesOf(readCohort([file(["student,year,grade,test,score", ...rows])]))).toEqual([
      "4 screener",
      "5 otherTest",
    ]);
  });

  test("another column of an export does not pass for the test's own score", () => {
    const { cohort } = readCohort([exportOf("wida_access_2026", [wida(2026)])], {
      columns: { score: "Scale Score - Literacy" },
    });
    expect(cohort.test.name).toBe("WIDA ACCESS, Scale Score - Literacy");
    expect(cohort.scores).toMatchObject([{ values: new Float64Array([288]), levels: null, errors: null }]);
  });
});
