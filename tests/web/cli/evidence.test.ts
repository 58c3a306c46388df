import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { workspace } from "./run.ts";

const { run, write, folder } = workspace();
const number = expect.any(Number);

beforeAll(() => write("cohort.csv", run("simulate --students 150 --schools 6 --save-cuts cuts.csv").stdout));

test("MCMC gives the same result on any number of threads, and saves its draws", { tags: ["long"] }, () => {
  write("few.csv", run("simulate --students 60 --schools 6").stdout);
  const line = "fit few.csv --model m1 --method mcmc --format json --save-draws draws.csv --threads";
  const { status, stdout, stderr } = run(`${line} 3`);
  expect([status, stderr]).toEqual([0, expect.stringContaining("Method: MCMC")]);
  expect(run(`${line} 1`).stdout).toBe(stdout);
  const { parameters, inference } = JSON.parse(stdout);
  const [header, ...draws] = readFileSync(join(folder, "draws.csv"), "utf8")
    .trimEnd()
    .split("\n")
    .map((row) => row.split(","));
  expect(header).toEqual([".chain", ".iteration", ".draw", ...parameters.map(({ name }) => name)]);
  expect(draws.at(-1).slice(0, 3).map(Number)).toEqual([
    4,
    inference.sampling.draws / 4,
    inference.sampling.draws,
  ]);
  expect(draws.reduce((sum, row) => sum + Number(row.at(-1)), 0) / draws.length).toBeCloseTo(
    parameters.at(-1).estimate,
    8,
  );
});

test("evaluate gives each horizon beside the baseline, by the groups that it finds", () => {
  const { status, stdout, stderr } = run("evaluate cohort.csv --cuts cuts.csv --format json");
  expect([status, stderr]).toEqual([0, expect.stringContaining("no year column")]);
  const { heldOut, horizons } = JSON.parse(stdout);
  const skill = { auc: number, brier: number };
  expect([heldOut, horizons[0]]).toMatchObject(["students", { years: 1, model: skill, baseline: skill }]);
  expect(horizons[0].byGroup.map(({ column }) => column)).toEqual(["swd", "male"]);
  expect(run("evaluate cohort.csv --by school --format csv --table calibration").stdout).toContain(
    "students,1,school,School 1,",
  );
});

test("compare gives m1 to m5, and finds a bend in growth", { tags: ["long"] }, () => {
  const [header, ...rows] = readFileSync(join(folder, "cohort.csv"), "utf8")
    .trimEnd()
    .split("\n")
    .map((row) => row.split(","));
  const [grade, score] = ["grade", "score"].map((name) => header.indexOf(name));
  const bent = rows.map((row) =>
    row.with(score, String(Number(row[score]) - 0.5 * (Number(row[grade]) - 3) ** 2)),
  );
  write("bent.csv", [header, ...bent].join("\n"));
  const { models, growth } = JSON.parse(
    run("compare bent.csv --method laplace --growth time --model growth --format json").stdout,
  );
  const inSample = { tpr: number, tnr: number, accuracy: number, auc: number };
  expect(models).toMatchObject(
    ["m1", "m2", "m3", "m4", "m5"].map((model) => ({ model, looic: number, looicSe: number, inSample })),
  );
  expect(growth.preferred).toBe("quadratic");
});

test("groups and diagnose print their tables, and an association is called one", () => {
  const { stdout, stderr } = run("groups cohort.csv --cuts cuts.csv --by male --method laplace");
  expect(stdout).toMatch(/median \(90% interval\)\n0 .*Association with exit within 3 years.*\n1 against 0/s);
  expect(stderr).toContain("not causes");
  expect(run("diagnose cohort.csv --method laplace --format csv --table exits").stdout).toMatch(
    /^by,value,tests,observed,.*\ngrade,4,/,
  );
});

test.for([
  ["fit cohort.csv --method mcmc --priors none", 2, /without priors/],
  ["fit cohort.csv --save-draws cohort.csv", 2, /would overwrite/],
  ["evaluate cohort.csv --by lunch", 2, /lunch/],
  ["compare cohort.csv --column exited=", 2, /no exit column/],
  ["evaluate -", 3, /students|year/],
  ["review cohort.csv", 3, /no years/],
  ["compare -", 3, /students|year/],
] as const)("%s ends with status %d and a reason", ([line, expected, reason]) => {
  const { status, stdout, stderr } = run(line, "student,grade,score,exited\n1,3,500,0\n2,3,510,1\n");
  expect([status, stdout, stderr]).toEqual([expected, "", expect.stringMatching(reason)]);
});
