import fc from "fast-check";
import { expect, test } from "vitest";
import { covariatesOf, formulaOf, parseTerms } from "../../../web/analysis/terms.ts";
import { InputError } from "../../../web/io/problem.ts";
import { estimatesOf, fitRows, simulatedRows } from "./helpers.ts";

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
