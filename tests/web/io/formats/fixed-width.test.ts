import { describe, expect, test } from "vitest";
import { ScoreState } from "../../../../web/cohort/cohort.ts";
import { inspectColumns, readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, problemsOf, read, reasonsOf, scoresOf } from "../helpers.ts";

/** Texts by their first position, counting from 1, as in the state's layout. */
function line(fields) {
  const characters = Array(1200).fill(" ");
  const all = {
    1: "032604",
    9: "999999101",
    33: "ALDER EL",
    48: "LOPEZ, JR",
    63: "ANA",
    74: "123456789",
    185: "Q7X9Z2",
    191: "1000000001",
    1200: ".",
    ...fields,
  };
  for (const [at, text] of Object.entries(all)) characters.splice(at - 1, text.length, ...text);
  return characters.join("");
}

// Listening, speaking, reading, writing: all different, so that no two can be swapped unseen.
const RESULTS = {
  261: "S 4",
  271: "S 3",
  281: "S 2",
  291: "S 1",
  309: "1611",
  507: "1522",
  709: "1433",
  437: "0944",
  905: "2.52",
};
const HISTORY = {
  1001: "019999991021" + "01S1    01S2    01S1    01S1    1",
  1091: "039999991013" + "03S3150103S2140203S2140303S113042",
};
const levelsOf = ({ scores }, row) => scores.map(({ levels }) => levels[row]);
const readLines = (lines, options = {}) =>
  readCohort([file(`${lines.join("\r\n")}\r\n`, "download.txt")], options);

describe("Texas's file", () => {
  test("gives each field, and its earlier years with their schools", () => {
    const other = line({ ...RESULTS, 9: "999999102", 33: "BIRCH EL", 191: "1000000002" });
    const { cohort, account } = readLines([line({ ...RESULTS, ...HISTORY }), other]);
    expect([cohort.test.name, cohort.state, cohort.studentIds[0], cohort.studentNames[0]]).toEqual([
      "TELPAS",
      "TX",
      "1000000001",
      "LOPEZ, JR, ANA",
    ]);
    expect([[...cohort.year], [...cohort.grade], [...cohort.status]]).toEqual([
      [2023, 2025, 2026, 2026],
      [1, 3, 4, 4],
      [1, 2, 2, 2],
    ]);
    expect([0, 1, 2].map((row) => levelsOf(cohort, row))).toEqual([
      [1, 2, 1, 1],
      [3, 2, 2, 1],
      [4, 3, 2, 1],
    ]);
    expect([0, 1, 2, 3].map((domain) => scoresOf(cohort, domain).slice(0, 3))).toEqual([
      [Number.NaN, 1501, 1611],
      [Number.NaN, 1402, 1522],
      [Number.NaN, 1403, 1433],
      [Number.NaN, 1304, 944],
    ]);
    expect([...cohort.school].map((school) => cohort.schools[school])).toEqual([
      "BIRCH EL",
      "ALDER EL",
      "ALDER EL",
      "BIRCH EL",
    ]);
    expect([cohort.survivorsBefore, account.reasons.filter(({ rule }) => rule === "noScore")]).toEqual([
      2025,
      [],
    ]);
  });

  test("has no history before 2025, where other fields stand in its place", () => {
    expect([...readLines([line({ ...RESULTS, ...HISTORY, 1: "032304" })]).cohort.year]).toEqual([2023]);
  });

  test("never gives up its portal code or its PEIMS id, even of a damaged line", () => {
    const lines = [line(RESULTS), line({ ...RESULTS, 191: "          ", 145: "000000077" })];
    const damaged = [...lines, ` ${lines[0]}`, lines[0].slice(0, 600)];
    const problems = problemsOf(() => readLines(damaged));
    expect(problems.map(({ row }) => row)).toEqual([3, 4]);
    const result = readLines(damaged, { skipBadRows: true, filterColumns: ["Family Portal Access Code"] });
    expect(result.cohort.studentIds).toEqual(["000000077", "1000000001"]);
    expect(JSON.stringify([problems, result, inspectColumns([file(lines)])])).not.toMatch(/Q7X9Z2|123456789/);
  });

  test("says by its score codes why a domain has no result", () => {
    const { cohort } = readLines([
      line({ ...RESULTS, 261: "X 0", 271: "A 0", 281: "E 0", 309: "0000", 507: "0000", 908: "0" }),
    ]);
    const { exempt, notAttempted, blank, scored } = ScoreState;
    expect([cohort.scores.map(({ states }) => states[0]), cohort.status[0]]).toEqual([
      [exempt, notAttempted, blank, scored],
      0,
    ]);
  });

  test("sets the alternate test apart, with its rating", () => {
    const alternate = {
      191: "1000000009",
      261: "S 3",
      273: "4",
      283: "3",
      293: "2",
      759: "0700",
      908: "3",
      ...HISTORY,
    };
    const result = readLines([line(RESULTS), line(alternate)]);
    expect([result.cohort.studentIds, entriesOf(result)]).toEqual([["1000000001"], ["2 alternate"]]);
  });
});

describe("a CSV file of the same fields", () => {
  const domains = ["Listening", "Speaking", "Reading", "Writing"];
  const each = (...endings) => endings.flatMap((ending) => domains.map((domain) => domain + ending)).join();
  const scores = "1611,1522,1433,944";
  const words = "Advanced High,Advanced,intermediate,Beginning";
  const expected = readLines([line(RESULTS)]).cohort;

  test.for([
    [
      `administration_date,grade_level_code,tx_unique_student_id,${each("_scale_score", "_proficiency_rating")},composite_rating,family_portal_unique_access_code`,
      `326,04,1000000001,${scores},4,3,2,1,2,Q7X9Z2`,
    ],
    [
      `Student ID,Year,Grade,${each(" Scale Score", " Rating")},Composite Score,Composite Rating`,
      `1000000001,2025-26,4,${scores},${words},2.5,Intermediate`,
    ],
    [
      `student,year,grade,test,${each("", "_level")},score,level`,
      `1000000001,2026,4,TELPAS,${scores},${words},2.5,2 - Intermediate`,
    ],
  ])("gives the same: %s", (lines) => {
    const result = read(lines);
    const { scores: given, status, year, studentIds, test: named } = result.cohort;
    expect(expected).toMatchObject({ scores: given, status, year, studentIds, test: named });
    expect([reasonsOf(result), JSON.stringify(result.cohort).includes("Q7X9Z2")]).toEqual([{}, false]);
  });

  test("may have ratings alone", () => {
    const { cohort } = read([
      `Student ID,Year,Grade,${each(" Rating")},Composite Rating`,
      `a,2026,K,${words},Intermediate`,
    ]);
    expect([cohort.test.name, levelsOf(cohort, 0), cohort.status[0]]).toEqual(["TELPAS", [4, 3, 2, 1], 2]);
  });
});
