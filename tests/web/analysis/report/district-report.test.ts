import readExcelFile from "read-excel-file/node";
import { expect, test } from "vitest";
import { run } from "../../../../web/app/run.ts";
import { csvFile, without } from "../helpers.ts";

const HOSTILE = '<script>alert("x")</script> & Co';

/** Children who are in kindergarten in `entry`, with a level for each spring. Level 5 meets the rule. */
const children = (count, school, entry, levels, iep = "") =>
  Array.from({ length: count }, (_, child) =>
    levels.map((level, grade) => ({
      student: `${school.length}-${entry}-${levels.join("")}-${iep}-${child}`,
      school,
      year: entry + grade,
      grade,
      score: 100 * level,
      level,
      iep,
    })),
  ).flat();

const rows = [
  ...children(22, "All", 2021, [1, 2, 3, 3, 3], "Y"),
  ...children(31, "All", 2021, [1, 2, 3, 4, 5]),
  ...children(17, "All", 2021, [3, 5]),
  ...children(40, HOSTILE, 2024, [1, 2]),
  ...children(3, HOSTILE, 2024, [1, 1], "Y"),
  ...children(26, HOSTILE, 2025, [1]),
];
const cuts = csvFile(
  "cuts.csv",
  [0, 1, 2, 3, 4, 5].map((grade) => ({ grade, cut: 500 })),
);
const settings = { districtName: HOSTILE, model: { method: "laplace" } };
const reportOn = (...results) => run({ task: "report", files: { results, cuts }, settings });

const report = await reportOn(csvFile("tests.csv", rows));
const results = [...report.data.tables.results];
const rowOf = (year, school, disability = "All") =>
  results.find((row) => row.year === year && row.school === school && row.disability === disability);

test("the results are those counted by hand", () => {
  // 122 tested, 96 in both years, 71 rose, 31 proficient, 22 not after five springs, and 17 who exited in 2022.
  expect(rowOf(2025, "All")).toMatchObject({
    tested: "120 to 124",
    tested_both_years: "95 to 99",
    made_progress: "70 to 74",
    made_progress_percent: "about 75%",
    proficient: "30 to 34",
    proficient_percent: "about 26%",
    exited: "30 to 34",
    long_term: "20 to 24",
    former: "15 to 19",
  });
  expect(rowOf(2025, "All (school)", "Yes")).toMatchObject({
    tested: "20 to 24",
    proficient: "under 5",
    long_term: "15 or more",
  });
});

test("what the files cannot show is blank, or a lower bound", () => {
  expect(rowOf(2021, "All")).toMatchObject({ made_progress: null, long_term: null, former: null });
  expect(rowOf(2023, "All")).toMatchObject({ long_term: null, former: "15 or more" });
});

test("a school with three students with a disability shows neither status", () => {
  expect(results.filter(({ year, school }) => year === 2025 && school === HOSTILE)).toMatchObject([
    { disability: "All" },
  ]);
});

test("disability is read from a roster too, whatever its words, and without a column there is no such row", async () => {
  const tests = csvFile("tests.csv", without(rows, "iep"));
  const roster = rows
    .filter(({ grade }) => grade === 0)
    .map(({ student, iep }) => ({ student, "Primary Disability": iep ? "Autism" : "None" }));
  const fromRoster = await reportOn(tests, csvFile("roster.csv", roster));
  expect([...fromRoster.data.tables.results]).toEqual(results);
  expect([...(await reportOn(tests)).data.tables.results]).toEqual(
    results.filter(({ disability }) => disability === "All"),
  );
});

test("the pages keep the user's text as text, and hold no id and no broken figure", () => {
  const html = report.html();
  expect(html).not.toMatch(/<script|NaN|undefined|null|-2021-/);
  expect(html).toContain("&#60;script&#62;alert(&#34;x&#34;)&#60;/script&#62; &#38; Co");
  expect(html.match(/class="sheet"/g)).toHaveLength(3);
});

test("the pages say a large total as about so many, and have no twin column and no empty bar", () => {
  const html = report.html();
  expect(html).toMatch(/"value">about 120</);
  expect(html).not.toMatch(/120–124|<th[^>]*>Proficient|<rect[^>]* height="0"/);
  expect([...report.data.tables.pooled]).toEqual([]);
});

test("a small district's newest springs are pooled, and a few children with many tests stay a few", async () => {
  const pooledOf = async (...groups) => {
    const { data, html } = await reportOn(csvFile("tests.csv", groups.flat()));
    return { rows: [...data.tables.pooled], html: html() };
  };
  const { rows: pooled, html } = await pooledOf(
    children(12, "Elm", 2022, [1, 2, 3, 4]),
    children(4, "Elm", 2022, [1, 1, 1, 1], "Y"),
  );
  expect(pooled.at(-1)).toMatchObject({
    year: "2023 to 2025",
    tested: "45 to 49",
    made_progress: "35 to 39",
  });
  expect(pooled.map(({ disability }) => disability)).not.toContain("Yes");
  expect(html).toContain("In springs 2023 to 2025, <strong>about 80% rose in level");
  expect((await pooledOf(children(7, "Elm", 2022, [1, 2, 3, 4]))).rows).toMatchObject([{ tested: "*" }]);
});

test("a class too small for any figure gets a report with none", async () => {
  const small = await reportOn(csvFile("tests.csv", children(7, "Elm", 2024, [1, 2])));
  expect(small.html()).not.toMatch(/NaN|undefined|null|Elm|<rect/);
});

test("the workbook has a sheet for each table that has rows", async () => {
  const sheets = await readExcelFile(Buffer.concat([...report.workbook()]));
  expect(sheets.map(({ sheet }) => sheet)).toEqual(
    expect.arrayContaining([
      "Results",
      "Proficient",
      "Time to exit",
      "Caseload",
      "Caseload by level",
      "About",
    ]),
  );
  expect(sheets[0].data).toHaveLength(results.length + 1);
});

test("files without years are refused, with the reason", async () => {
  await expect(reportOn(csvFile("tests.csv", without(rows, "year")))).rejects.toThrow(
    /needs the year of each test/,
  );
});
