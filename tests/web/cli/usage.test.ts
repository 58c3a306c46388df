import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMAND, workspace } from "./run.ts";

const { folder, run, write } = workspace();
write("bad.csv", "student,grade,score\n1,3,5OO\n2,x,500\n");
write("good.csv", "student,grade,score\n1,3,500\n");
write("cuts.csv", "grade,cut\n3,500\n");

test("help lists the commands on standard output", () => {
  const { status, stdout } = run("--help");
  expect(status).toBe(0);
  for (const command of ["forecast", "fit", "classify", "simulate", "open"])
    expect(stdout).toContain(`  ${command} `);
});

test.each([
  ["", /Usage/],
  ["fit", /missing required argument/],
  ["fit good.csv --format xml", /table, csv, json/],
  ["fit good.csv --column pupil=id", /ROLE=HEADER/],
  ["fit good.csv --growth time+swd", /no column "swd"/],
  ["forecast good.csv --years 6", /from 1 to 5/],
  ["simulate --students 1e9", /whole number/],
  ["fit absent.csv", /^absent.csv: There is no such file/],
  ["fit good.csv cuts.csv", /name it with --cuts/],
  ["fit good.csv --account good.csv", /would overwrite/],
  [
    "fit bad.csv",
    /^bad.csv, row 2, column "score": "5OO" is not a number. Write.*\nbad.csv, row 3, column "grade"/,
  ],
])("exitcast %s exits with 2 and says why", (line, message) => {
  const { status, stdout, stderr } = run(line);
  expect(stderr).toMatch(message);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
});

test("before a build, the launcher says what to run", () => {
  write("package.json", '{"type": "module"}');
  write("web/cli/exitcast.js", readFileSync(COMMAND, "utf8"));
  const { status, stderr } = spawnSync(process.execPath, [join(folder, "web/cli/exitcast.js")], {
    encoding: "utf8",
  });
  expect(status).toBe(1);
  expect(stderr).toContain('Run "npm ci"');
});

test("a long list of problems is cut short, unless all are asked for", () => {
  write(
    "many.csv",
    `student,grade,score\n${Array.from({ length: 30 }, (_, id) => `${id},3,5OO\n`).join("")}`,
  );
  expect(run("fit many.csv").stderr).toMatch(/And 25 more problems.*--all-problems/);
  expect(run("fit many.csv --all-problems").stderr.match(/row \d+, column "score"/g)).toHaveLength(30);
});
