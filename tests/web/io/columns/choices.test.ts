import { expect, test } from "vitest";
import { readMapping } from "../../../../web/io/columns/saved-mapping.ts";
import { inspectColumns, readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { file, linesOf, loadCase, read, scoresOf } from "../helpers.ts";

const own = file(["pupil,year,grade,points,score,school", "1,2024,3,500,7,A"], "own.csv");
const usual = file(["student,year,grade,score,points,school", "2,2024,3,510,8,B"], "usual.csv");

test("a choice belongs to its set of headers, and blocks nothing once that file is gone", () => {
  const [{ headerSet }] = inspectColumns([own]).files;
  const options = {
    columnsByHeaderSet: { [headerSet]: { student: "pupil", score: "points", school: null } },
  };
  const { cohort } = readCohort([own, usual], options);
  expect([scoresOf(cohort), cohort.schools]).toEqual([[500, 510], ["B"]]);
  expect(scoresOf(readCohort([usual], options).cohort)).toEqual([510]);
});

test("a saved mapping reads its own files, and lets those with other headers be", () => {
  const savedColumns = readMapping(
    file("role,header\nstudent,pupil\ngrade,grade\nscore,points\nlistening,\n"),
  );
  expect(scoresOf(readCohort([own], { savedColumns }).cohort)).toEqual([500]);
  const domains = ["student,grade,listening,speaking,reading,writing", "1,3,501,502,503,504"];
  expect(read(domains, { savedColumns }).cohort).toEqual(read(domains).cohort);
});

test("SS with a year is that year's score", () => {
  const [wide, clean] = ["wide-ss-headers.csv", "clean.csv"].map(
    (name) => readCohort([loadCase(name)]).cohort,
  );
  expect([scoresOf(wide), wide.grade, wide.year]).toEqual([scoresOf(clean), clean.grade, clean.year]);
});

test("an Alternate ACCESS file is left out whole, by its headers or else by its scores", () => {
  const alternate = loadCase("alternate-access-2026.csv");
  const renamed = file(
    linesOf(alternate).map((line) => line.replace("StateAlternate", "Other")),
    "b.csv",
  );
  expect(inspectColumns([alternate]).files[0].layout).toBe("WIDA Alternate ACCESS file");
  for (const each of [alternate, renamed]) expect(() => readCohort([each])).toThrow(/Every row was left out/);
});
