// One table of cases, through the page's worker, the built command line and the API.
import { describe, expect, test, vi } from "vitest";
import { InputError, run } from "../../../web/api/index.ts";
import { describeProblem } from "../../../web/base/problem.ts";
import * as service from "../../../web/worker/service.ts";
import { stored } from "../../../web/worker/stored-files.ts";
import { csvFile, fileAt, simulatedRows, without } from "../analysis/helpers.ts";
import { workspace } from "../cli/run.ts";

vi.stubGlobal("postMessage", () => {});
vi.stubGlobal("navigator", { hardwareConcurrency: 1 });

const space = workspace();
const text = (name, content) => ({ name, bytes: new TextEncoder().encode(content) });
const example = (name) => ({ ...fileAt(`public/example-${name}.csv`), name: `${name}.csv` });

const districtRows = simulatedRows({ design: "district", students: 150, schools: 4 });
const district = csvFile("district.csv", districtRows);
const study = csvFile("study.csv", without(simulatedRows({ students: 90, schools: 4 }), "simulated"));
const studyCuts = example("study-cuts");
const threeRows = text(
  "three-rows.csv",
  "grade,domain,level2,level3,level4,level5\n5,speaking,480,530,580,620\n5,reading,480,520,600,630\n5,writing,440,490,600,630\n",
);
const caseload = { arrivals: 40, leavingPercent: 7.5, studentsPerTeacher: 30 };
const quick = { model: { method: "laplace" } };
const composite = {
  weights: { listening: 15, speaking: 15, reading: 35, writing: 35 },
  cut: -5,
  minimumLevel: 2,
};
const compositeFlags =
  "--weights listening=15,speaking=15,reading=35,writing=35 --composite-cut -5 --minimum-level 2";

const OPTION_FOR = { cuts: "--cuts", model: "--using", design: "--design", items: "--items" };

function commandLine({ task, files }, flags, format) {
  const args = Object.entries(files).flatMap(([role, given]) =>
    [given].flat().map(({ name, bytes }) => {
      space.write(name, new TextDecoder().decode(bytes));
      return `${OPTION_FOR[role] ?? ""} ${name}`;
    }),
  );
  return space.run(`${task} ${args.join(" ")} ${flags} --format ${format}`);
}

/** As the page does it, with every file in one list. The analysis is copied, as it is for a fresh worker. */
async function pageTable({ files, settings }, table) {
  const all = [...files.results, files.cuts].filter(Boolean).map(stored);
  const inputs = { columns: {}, model: {}, ...settings, files: all, using: files.model };
  const { problems } = await service.check(inputs);
  if (problems.length > 0) return problems;
  await service.analyse(inputs);
  await service.hold(structuredClone(service.handOver()));
  return (await service.make({ task: "table", of: table, form: "csv" }, inputs)).value.text();
}

const FORECASTS = { table: "forecasts" };

describe.each([
  ["the default method", { task: "forecast", files: { results: [study], cuts: studyCuts } }, "", FORECASTS],
  [
    "a partial cuts file",
    { task: "forecast", files: { results: [district], cuts: threeRows }, settings: quick },
    "--method laplace",
    FORECASTS,
  ],
  [
    "a composite, and a last year that the user states",
    {
      task: "forecast",
      files: { results: [csvFile("no-exits.csv", without(districtRows, "exited"))] },
      settings: { ...quick, composite, coverage: { lastYear: 2025 } },
    },
    `--method laplace ${compositeFlags} --last-year 2025`,
    FORECASTS,
  ],
  [
    "a summary",
    {
      task: "plan",
      table: "proficient",
      files: { results: [district] },
      settings: { ...quick, smallestGroup: 12 },
    },
    "--method laplace --table proficient --smallest-group 12",
    { table: "proficient", smallestGroup: 12 },
  ],
  [
    "the caseload",
    { task: "plan", table: "caseload", files: { results: [district] }, settings: { ...quick, caseload } },
    "--method laplace --table caseload --arrivals 40 --leaving 7.5 --students-per-teacher 30",
    { table: "caseload", caseload },
  ],
  [
    "two rules compared",
    { task: "rules", files: { results: [district] }, settings: { composite } },
    compositeFlags,
    { table: "rule-differences", composite },
  ],
])("%s", (_, request, flags, table) => {
  test("gives the same table everywhere, and the same JSON", async () => {
    const { data, csv } = await run(structuredClone(request));
    const expected = [...csv()].join("");
    expect(expected.split("\n").length).toBeGreaterThan(3);
    expect(await pageTable(request, table)).toBe(expected);
    expect(JSON.parse(commandLine(request, flags, "json").stdout)).toEqual(JSON.parse(JSON.stringify(data)));
  });
});

test("a saved model gives the same forecasts everywhere", async () => {
  const fit = await run({ task: "fit", files: { results: [study], cuts: studyCuts }, settings: quick });
  const request = {
    task: "forecast",
    files: { results: [study], model: text("model.json", fit.saveModel()) },
  };
  const expected = [...(await run(request)).csv()].join("");
  expect(expected).toMatch(/^S\d+,1,\d,,0\.\d+/m);
  expect(await pageTable(request, FORECASTS)).toBe(expected);
  expect(commandLine(request, "", "csv").stdout).toBe(expected);
});

test.each([
  [
    "a rule given with cuts",
    { results: [study], cuts: studyCuts },
    { exitRule: 4.8 },
    "--exit-rule 4.8",
    /Both/,
  ],
  ["a rule for ELPA21", { results: [district] }, { exitRule: 4 }, "--exit-rule 4", /has its own/],
  ["a composite of one score", { results: [study] }, { composite }, compositeFlags, /four domains/],
  ["cuts of the wrong kind", { results: [study], cuts: threeRows }, {}, "", /^three-rows.csv: These cuts/],
])("%s is refused in the same words everywhere", async (_, files, settings, flags, cause) => {
  const request = { task: "forecast", files, settings };
  const error = await run(request).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(cause);
  expect((await pageTable(request, FORECASTS)).map(describeProblem).join("\n")).toBe(error.message);
  expect(commandLine(request, flags, "csv")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(error.message),
  });
});

test("the page is told which choice to withdraw when a cuts file makes it lapse", async () => {
  const inputs = { files: [study, studyCuts].map(stored), columns: {}, model: {}, exitRule: 4.8 };
  const { withdrawal } = await service.check(inputs);
  expect(await service.check({ ...inputs, ...withdrawal })).toMatchObject({ problems: [], withdrawal: null });
});

test("a check lists a file that cannot be unpacked among its problems", async () => {
  const { data } = await run({ task: "check", files: { results: [text("a.zip", "PK\x03\x04")] } });
  expect(data.problems).toEqual([expect.objectContaining({ file: "a.zip" })]);
});

test("growth percentiles are the same everywhere, from scores and from items", async () => {
  const fromScores = { task: "sgp", files: { results: [study] }, reliability: 0.9 };
  const fromItems = {
    task: "sgp",
    files: { responses: example("growth-responses"), design: example("growth-design") },
  };
  const inputs = { files: [stored(study)], columns: {}, model: {} };
  for (const [request, flags, onPage] of [
    [fromScores, "--reliability 0.9", { task: "sgp", inputs, reliability: 0.9 }],
    [fromItems, "", fromItems],
  ]) {
    const { data } = (await run(request)).output;
    expect(data.students.some(({ sgp }) => sgp > 0)).toBe(true);
    expect((await service.testScoring(onPage)).value.growth).toEqual(data);
    expect(JSON.parse(commandLine(request, flags, "json").stdout)).toEqual(JSON.parse(JSON.stringify(data)));
  }
});

test("item scores are the same everywhere, with each taker's levels by their own spring's cuts", async () => {
  const domains = ["listening", "speaking", "reading", "writing"];
  const items = text(
    "items.csv",
    `item,${domains},d1\n${domains.map((_, i) => `q${i},${domains.map((_, d) => Number(d === i))},0`).join("\n")}`,
  );
  const responses = text(
    "answers.csv",
    "student,grade,year,q0,q1,q2,q3\na,3,2025,1,1,1,1\nb,3,2026,1,1,1,1\nc,3,2026,0,0,0,0\n",
  );
  const rows = domains.flatMap((domain) => [
    `3,${domain},101,102,103,104,`,
    `3,${domain},991,992,993,994,2026`,
  ]);
  const cuts = text("levels.csv", `grade,domain,level2,level3,level4,level5,from\n${rows.join("\n")}`);
  const request = { task: "score", files: { responses, items, cuts } };
  const { data } = (await run(request)).output;
  expect(data.students.map(({ profile }) => profile)).toEqual(["5-5-5-5", "1-1-1-1", "1-1-1-1"]);
  expect((await service.testScoring(request)).value.scores).toEqual(data);
  expect(JSON.parse(commandLine(request, "", "json").stdout)).toEqual(JSON.parse(JSON.stringify(data)));
});

test.each([
  [
    { task: "plan", settings: { ...quick, smallestGroup: 1 }, files: { results: [study] } },
    /"smallestGroup" cannot be 1/,
  ],
  [{ task: "forecast", years: 6 }, /from 1 to 5/],
  [{ task: "forcast" }, /The task cannot be "forcast"/],
  [
    { task: "forecast", settings: { model: { method: "exact" } }, files: { results: [study] } },
    /laplace, variational/,
  ],
])("a request from JSON is held to the command line's limits: %#", async (request, message) => {
  await expect(run(request)).rejects.toThrow(message);
});
