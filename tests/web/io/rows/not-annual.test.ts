import { describe, expect, test } from "vitest";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { entriesOf, file, linesOf, loadCase, read, reasonsOf, scoresOf } from "../helpers.ts";

describe("interim rows never win as retests", () => {
  test("in an ELPAC report", () => {
    const result = readCohort([loadCase("elpac-report-with-interim.csv")]);
    expect(reasonsOf(result)).toEqual({ interim: 2 });
    expect(scoresOf(result.cohort).slice(0, 2)).toEqual([1450, 1453]);
  });

  test.for([
    ["Grade 3 ELPAC IA-Speaking I", ""],
    ["ELPAC", "IAB"],
    ["ELPAC", "ICA"],
    ["ELPAC", "Interim"],
    ["ELPAC Benchmark 2", "Local"],
  ])("in a file of one's own: %s, %s", ([name, type]) => {
    const header = "student,year,grade,score,Assessment Name,Assessment Type";
    const { cohort } = read([header, "a,2025,3,1450,ELPAC,SUM", `a,2025,3,1560,${name},${type}`]);
    expect(scoresOf(cohort)).toEqual([1450]);
  });

  test("and Iowa's initials are no interim", () => {
    expect(scoresOf(read(["student,year,grade,score,test", "a,2025,3,300,IA annual test"]).cohort)).toEqual([
      300,
    ]);
  });
});

test("California's district export gives names, levels and parts, without its other subjects", () => {
  const lines = linesOf(loadCase("cers-summative.csv"));
  const reading = lines[1]
    .replace("Summative ELPAC Grade 3,ELPAC", "Grade 3 ELA Summative,ELA")
    .replace("1450", "2450");
  const invalid = lines[2].replace("Valid", "Invalid").replace("1453", "1600");
  const result = read([...lines, reading, invalid]);
  const { cohort, account } = result;
  expect([account.files[0].layout, cohort.test.name]).toEqual([expect.stringContaining("CERS"), "ELPAC"]);
  expect(reasonsOf(result)).toEqual({ otherTest: 1, voided: 1 });
  const [{ values, levels, errors }] = cohort.scores;
  expect([
    cohort.studentNames?.[0],
    values[0],
    levels?.[0],
    errors?.[0],
    cohort.parts.oral?.values[0],
  ]).toEqual(["Fam00, Kid00", 1450, 2, 20, 1450]);
});

describe("a row whose Reported Record is 0", () => {
  const lines = linesOf(loadCase("wida-reported-record.csv"));

  test.for([lines[0], "State,School,Reported Record,student,Grade,Language,Level,Score,Date"])(
    "gives way to the row with 1, and is listed: %s",
    (header) => {
      const result = read([header, ...lines.slice(1)]);
      expect([scoresOf(result.cohort), entriesOf(result)]).toEqual([[330, 318], ["3 notReported"]]);
    },
  );

  test("stays where it is the student's only one that year", () => {
    const { cohort } = readCohort([file([lines[0], lines[1].replace("2025", "2024"), lines[2]])]);
    expect(scoresOf(cohort)).toEqual([330, 380]);
  });
});
