import fc from "fast-check";
import { expect, test } from "vitest";
import type { InputFile } from "../../../web/base/input-file.ts";
import { unpackFiles } from "../../../web/io/formats/packed/unpack.ts";
import { readCohort } from "../../../web/io/rows/read-cohort.ts";
import { workbook, zip } from "./formats/workbook-file.ts";
import { type Cells, csvOf, eachDomain, gridOf, portalExport, portalRow } from "./vendor-files.ts";

const RUNS = { seed: 1, numRuns: 40 };

// Few students and years, so that duplicates and second attempts are common.
const anyTest = fc.record({
  student: fc.constantFrom("007", "7", "A1"),
  school: fc.constantFrom("Peña", "School 2", ""),
  spring: fc.integer({ min: 2021, max: 2024 }),
  month: fc.integer({ min: 1, max: 5 }),
  day: fc.integer({ min: 13, max: 28 }),
  reason: fc.constantFrom("Summative", "Summative", "Screener"),
  status: fc.integer({ min: 0, max: 2 }),
  levels: fc.array(fc.integer({ min: 0, max: 5 }), { minLength: 4, maxLength: 4 }),
});
type Test = typeof anyTest extends fc.Arbitrary<infer Value> ? Value : never;
const anyTests = fc.array(anyTest, { maxLength: 12, size: "max" });

const LEVEL_WORDS = ["E", "Beginning", "Early Intermediate", "Intermediate", "Early Advanced", "Advanced"];

function asExported({ student, school, spring, month, day, reason, status, levels }: Test): Cells {
  return portalRow(student, {
    "Enrolled School": school,
    "Test Reason": reason,
    "Date Taken": `${month}/${day}/${spring}`,
    "Grade 1 ELPT Summative Performance": ["Emerging", "Progressing", "Proficient"][status],
    ...eachDomain((domain, at) => ({
      [`${domain} Scale Score`]: levels[at] ? 400 + 50 * levels[at] : "Exempt",
      [`${domain} Scale Score Standard Error`]: "20.5",
      [`${domain} Performance`]: levels[at] ? `Level ${levels[at]}` : "Exempt",
    })),
  });
}

function respelled(one: Test, dateStyle: number): Cells {
  const { spring, month, day, reason, status, levels } = one;
  return {
    ...asExported(one),
    "Enrolled Grade": "Grade 1",
    "Test Reason": reason.toUpperCase(),
    "Date Taken": [
      `${day}.${month}.${spring}`,
      `${spring}-0${month}-${day} 10:30`,
      `0${month}/${day}/${spring - 2000}`,
    ][dateStyle],
    "Grade 1 ELPT Summative Performance": status + 1,
    ...eachDomain((domain, at) => ({
      [`${domain} Scale Score`]: levels[at] ? ` ${400 + 50 * levels[at]},0` : "",
      [`${domain} Scale Score Standard Error`]: "20,5",
      [`${domain} Performance`]: LEVEL_WORDS[levels[at]].toLowerCase(),
    })),
  };
}

// One row that is always used, so that there is always a cohort.
const ANCHOR = portalExport([portalRow("anchor")], "anchor.csv");
// Rows drawn at random conflict far more often than real ones.
const OPTIONS = { answers: ["retests"] };
const cohortOf = (files: InputFile[]) => readCohort([ANCHOR, ...files], OPTIONS).cohort;
const gridFor = (rows: Cells[]) => gridOf("elpa21_portal_louisiana", rows);

test("order, splitting across files, repetition and packing never change an export's cohort", async () => {
  const rearranged = anyTests.chain((tests) =>
    fc.tuple(
      fc.constant(tests),
      fc.shuffledSubarray(tests, { minLength: tests.length }),
      fc.nat(tests.length),
      fc.subarray(tests),
    ),
  );
  const property = fc.asyncProperty(rearranged, async ([tests, shuffled, split, again]) => {
    const [first, second, third] = [shuffled.slice(split), shuffled.slice(0, split), again].map((part) =>
      part.map(asExported),
    );
    const { files } = await unpackFiles([
      workbook({ One: gridFor(first) }),
      zip([portalExport(second)]),
      portalExport(third),
    ]);
    expect(cohortOf(files)).toEqual(cohortOf([portalExport(tests.map(asExported))]));
  });
  await fc.assert(property, RUNS);
});

test("spelling, column order, separator and encoding never change an export's cohort", () => {
  const encodings = {
    utf8: (text: string) => Buffer.from(`\uFEFF${text}`),
    utf16: (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    windows: (text: string) => Buffer.from(text, "latin1"),
  };
  const anyStyle = fc.tuple(
    fc.nat(2),
    fc.constantFrom(",", ";", "\t", "|", "^"),
    fc.constantFrom(...Object.values(encodings)),
  );
  const property = fc.property(anyTests, anyStyle, (tests, [dateStyle, separator, encode]) => {
    const [headers, ...rows] = gridFor(tests.map((one) => respelled(one, dateStyle))).map((cells) =>
      cells.toReversed(),
    );
    const grid = [
      ["Summative results"],
      [],
      headers.map((header) => header.toLowerCase().replaceAll(" ", "_")),
      [],
      ...rows,
    ];
    const text = new TextDecoder().decode(csvOf(grid, "", separator).bytes);
    expect(cohortOf([{ name: "saved.csv", bytes: encode(text) }])).toEqual(
      cohortOf([portalExport(tests.map(asExported))]),
    );
  });
  fc.assert(property, RUNS);
});

test("every row of an export is used or listed", () => {
  const property = fc.property(anyTests, (tests) => {
    const { cohort, account } = readCohort([ANCHOR, portalExport(tests.map(asExported))], OPTIONS);
    const leftOut = account.entries.filter(({ effect }) => effect === "left out").map(({ row }) => row);
    expect(new Set(leftOut).size).toBe(leftOut.length);
    expect([account.rowsRead, account.rowsUsed]).toEqual([tests.length + 1, cohort.grade.length]);
    expect(cohort.grade.length + leftOut.length).toBe(tests.length + 1);
  });
  fc.assert(property, RUNS);
});
