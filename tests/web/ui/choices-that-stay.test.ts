// A choice stays while what it was about is unchanged: files are added and checked as the page does it.
import { expect, test, vi } from "vitest";
import { withAdded, withFileRemoved } from "../../../web/ui/state/file-changes.ts";
import { withoutLapsed } from "../../../web/ui/state/lapsed-choices.ts";
import { check } from "../../../web/worker/calls/files.ts";

vi.stubGlobal("postMessage", () => {});

const table = (name, header, rows) => ({ name, blob: new Blob([[header, ...rows].join("\n")]) });

/** Twelve students at each school. */
function spring(year, schools = ["Elm", "Oak"], { name = `${year}.csv`, gain = 0, extra = [] } = {}) {
  const rows = schools.flatMap((school) =>
    Array.from({ length: 12 }, (_, at) => [school + at, school, year, year - 2020, 300 + at + gain].join()),
  );
  return table(name, "student,school,year,grade,score", [...rows, ...extra]);
}
const ROSTER = table("roster.csv", "student,el entry date", ["Elm1,9/1/2020"]);

async function checked(inputs) {
  const found = await check(inputs);
  const renewed = withoutLapsed(inputs, found);
  return renewed ? checked(renewed) : { ...found, inputs };
}

const add = (inputs, file) =>
  checked(withAdded(inputs, [file.name], { files: [file], skipped: [], problems: [], columns: {} }));

async function corrected(files, coverage) {
  const { inputs, reading } = await checked({ files, model: {} });
  return { ...inputs, coverage, corrected: reading.uncorrected };
}

const CORRECTIONS = { firstYear: 2019, lowestGrade: 0, awaitingSchools: ["Oak"] };

test.for([
  ["a roster", ROSTER],
  ["a mended file", spring(2023, undefined, { gain: 1 })],
])("corrections of what the files cover outlast %s", async ([, file]) => {
  const { inputs, reading } = await add(await corrected([spring(2022), spring(2023)], CORRECTIONS), file);
  expect(inputs).toMatchObject({ coverage: CORRECTIONS, lapsed: [] });
  expect(reading.coverage.awaitingSchools).toHaveLength(1);
});

test("a new spring ends only the corrections of the newest, and says so", async () => {
  const { inputs } = await add(await corrected([spring(2022), spring(2023)], CORRECTIONS), spring(2024));
  expect(inputs.coverage).toEqual({ firstYear: 2019, lowestGrade: 0 });
  expect(inputs.lapsed).toEqual([expect.stringContaining("schools that await results")]);
});

test("a school stops awaiting results when they come, and another goes on", async () => {
  const files = [spring(2022, ["Ash", "Elm", "Oak"]), spring(2023)];
  const before = await corrected(files, { awaitingSchools: ["Ash", "Oak"] });
  const { inputs } = await add(before, spring(2023, ["Ash"], { name: "late.csv" }));
  expect(inputs.coverage).toEqual({ awaitingSchools: ["Oak"] });
});

test("removing the first spring ends the correction of that alone", async () => {
  const before = await corrected(
    [2021, 2022, 2023].map((year) => spring(year)),
    { firstYear: 2019, awaitingSchools: ["Oak"] },
  );
  expect((await checked(withFileRemoved(before, "2021.csv"))).inputs.coverage).toEqual({
    awaitingSchools: ["Oak"],
  });
});

test("bad rows stay left out of the files that it was said of, and a new file's are shown", async () => {
  const faulty = (year) => spring(year, undefined, { extra: [`Ann,Elm,${year},3,3o5`] });
  const before = { files: [faulty(2022), spring(2023)], model: {}, skipBadRows: ["2022.csv", "2023.csv"] };
  expect((await add(before, ROSTER)).problems).toEqual([]);
  expect((await add(before, spring(2023))).problems).toEqual([]);
  expect((await add(before, faulty(2024))).problems).toMatchObject([{ file: "2024.csv" }]);
});

test("retests stay retests, and a new file that disagrees is a new question", async () => {
  const again = (year) => spring(year, undefined, { name: `${year} again.csv`, gain: 20 });
  const files = [spring(2022), again(2022), spring(2023)];
  expect((await checked({ files, model: {} })).problems).toHaveLength(1);
  const before = { files, model: {}, answers: files.map(({ name }) => `retests=${name}`) };
  expect((await add(before, ROSTER)).problems).toEqual([]);
  expect((await add(before, again(2023))).problems).toMatchObject([
    { message: expect.stringContaining("2023 again.csv") },
  ]);
});

test("a rule that a cuts file displaces is withdrawn with a word", async () => {
  const before = { files: [spring(2022), spring(2023)], model: {}, test: "wida", exitRule: 4.8 };
  const { inputs } = await add(before, table("cuts.csv", "grade,cut", ["2,350", "3,360"]));
  expect(inputs).toMatchObject({ exitRule: undefined, lapsed: [expect.stringContaining("exit rule")] });
});
