import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadEngine } from "../../../web/engine/engine.ts";
import { InvalidArgument, NumericalFailure } from "../../../web/engine/errors.ts";

const engine = await loadEngine();
const spells = { periods: [1, 2], events: [1, 0] };
const sizes = { students: 5, schools: 1, seed: 1, exit: "rule" };

test("a mistyped call does not compile", () => {
  expect(readFileSync("web/engine/generated/engine.d.ts", "utf8")).not.toMatch(/\bany\b[;,)>]/);
  const options = "--ignoreConfig --noEmit --strict --module preserve --allowImportingTsExtensions".split(
    " ",
  );
  const { status, stdout } = spawnSync(
    "node_modules/.bin/tsc",
    [...options, "tests/web/engine/mistyped-calls.ts"],
    { encoding: "utf8" },
  );
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

test.for([
  ["kaplanMeier", { periods: [1] }, "events is missing"],
  ["kaplanMeier", { ...spells, asIntervals: true }, "asIntervals is not a field of this input"],
  ["kaplanMeier", { ...spells, asInterval: 1 }, "asInterval must be true or false"],
  ["kaplanMeier", { ...spells, events: null }, "events must be an array"],
  ["kaplanMeier", { ...spells, events: [1] }, "each case needs an outcome"],
  ["kaplanMeier", null, "the input must be an object"],
  ["simulate", { ...sizes, students: "5" }, "students must be a number"],
  ["simulate", { ...sizes, exit: "rules" }, "exit is not one of its choices"],
  ["growthFromScores", { measures: [{ scores: { rows: 0, columns: 0, values: [] } }] }, "errors is missing"],
])("%s refuses %j", ([name, input, message]) => {
  expect(() => engine[name](input)).toThrow(new InvalidArgument(`${name}: ${message}`));
});

test("numbers that give no result are told from a caller's mistake", () => {
  expect(() => engine.discriminate({ chances: [Number.NaN], outcomes: [1] })).toThrow(NumericalFailure);
});
