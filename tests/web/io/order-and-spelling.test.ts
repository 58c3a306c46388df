import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../web/base/problem.ts";
import { isCutsFile, readCuts } from "../../../web/io/cuts/read-cuts.ts";
import { readCohort } from "../../../web/io/rows/read-cohort.ts";
import { file } from "./helpers.ts";

const RUNS = { seed: 1, numRuns: 150 };
const HEADER = ["student", "name", "school", "year", "grade", "score", "exited", "group"];
// Rows drawn at random conflict far more often than real ones.
const OPTIONS = { answers: ["retests"], covariates: ["group"] };

// Few students and years, so that duplicates, conflicts and rows after an exit are common.
const anyRow = fc.tuple(
  fc.constantFrom("7", "007", "a", "B"),
  fc.constantFrom("Ana", "Bo", ""),
  fc.constantFrom("Adams", "ADAMS", "Lincoln", ""),
  fc.constantFrom("2019", "2020", "2022"),
  fc.constantFrom("0", "1", "2"),
  fc.constantFrom("500", "510.5", "520", "", "E", "N"),
  fc.constantFrom("0", "0", "1", ""),
  fc.constantFrom("red", "blue", ""),
);
// With both groups, since beside a single one an empty cell means no.
const USABLE_ROWS = ["red", "blue"].map((group) => [group, "Zed", "Adams", "2020", "1", "505", "0", group]);
const anyRows = fc
  .array(anyRow, { maxLength: 30, size: "max" })
  .map((rows): string[][] => [...USABLE_ROWS, ...rows]);

function toFile(rows: string[][], name = "cohort.csv", separator = ",") {
  const lines = [HEADER, ...rows].map((cells) => cells.join(separator));
  return file(lines, name);
}

test("order, splitting across files and repetition never change the cohort", () => {
  const reordered = anyRows.chain((rows) =>
    fc.tuple(
      fc.constant(rows),
      fc.shuffledSubarray(rows, { minLength: rows.length }),
      fc.nat(rows.length),
      fc.subarray(rows),
    ),
  );
  const property = fc.property(reordered, ([rows, shuffled, split, again]) => {
    const files = [shuffled.slice(split), again, shuffled.slice(0, split)].map((part, i) =>
      toFile(part, `${i}.csv`),
    );
    expect(readCohort(files, OPTIONS).cohort).toEqual(readCohort([toFile(rows)], OPTIONS).cohort);
  });
  fc.assert(property, RUNS);
});

test("spelling never changes the cohort", () => {
  const respell = ([student, name, school, year, grade, score, exited, group]: string[]) => [
    ` ${student} `,
    name,
    school,
    `${Number(year) - 1}-${year.slice(2)}`,
    grade === "0" ? "KG" : `Grade ${grade}`,
    { "": "n/a", E: "Exempt", N: "not attempted" }[score] ?? score.replace(".", ","),
    { 0: "No", 1: "YES" }[exited] ?? "unknown",
    group || "NA",
  ];
  const property = fc.property(anyRows, fc.constantFrom(";", "\t", "|"), (rows, separator) => {
    const mixed = rows.map((row, index) => (index % 3 === 0 ? row : respell(row)));
    const respelled = readCohort([toFile(mixed, "cohort.csv", separator)], OPTIONS);
    expect(respelled.cohort).toEqual(readCohort([toFile(rows)], OPTIONS).cohort);
  });
  fc.assert(property, RUNS);
});

test("every row is accounted for, and each student has one row a year and none after an exit", () => {
  const property = fc.property(anyRows, (rows) => {
    const { cohort, account } = readCohort([toFile(rows)], OPTIONS);
    const leftOut = new Set(
      account.entries.filter(({ effect }) => effect === "left out").map(({ row }) => row),
    );
    expect(cohort.grade.length + leftOut.size).toBe(rows.length);
    expect(account).toMatchObject({ rowsRead: rows.length, rowsUsed: cohort.grade.length });
    for (let student = 0; student < cohort.studentIds.length; student++) {
      for (let row = cohort.firstRow[student] + 1; row < cohort.firstRow[student + 1]; row++) {
        expect(cohort.year?.[row]).toBeGreaterThan(cohort.year?.[row - 1] ?? Number.NaN);
        expect(cohort.exited?.[row - 1]).not.toBe(1);
      }
    }
  });
  fc.assert(property, RUNS);
});

test("a damaged file is read or refused, and never crashes a reader", () => {
  const pieces = fc.constantFrom(
    ",",
    ",",
    ";",
    "\n",
    "\r",
    '"',
    "1",
    "3",
    "500",
    "K",
    "E",
    "-",
    ".",
    " ",
    "é",
    "reading",
  );
  const headers = fc.constantFrom(
    "",
    "student,grade,score\n",
    "grade,cut\n",
    "grade,domain,level2,level3,level4,level5\n",
  );
  const property = fc.property(
    headers,
    fc.string({ unit: pieces, maxLength: 25, size: "max" }),
    (header, body) => {
      const damaged = file(header + body);
      isCutsFile(damaged);
      for (const reader of [() => readCohort([damaged]), () => readCuts(damaged)]) {
        try {
          reader();
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }
    },
  );
  fc.assert(property, { ...RUNS, numRuns: 1000 });
});
