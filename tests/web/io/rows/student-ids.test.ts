import { expect, test } from "vitest";
import { matchIds } from "../../../../web/io/cells/ids.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { file, linesOf, loadCase, read } from "../helpers.ts";

const LINES = linesOf(loadCase("clean.csv"));
const clean = read(LINES).cohort;

test("one year's ids with .0 are the same children", () => {
  const years = [2021, 2022, 2023, 2024, 2025];
  const { cohort, account } = readCohort(
    years.map((year) => loadCase(`ids-with-point-zero/scores-${year}.csv`)),
  );
  expect(cohort).toEqual({ ...clean, studentIds: clean.studentIds.map((id) => id.slice(2)) });
  expect(account.notes).toEqual([expect.stringContaining('"4100.0"')]);
});

test("one year without its leading zeros splits nobody, in a file of its own or not", () => {
  const others = LINES.filter((line) => !line.includes(",2024,"));
  const stripped = LINES.filter((line) => line.includes(",2024,")).map((line) => line.slice(2));
  for (const files of [
    [file(others), file([LINES[0], ...stripped], "b.csv")],
    [file([...others, ...stripped])],
  ]) {
    const { cohort, account } = readCohort(files);
    expect(cohort.studentIds.map(Number).sort()).toEqual(clean.studentIds.map(Number));
    expect([cohort.studentIds[0], cohort.firstRow[1], account.studentsRead]).toEqual(["004100", 3, 60]);
    expect(account.notes).toEqual([expect.stringContaining("lost leading zeros")]);
  }
});

test("ids match as numbers only where that is unambiguous", () => {
  const known = ["007", "08", "008", "9", "010", "0A"];
  expect([...matchIds(["7.0", "8", "0009", "10", "010", "A"], known)]).toEqual([0, -1, 3, -1, 4, -1]);
});

test("a roster without the leading zeros is matched to the results", () => {
  const results = file(LINES.map((line) => line.replace(/,\w+$/, "")));
  const roster = linesOf(loadCase("roster-1900.csv"));
  const [full, short] = [roster, roster.map((line) => line.replace(/^00/, ""))].map((lines) =>
    readCohort([results, file(lines, "roster.csv")]),
  );
  expect(short.cohort).toEqual(full.cohort);
  expect(short.account.notes).toContainEqual(expect.stringContaining('"4100" to "004100"'));
});
