// What only files of many pieces, or of many distinct values, put to the test.
import fc from "fast-check";
import { expect, test } from "vitest";
import { sortedOrder } from "../../../../web/base/sorting.ts";
import { countLineEnds } from "../../../../web/io/formats/decode.ts";
import { inspectColumns, readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { runs } from "../fuzz.ts";
import { entriesOf, file, problemsOf } from "../helpers.ts";

const HEADER = "student,name,grade,score";
const PIECE_BYTES = 32_768;
const lines = (count: number) => Array.from({ length: count }, (_, id) => `${id},,3,${400 + (id % 300)}`);

test.each(["utf8", "utf16le"] as const)("in %s, a piece may end at any byte of a row", (encoding) => {
  const rows = '1,"Peña ""😀""\r\nAna",3,500\r\n2,Bo,3,510,\r\n3,Cy,3\r';
  const save = (text: string) => Buffer.from(text, encoding);
  const width = save(" ").length;
  for (let before = 0; before <= save(rows).length; before += width) {
    const start = `\uFEFFTitle\r\n${HEADER}\r\n`;
    const padding = " ".repeat((PIECE_BYTES - before - save(start).length) / width - 1);
    const result = readCohort([{ name: "cohort.csv", bytes: save(`${start}${padding}\n${rows}`) }]);
    expect(result.cohort.studentNames).toEqual(['Peña "😀"\nAna', "Bo", "Cy"]);
    expect(entriesOf(result)).toEqual(["5 unevenRow", "6 unevenRow", "6 noScore"]);
  }
});

test("a title and a cell may each be longer than a piece", () => {
  const long = "x".repeat(2 * PIECE_BYTES);
  const { cohort } = readCohort([file([long, "", HEADER, `1,"${long}\n${long}",3,500`, "2,Bo,3,510"])]);
  expect(cohort.studentNames).toEqual([`${long}\n${long}`, "Bo"]);
});

test("a header that runs on for pages is not searched for a year or a role", () => {
  const header = `reading score 2023${" ".repeat(1_000)}x`;
  const { files, roles } = inspectColumns([
    file([`student,grade,${header},${"a".repeat(1_000)} scale score`]),
  ]);
  expect([files[0].hasYears, roles.score]).toEqual([false, null]);
});

test("a quotation mark that is never closed is named by its row", () => {
  const rows = [HEADER, "a,Ana,3,500", 'b,"Bo,3,500', ...lines(20_000)];
  expect(problemsOf(() => readCohort([file(rows)]))).toMatchObject([{ row: 3 }]);
});

test("a file is Windows-1252 even if only its last row shows it", () => {
  const bytes = Buffer.from([HEADER, ...lines(20_000), "z,D\x92Arcy,3,500"].join("\n"), "latin1");
  expect(readCohort([{ name: "cohort.csv", bytes }]).cohort.studentNames?.at(-1)).toBe("D’Arcy");
});

test("the start of a UTF-8 file is read as UTF-8, wherever it is cut off", () => {
  for (const shift of ["", " ", "  "]) {
    const { headers } = inspectColumns([file([`${HEADER},año${shift}`, `1,${"€".repeat(70_000)},3,500`])]);
    expect(headers.at(-1)?.header).toBe("año");
  }
});

test("more students than two bytes can number keep their own scores, and progress rises from 0 to 1", () => {
  const rows = lines(70_000);
  const files = [
    file([HEADER, ...rows.slice(0, 69_990)], "a.csv"),
    file([HEADER, ...rows.slice(69_990)], "b.csv"),
  ];
  const shares: number[] = [];
  const { studentIds, scores } = readCohort(files, {}, (share) => shares.push(share)).cohort;
  expect(studentIds.join()).toBe(
    rows
      .map((_, id) => `${id}`)
      .sort()
      .join(),
  );
  expect(studentIds.every((id, row) => scores[0].values[row] === 400 + (Number(id) % 300))).toBe(true);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
  expect(Math.max(...shares.slice(1).map((share, index) => share - shares[index]))).toBeLessThan(0.25);
});

test("texts are sorted as the built-in sort does", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0001ab\0é", "\uffff", "😀"), maxLength: 4 });
  const property = fc.property(
    fc.array(text, { maxLength: 300, size: "max" }),
    fc.boolean(),
    (mixed, isPlain) => {
      const texts = isPlain ? mixed.map((each) => each.replace(/\W/g, "")) : mixed;
      expect(Array.from(sortedOrder(texts), (index) => texts[index])).toEqual(texts.toSorted());
    },
  );
  fc.assert(property, runs(100));
});

test("every line end is counted once", () => {
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(..."\r\n\taé,"), maxLength: 30, size: "max" }),
    (text) => {
      for (const encoding of ["utf8", "utf16le"] as const) {
        expect(countLineEnds(Buffer.from(text, encoding))).toBe(text.split(/\r\n?|\n/).length - 1);
      }
    },
  );
  fc.assert(property, runs(200));
});
