import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workspace } from "./run.ts";

const { folder, run, write } = workspace();
const HEADER = "student,year,grade,listening,speaking,reading,writing\n";
const TESTS = `${HEADER}007,2024,3,536,572,610,603\n008,2024,3,536,E,609,636\n009,2024,3,400,N,400,400\n`;
write("tests.csv", TESTS);

test("JSON has levels, status and the points needed", () => {
  const { status, stdout } = run("classify - --test elpa21 --format json", TESTS);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).results).toMatchObject([
    {
      student: "007",
      grade: 3,
      year: 2024,
      levels: { listening: 4, speaking: 4, reading: 4, writing: 4 },
      status: "Proficient",
    },
    {
      levels: { listening: 4, speaking: null, reading: 3, writing: 5 },
      status: "Progressing",
      pointsNeeded: { reading: 1, writing: 0 },
      states: { speaking: "exempt" },
    },
    { status: "Not determined", reason: expect.any(String) },
  ]);
});

test("a cuts file beside --test replaces only the rows that it has", () => {
  write("reading.csv", "grade,domain,level2,level3,level4,level5\n3,reading,400,500,600,700\n");
  const { stdout } = run("classify tests.csv --test elpa21 --cuts reading.csv --format csv");
  expect(stdout).toContain("\n008,3,2024,Proficient,");
});

test("a folder is read at any depth, and whatever is skipped or left out is named", () => {
  write("exports/a.csv", TESTS);
  write("exports/older/b.CSV", `${HEADER}007,2024,3,536,572,610,603\n007,2023,2,500,500,500,500\n`);
  write("exports/cuts.csv", "grade,cut\n3,500\n");
  write("exports/notes.pdf", "%PDF");
  const { stdout, stderr } = run("classify exports --format json --account account.csv");
  expect(JSON.parse(stdout).results).toHaveLength(4);
  expect(stderr).toMatch(/notes\.pdf.*\n.*cuts\.csv.*\nRead 5 rows of 3 students from 2 files; used 4 rows/);
  expect(readFileSync(join(folder, "account.csv"), "utf8")).toContain("b.CSV,2,007,left out");
});

test("an id cannot send control characters to the terminal", () => {
  const row = "a\x1b[2Jb,2024,3,536,572,610,603\n";
  const { stdout, stderr } = run("classify -", HEADER + row + row);
  expect(stdout).toMatch(/\na\uFFFD\[2Jb +2024 +3 +4 +4 +4 +4 +Proficient\n/);
  expect(stdout + stderr).not.toContain("\x1b");
});
