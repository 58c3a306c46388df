import fc from "fast-check";
import { expect, test } from "vitest";
import { covariatesOf, formulaOf, parseTerms } from "../../../../web/analysis/design/terms.ts";
import { InputError } from "../../../../web/base/problem.ts";
import { TooLittleData } from "../../../../web/base/too-little-data.ts";
import { chancesOf, estimatesOf, fitRows, forecastRows, simulatedRows } from "../helpers.ts";

test.each([
  ["Time+swd : time", "time + swd:time"],
  ["time + I(time^2)", "time + time^2"],
  ["swd * time + time:swd", "swd + time + swd:time"],
  ["1", "1"],
  ["free lunch + long-term", "free lunch + long-term"],
])("%s reads as %s", (typed, read) => {
  expect(formulaOf(parseTerms(typed))).toBe(read);
});

test.each([
  "",
  "time +",
  "time - 1",
  "0 + time",
  "time^3",
  "y ~ time",
  "(1 | school)",
  "score",
  "exited",
  "year",
  "grade^2",
])('refuses "%s"', (typed) => {
  expect(() => parseTerms(typed)).toThrow(InputError);
});

test("any text is either refused or survives being written out", () => {
  const pieces = fc.constantFrom(
    "time",
    "a",
    "b c",
    "+",
    ":",
    "*",
    "^2",
    "^",
    "(",
    ")",
    "I(",
    " ",
    "1",
    "-",
    "\n",
  );
  fc.assert(
    fc.property(fc.array(pieces), (parts) => {
      let terms: ReturnType<typeof parseTerms>;
      try {
        terms = parseTerms(parts.join(""));
      } catch (error) {
        return error instanceof InputError;
      }
      return formulaOf(parseTerms(formulaOf(terms))) === formulaOf(terms);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("any terms, on awkward columns, give chances or a message", () => {
  const rows = simulatedRows({ exit: "hazard", students: 80, schools: 3 }).map((row, at) => ({
    ...row,
    zero: 0,
    huge: 1e9 + at * 1e6,
    tiny: at * 1e-12,
    kind: "abc"[at % 3],
    rare: Number(at === 0),
  }));
  const factor = fc.constantFrom(
    ...[
      "time",
      "time^2",
      "curve",
      "grade",
      "male",
      "zero",
      "huge",
      "huge^2",
      "tiny",
      "kind",
      "kind^2",
      "rare",
    ],
  );
  const formula = fc
    .tuple(factor, fc.array(fc.tuple(fc.constantFrom("+", "+", ":", "*"), factor), { maxLength: 3 }))
    .map((parts) => parts.flat(2).join(""));
  let forecast = 0;
  const property = fc.property(formula, formula, (growth, hazard) => {
    try {
      const chances = chancesOf(forecastRows(rows, null, { model: "m3", growth, hazard }));
      expect(chances.filter((chance) => !(chance >= 0 && chance <= 1))).toEqual([]);
      forecast += chances.length;
    } catch (error) {
      if (!(error instanceof InputError || error instanceof TooLittleData)) throw error;
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 20) });
  expect(forecast).toBeGreaterThan(0);
});

test("only columns of the file are asked for", () => {
  expect(covariatesOf({ growth: "time + male:grade", hazard: "grade + swd + male" })).toEqual([
    "male",
    "swd",
  ]);
});

test("categories, squares and periods become named coefficients", () => {
  const rows = simulatedRows({ exit: "hazard" }).map((row) => ({ ...row, sex: row.male ? "M" : "F" }));
  const named = estimatesOf(
    fitRows(rows, null, { model: "m3", link: "cloglog", growth: "time^2 + sex*time", hazard: "time" })
      .summary,
  );
  expect(Object.keys(named).slice(0, 6)).toEqual([
    "growth.intercept",
    "growth.time^2",
    "growth.sex[M]",
    "growth.time",
    "growth.sex[M]:time",
    "hazard.time[0]",
  ]);
  const numbered = estimatesOf(
    fitRows(rows, null, { model: "m3", link: "cloglog", growth: "time^2 + male*time", hazard: "grade" })
      .summary,
  );
  expect(Object.values(named)).toEqual(Object.values(numbered));
});
