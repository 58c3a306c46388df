import { beforeAll, expect, test } from "vitest";
import { workspace } from "./run.ts";

const { run, write } = workspace();
let cohort: string[][];

beforeAll(() => {
  const { stdout } = run("simulate --students 300 --save-cuts cuts.csv");
  write("cohort.csv", stdout);
  const [header, ...rows] = stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  cohort = rows.map((row) =>
    ["student", "grade", "score", "exited"].map((name) => row[header.indexOf(name)]),
  );
  // Two students part-way through, one of whom is doing much better.
  const scores = cohort
    .filter(([, grade]) => grade === "3")
    .map(([, , score]) => Number(score))
    .sort((a, b) => a - b);
  const current = [
    ["high", 3, scores[200], 0],
    ["low", 3, scores[10], ""],
  ];
  write("current.csv", [["student", "grade", "score", "exited"], ...cohort, ...current].join("\n"));
});

test("fit prints the summary as JSON, and notes on standard error", () => {
  const { status, stdout, stderr } = run(
    "fit cohort.csv --method laplace --cuts cuts.csv --model m2 --link cloglog --growth time+swd --format json",
  );
  const summary = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(summary).toMatchObject({ converged: true, students: 300, rows: cohort.length, simulated: true });
  expect(summary.model).toMatchObject({
    model: "m2",
    link: "cloglog",
    method: "laplace",
    growth: expect.stringContaining("swd"),
  });
  expect(summary.logLikelihood).toBeLessThan(0);
  expect(summary.parameters[0]).toEqual({
    name: expect.any(String),
    estimate: expect.any(Number),
    sd: expect.any(Number),
    low: expect.any(Number),
    high: expect.any(Number),
  });
  expect(stderr).toContain("simulated");
});

test("tables and CSV come with the formulas used", () => {
  expect(run("fit cohort.csv --method laplace").stdout).toMatch(
    /^Model: m\d.*\nGrowth: .+\nHazard: .+\n.*\nConverged: yes/,
  );
  const { stdout, stderr } = run("fit cohort.csv --method laplace --format csv");
  expect(stdout).toMatch(/^name,estimate,sd,low,high,/);
  expect(stderr).toContain("Growth: ");
  expect(run("forecast current.csv --method laplace --years 1").stdout).toMatch(
    /Growth: .*\nlow +4 +\S+ \(\S+ to \S+\) +if still classified\n/s,
  );
});

test("forecast gives rising chances to each student who has not exited, the same on every run", () => {
  const { status, stdout } = run("forecast current.csv --method laplace --years 3 --format json");
  expect(status).toBe(0);
  const { students } = JSON.parse(stdout);
  expect(students).toHaveLength(302 - cohort.filter(([, , , exited]) => exited === "1").length);

  const [high, low] = students.slice(-2);
  expect(high).toMatchObject({ student: "high", grades: [4, 5, 6], ifStillClassified: false });
  expect(low).toMatchObject({ student: "low", ifStillClassified: true });
  expect(high.exitBy).toEqual(high.exitBy.toSorted((a: number, b: number) => a - b));
  for (const year of [0, 1, 2]) expect(high.exitBy[year]).toBeGreaterThan(low.exitBy[year]);
  expect(students[0]).toMatchObject({ exitBy: [], reason: expect.any(String) });

  expect(run("forecast current.csv --method laplace --years 3 --format json").stdout).toBe(stdout);
});

test("too little data gives a reason, no numbers and status 3", () => {
  const { status, stdout, stderr } = run("forecast -", "student,grade,score,exited\n1,3,500,0\n2,3,510,1\n");
  expect({ status, stdout }).toEqual({ status: 3, stdout: "" });
  expect(stderr.trimEnd().split("\n").at(-1)).toMatch(/students|year/);
});
