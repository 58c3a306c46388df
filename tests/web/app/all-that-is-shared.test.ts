// Marked text is planted in every input, and looked for in everything that is meant to be shared.
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { PLAN_TABLES, run } from "../../../web/app/index.ts";
import { parseRows } from "../../worlds/judge.ts";
import { csvFile } from "../../worlds/rows.ts";
import { widaDistrict } from "../../worlds/wida.js";
import { filesOf } from "../../worlds/wida-outcomes.ts";
import { MOCK_ARABIC } from "../mock-phrases.ts";

const MARK = /marked\W*\w*/gi;
const file = (name, text) => ({ name, bytes: Buffer.from(text) });

const springs = filesOf(widaDistrict(3, { entrants: 40, first: 2023, last: 2025 })).map(({ bytes }) =>
  parseRows(new TextDecoder().decode(bytes)),
);
const ID = "State Student ID";
const idsIn = (rows) => rows.map((row) => row[ID]);
const continuing = idsIn(springs[2]).filter((id) => idsIn(springs[1]).includes(id));
// A school of six, whose newest results are not in, beside a large one whose results are not in either.
const late = new Map(continuing.slice(0, 36).map((id, at) => [id, at < 6 ? "Marked Annex" : "Late School"]));
const [lone, ...others] = continuing.slice(36);
const marked = (id) => `marked${id}`;

const results = springs.map((rows, at) =>
  csvFile(
    `marked-results-${2023 + at}.csv`,
    rows
      .filter((row) => at < 2 || !late.has(row[ID]))
      .map((row) => ({
        ...row,
        [ID]: marked(row[ID]),
        "Student Last Name": `Marked name ${row[ID]}`,
        "School Name": late.get(row[ID]) ?? (row[ID] === lone ? "Marked Academy" : "Elm"),
        Program: row[ID] === lone ? "Marked program" : ["Pull-out", "Dual language"][Number(row[ID]) % 2],
        "Home Language": row[ID] === lone ? "Marked language" : ["01", "Arabic"][Number(row[ID]) % 2],
        IEP: row[ID] === lone ? "Marked diagnosis" : "",
        Teacher: `Marked teacher ${Number(row[ID]) % 3}`,
        Remarks: "Marked remark",
      })),
  ),
);
const roster = csvFile(
  "marked-roster.csv",
  [lone, ...others].map((id) => ({
    student: marked(id),
    Counselor: "Marked counselor",
    Street: "Marked street",
  })),
);
const targets = csvFile(
  "marked-targets.csv",
  others.map((id) => ({ student: marked(id), year: 2025, "target level": 3.5 })),
);
const cuts = csvFile(
  "marked-cuts.csv",
  Array.from({ length: 13 }, (_, grade) => ({ grade, cut: 320 + 9 * grade, source: "Marked source" })),
);
const familyPages = {
  translations: { Arabic: MOCK_ARABIC, "Marked language": { title: "Marked phrase" } },
  writtenIn: {
    "01": "Spanish",
    "Marked language": "Arabic",
    "Marked language of a child who left": "Spanish",
  },
};
const saved = file(
  "marked-settings.json",
  JSON.stringify({
    format: "exitcast-settings",
    version: 1,
    settings: { familyPages, filterColumns: ["Remarks"] },
  }),
);

const files = { results: [...results, roster], cuts, targets, settings: saved };
const settings = {
  rosters: [roster.name],
  coverage: { awaitingSchools: ["Marked Annex", "Late School"] },
  model: { method: "laplace" },
};
const analysis = await run({ task: "analysis", files, settings });
const ask = (task, more = {}, options = {}) =>
  run({ task, files, settings: { ...settings, ...more }, ...options }, { analysis });

const unzipped = (pieces) =>
  Object.values(unzipSync(Buffer.concat([...pieces])))
    .map((part) => Buffer.from(part).toString())
    .join();
const asJson = (data) =>
  JSON.stringify(data, (_, value) =>
    value?.[Symbol.iterator] && typeof value === "object" ? [...value] : value,
  );
const formsOf = (output) =>
  [asJson(output.data), [...output.csv()].join(""), unzipped(output.workbook())].join();

test("the marks are there to be found, in what is for staff", async () => {
  const found = formsOf(await ask("plan", { list: "all" }, { table: "students" }));
  for (const mark of ["name", "Annex", "Academy", "program", "language", "teacher", "remark", "counselor"])
    expect(found).toContain(`Marked ${mark}`);
});

describe("the district report", () => {
  const textOf = async (where) => {
    const output = await ask("report", { where });
    return formsOf(output) + output.html();
  };

  test("has none, and still names the large school that is late, and the large programs", async () => {
    const text = await textOf();
    expect(text.match(MARK)).toBeNull();
    expect(text).toMatch(/not in yet for \W+Late School\W+ and some other students/);
    expect(text).toContain("Dual language");
  });

  test.for([
    [{ School: "Marked Annex" }, "a chosen group"],
    [{ "Home Language": ["Arabic", "Marked language"] }, "a chosen group"],
    [{ "Home Language": "Arabic" }, "Home Language: Arabic"],
  ])("has none when filtered by %j", async ([where, title]) => {
    const text = await textOf(where);
    expect(text.match(MARK)).toBeNull();
    expect(text).toContain(`<title>English learners in ${title},`);
  });

  test("has none when filtered by one child's id", async () => {
    const where = { Tag: marked(lone) };
    const tags = csvFile(
      "tags.csv",
      continuing.map((id) => ({ student: marked(id), Tag: marked(id) })),
    );
    const output = await run({
      task: "report",
      files: { results: [...results, tags] },
      settings: { ...settings, rosters: [tags.name], where },
    });
    expect((formsOf(output) + output.html()).match(MARK)).toBeNull();
  });
});

test.for(PLAN_TABLES.filter((table) => table !== "students" && table !== "staffing"))(
  "the %s summary has none",
  async (table) => {
    const text = formsOf(await ask("plan", {}, { table }));
    expect(text).toContain("To protect students");
    expect(text.match(MARK)).toBeNull();
  },
);

test("the saved model and the teachers' copy have none, and keep the languages that many share", async () => {
  const shared = await ask("share");
  expect([shared.model(), shared.page("<body></body>")].join().match(MARK)).toBeNull();
  expect(JSON.parse(shared.model()).settings.familyPages).toEqual({
    translations: { Arabic: MOCK_ARABIC },
    writtenIn: { "01": "Spanish" },
  });
});
