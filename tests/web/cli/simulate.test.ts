import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { COMMAND, workspace } from "./run.ts";

const { run } = workspace();

test("the seed decides the cohort", () => {
  const first = run("simulate").stdout;
  expect(run("simulate --seed 1").stdout).toBe(first);
  expect(run("simulate --seed 2").stdout).not.toBe(first);
});

test("a district can be piped into classify, and a large result arrives whole", () => {
  const cohort = run("simulate --design district --students 3000 --save-cuts cuts.csv").stdout;
  const { results, simulated } = JSON.parse(run("classify - --cuts cuts.csv --format json", cohort).stdout);
  expect(results).toHaveLength(cohort.trimEnd().split("\n").length - 1);
  expect(simulated).toBe(true);
});

test("JSON has an object per row", () => {
  const { rows } = JSON.parse(run("simulate --students 20 --schools 2 --exit hazard --format json").stdout);
  expect(new Set(rows.map((row: { student: string }) => row.student)).size).toBe(20);
});

test("a reader that stops early is not an error", async () => {
  const child = spawn(process.execPath, [COMMAND, "simulate", "--students", "10000"]);
  child.stdout.once("data", () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});
