import { expect, test } from "vitest";
import {
  withAdded,
  withBothKept,
  withFileLeftOut,
  withFileRemoved,
  withOriginalChosen,
} from "../../../web/ui/state/file-changes.ts";

const filesOf = (blob, names) => names.map((name) => ({ name, blob }));
const loaded = (names, choices = {}) => ({ files: filesOf("old", names), model: {}, ...choices });
const add = (inputs, path, names = [path], rest = {}, known = undefined) =>
  withAdded(
    inputs,
    [path],
    { files: filesOf("new", names), skipped: [], problems: [], columns: {}, ...rest },
    known,
  );
const listed = ({ files }) => files.map(({ name, blob }) => `${blob} ${name}`).sort();

test.for([
  ["a.csv", ["a.csv"], ["a.csv", "data.csv"], ["new a.csv", "old data.csv"]],
  ["a.csv", ["a.csv"], ["all/2024/a.csv", "all/data.csv"], ["new all/2024/a.csv", "old all/data.csv"]],
  ["a.csv", ["a.csv"], ["all.zip/a.csv"], ["new all.zip/a.csv"]],
  ["a.csv", ["a.csv"], ["a.csv", "all/a.csv"], ["new a.csv", "old all/a.csv"]],
  ["b.xlsx", ["b.xlsx"], ["all.zip/b.xlsx/One", "all.zip/b.xlsx/Two"], ["new all.zip/b.xlsx"]],
  ["2025/a.csv", ["2025/a.csv"], ["2024/a.csv"], ["new 2025/a.csv", "old 2024/a.csv"]],
  ["b.xlsx", [], ["all/b.xlsx"], ["old all/b.xlsx"]],
])("%s, opened as %j, is added to %j", ([path, names, before, after]) => {
  expect(listed(add(loaded(before), path, names))).toEqual(after);
});

test("a copy of one of several files of its name replaces none, until the user says which", () => {
  const added = add(loaded(["2023/a.csv", "2024/a.csv"]), "a.csv");
  expect(listed(added)).toHaveLength(3);
  const chosen = withOriginalChosen(added, added.namesakes[0], "2024/a.csv");
  expect([listed(chosen), chosen.namesakes]).toEqual([["new 2024/a.csv", "old 2023/a.csv"], []]);
});

test.for([
  ["a.csv", ["new a (2).csv", "old a.csv"]],
  ["2024/a.csv", ["new a.csv", "old 2024/a.csv"]],
])("replacing %s can be undone, keeping both", ([original, expected]) => {
  const added = add(loaded([original]), "a.csv");
  expect(listed(withBothKept(added, added.replaced[0]))).toEqual(expected);
});

test("a copy mends a file that could not be opened or was left out, and is not judged by answers about the old one", () => {
  const before = loaded(["all/a.csv"], {
    unopened: [{ file: "all/b.xlsx" }],
    skipFiles: ["all/a.csv"],
    skipBadRows: ["all/a.csv", "all/c.csv"],
    years: { "all/a.csv": 2024 },
    answers: ["retests=all/a.csv", "retests=all/c.csv", "without=all/a.csv", "subject=Reading"],
  });
  expect(add(add(before, "a.csv"), "b.xlsx")).toMatchObject({
    unopened: [],
    skipFiles: [],
    skipBadRows: ["all/c.csv"],
    years: { "all/a.csv": 2024 },
    answers: ["retests=all/c.csv", "subject=Reading"],
  });
});

test("a file that could not be opened stays listed when it is left out", () => {
  const after = withFileLeftOut(loaded(["a.csv"], { unopened: [{ file: "b.xlsx" }] }), "b.xlsx");
  expect(after).toMatchObject({ unopened: [], skipped: [{ name: "b.xlsx" }] });
});

const KNOWN = {
  columns: {
    files: [
      { name: "a.csv", headerSet: "A", headers: ["points", "raw"] },
      { name: "notes.csv", headerSet: "N", headers: ["who"] },
    ],
  },
};
const BY_HAND = { columnsByHeaderSet: { A: { score: "raw" }, N: { student: "who" } } };

test("removing an unused file takes its own choices along, and no others", () => {
  const kept = { test: "wida", scale: 2025, exitRule: "georgia", coverage: { firstYear: 2023 } };
  const before = loaded(["a.csv", "notes.csv"], { ...kept, ...BY_HAND, years: { "notes.csv": 2020 } });
  const after = withFileRemoved(before, "notes.csv", KNOWN);
  expect(after).toMatchObject(kept);
  expect([after.years, after.columnsByHeaderSet]).toEqual([{}, { A: { score: "raw" } }]);
});

test("a saved mapping takes over from choices by hand only where it fits", () => {
  const after = add(loaded(["a.csv"], BY_HAND), "map.csv", [], { columns: { score: "points" } }, KNOWN);
  expect([after.savedColumns, after.columnsByHeaderSet]).toEqual([
    { score: "points" },
    { N: { student: "who" } },
  ]);
});

test.for([
  ["a.xlsx", ["a.csv", "data.csv"], ["a.csv"]],
  ["A.csv.xlsx", ["all.zip/2024/a.csv"], ["all.zip/2024/a.csv"]],
  ["a.csv", ["a.xlsx/One", "a.xlsx/Two"], ["a.xlsx"]],
  ["a - Copy.csv", ["2024/a.csv", "2025/a.csv"], ["2024/a.csv", "2025/a.csv"]],
  ["a (1).xlsx", ["a.csv"], ["a.csv"]],
  ["a 2025.xlsx", ["a 2024.csv"], undefined],
  ["2025/a.xlsx", ["2024/a.csv"], undefined],
])("%s, added to %j, may be a mended copy of %j", ([path, before, originals]) => {
  const after = add(loaded(before), path);
  expect(after.namesakes[0]?.originals).toEqual(originals);
  expect(after.files).toHaveLength(before.length + 1);
});

test("a workbook that replaces a CSV file takes over its year", () => {
  const asked = add(loaded(["a.csv"], { years: { "a.csv": 2024 } }), "a.xlsx");
  const after = withOriginalChosen(asked, asked.namesakes[0], "a.csv");
  expect([listed(after), after.years, after.namesakes]).toEqual([["new a.csv"], { "a.csv": 2024 }, []]);
});
