import { expect, test } from "vitest";
import type { DomainResult } from "../../../web/analysis/rules/results.ts";
import {
  classificationsCsv,
  forecastsCsv,
  particularsOf,
} from "../../../web/analysis/students/student-exports.ts";
import { sequenceOf } from "../../../web/base/sequence.ts";
import { accountCsv } from "../../../web/io/exports.ts";
import { csvPieces, writeCsv } from "../../../web/io/formats/write-csv.ts";
import { workbookPieces } from "../../../web/io/formats/write-workbook.ts";
import { read } from "./helpers.ts";

const body = (csv: Iterable<string>) => [...csv].join("").trimEnd().split("\n").slice(1);

const particulars = particularsOf(
  read([
    "student,name,school,grade,score,simulated",
    "007,Name A,North,3,500,1",
    "007,Name A,South,4,510,1",
    "8,,North,3,500,1",
    "1,,North,3,500,1",
  ]).cohort,
);

test("text cannot run as a formula, and negative numbers stay numbers", () => {
  expect(
    writeCsv(
      ["a", "b", "c"],
      [
        ["=1+1", -1.5, null],
        ["@x\ny", "-2", 'Lee, "Bo"'],
      ],
    ),
  ).toBe(`a,b,c\n"'=1+1",-1.5,\n"'@x\ny","'-2","Lee, ""Bo"""\n`);
  expect(writeCsv(["a", "b"], [])).toBe("a,b\n");
});

test("forecasts keep their digits, and a student without one keeps a row", () => {
  const spring = {
    grade: 4,
    year: 2026,
    exitBy: { estimate: 0.123456, low: 0.1, high: 0.2 },
    exitIn: 0.12,
    hazard: 0.12,
  };
  const csv = [
    ...forecastsCsv(
      [
        {
          student: "007",
          years: [spring],
          reason: null,
          likelyIndex: null,
          ifStillClassified: true,
          level: 3.7,
          inTheWay: "reading",
        },
        { student: "8", years: [], reason: "No later grade.", likelyIndex: null, ifStillClassified: false },
      ],
      particulars,
    ),
  ].join("");
  expect(csv).toMatch(
    /^student,years_ahead,grade,year,exit_by,low,high,exit_in,if_still_classified,reason,name,school,simulated,test,level,in_the_way,estimated_level\n/,
  );
  expect(body(csv)).toEqual([
    "007,1,4,2026,0.123456,0.1,0.2,0.12,1,,Name A,South,1,,3.7,reading,",
    "8,,,,,,,,0,No later grade.,,North,1,,,,",
  ]);
});

test("classifications keep blank, exempt and not attempted apart", () => {
  const without = (state: DomainResult["state"]) => ({ state, score: null, level: null, pointsNeeded: null });
  const domains = {
    listening: { state: "scored", score: 600, level: 3, pointsNeeded: 13 } as const,
    speaking: without("exempt"),
    reading: without("notAttempted"),
    writing: without("blank"),
  };
  const profile = { domains, status: "Not determined", reason: "Why.", furthestDomain: "listening" } as const;
  expect(body(classificationsCsv([{ student: "1", grade: 0, year: null, profile }], particulars))).toEqual([
    "1,K,,Not determined,600,3,13,E,,,N,,,,,,Why.,,North,1,,,",
  ]);
});

test("the account lists file, row, student and reason", () => {
  const { account } = read(["student,grade,score", "a,3,500", "a,3,500"]);
  expect(body(accountCsv(account))).toEqual(["cohort.csv,3,a,left out,The same as another row,"]);
});

test("a long table comes in pieces that join up", () => {
  const pieces = [
    ...csvPieces(
      ["n"],
      sequenceOf(5000, (index) => [index]),
    ),
  ];
  expect(pieces.length).toBeGreaterThan(2);
  expect(body(pieces)).toEqual(Array.from({ length: 5000 }, (_, index) => String(index)));
});

test("a table that Excel cannot hold is refused before a row is made", () => {
  const sheetOf = (rows: number) => [
    { name: "A", header: ["n"], rows: sequenceOf(rows, () => expect.unreachable()) },
  ];
  expect(() => workbookPieces(sheetOf(1_048_575))).not.toThrow();
  expect(() => workbookPieces(sheetOf(1_048_576))).toThrow(/1,048,576 rows.*Save it as CSV/);
});
