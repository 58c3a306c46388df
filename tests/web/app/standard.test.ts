// What is in force: the real rule, a what-if, and the standards that earlier releases saved.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readModel } from "../../../web/analysis/saved/read-model.ts";
import { run } from "../../../web/app/run.ts";
import { readCuts } from "../../../web/io/cuts/read-cuts.ts";
import { describeRoutes } from "../../../web/standards/requirement.ts";
import { goalOf } from "../../../web/standards/standard.ts";
import { EVEN_COMPOSITE, nameWhatIf } from "../../../web/standards/what-if.ts";
import { csvFile, fileAt, simulatedRows } from "../analysis/helpers.ts";
import { file } from "../io/helpers.ts";

const released = (name) => fileAt(`tests/reference/standards/${name}`);
const releasedJson = (name) => JSON.parse(readFileSync(`tests/reference/standards/${name}`, "utf8"));
const [wida, elpa21] = ["wida", "elpa21"].map((name) => [fileAt(`public/example-${name}.csv`)]);

const cutsText = async (files, settings = {}) =>
  [...(await run({ task: "cuts", files, settings })).csv()].join("");
const scoresIn = (cuts) =>
  readCuts(cuts).map(({ of, grade, level, from, score }) => ({ of, grade, level, from, score }));
const summaries = ({ report, student }) =>
  Array.from({ length: report.students.count }, (_, at) => student(at).summary);

describe("files of release 0.2.0, beside the cuts that it worked out from them", () => {
  test.each([
    ["wida-cuts.csv", { results: wida }, { exitRule: "illinois" }],
    ["wida-cuts.csv", { results: wida, cuts: released("wida-cuts.csv") }, {}],
    ["wida-cuts.csv", { results: wida, model: released("model-cuts-file.json") }, {}],
    ["wida-cuts.csv", { results: wida, model: released("model-what-if.json") }, {}],
    ["rule-cuts.csv", { results: wida }, { exitRule: releasedJson("rule.json") }],
    ["definition-cuts.csv", { results: elpa21 }, { definition: releasedJson("definition.json") }],
  ])("%s, case %#", async (expected, files, settings) => {
    expect(scoresIn(file(await cutsText(files, settings)))).toEqual(scoresIn(released(expected)));
  });

  test("a model keeps its what-if, apart from the real rule", () => {
    const [{ standard }, { standard: composite }] = ["what-if", "composite"].map((name) =>
      readModel(released(`model-${name}.json`)),
    );
    expect([describeRoutes(standard, standard.rule.routes), nameWhatIf(standard)]).toEqual([
      "overall level 4.8",
      "overall level 4.2",
    ]);
    // Level 4.2 in grade 4 is a fifth of the way from 381 to 425.
    expect(goalOf(standard, "score", 4, 2027).cut).toBe(390);
    expect(nameWhatIf(composite)).toMatch(/at 5 points from level 4, with level 3/);
  });
});

describe("WIDA cuts from before the new scale", () => {
  const rows = [
    "student,year,grade,test,score,level,simulated",
    "a,2025,1,ACCESS,339,4.8,1",
    "b,2026,1,ACCESS,339,3.5,1",
    "c,2026,1,ACCESS,390,5.1,1",
  ];
  const files = { results: [file(rows)], cuts: released("wida-cuts-from-0.1.0.csv") };
  const coverage = { firstYear: 2025, lastYear: 2026 };

  test("in a file hold in the springs that they fit, and their level holds after", async () => {
    const analysis = await run({ task: "analysis", files, settings: { coverage } });
    expect(summaries(analysis).map(({ standing }) => standing)).toEqual([
      "metRuleEarlier",
      "current",
      "metRule",
    ]);
    expect(analysis.report.notes.join()).toMatch(/overall level 4.8 up to spring 2025/);
    expect(scoresIn(file(await cutsText({ ...files, results: wida })))).toEqual(
      scoresIn(released("wida-cuts.csv")),
    );
  });

  test("are not made of cuts that fit the new scale", async () => {
    const latest = readCuts(released("wida-cuts.csv")).filter(({ from }) => from === 2026);
    const cuts = file(["grade,cut", ...latest.map(({ grade, score }) => `${grade},${score}`)]);
    const { data } = await run({ task: "check", files: { results: wida, cuts } });
    expect([data.reading.standard.rule, data.reading.cutNotes.join()]).toEqual([
      undefined,
      expect.stringMatching(/scale from 2025-26/),
    ]);
  });

  test("in a model of format 1 get today's scales and cuts", async () => {
    const model = released("version-1-wida.json");
    expect(scoresIn(file(await cutsText({ results: wida, model })))).toEqual(
      scoresIn(released("wida-cuts.csv")),
    );
    const chances = async (files) =>
      Array.from(
        (await run({ task: "forecast", years: 1, files })).data.students,
        ({ exitBy }) => exitBy[0] ?? 0,
      );
    const [old, fresh] = [await chances({ results: wida, model }), await chances({ results: wida })];
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    expect(old).toHaveLength(fresh.length);
    expect(Math.abs(mean(old) - mean(fresh))).toBeLessThan(0.05);
  });
});

test("students who met the rule are not missed, so their schools await no results", async () => {
  const files = {
    results: [fileAt("tests/web/io/cases/many-exits-no-exit-column.csv")],
    cuts: fileAt("public/example-study-cuts.csv"),
  };
  const { data } = await run({ task: "forecast", years: 1, files, settings: { list: "former" } });
  expect(data.notes.join()).not.toMatch(/await/);
  const { report } = await run({ task: "analysis", files });
  expect(report.awaiting).toBeNull();
  const { csv } = await run({ task: "plan", table: "students", files, settings: { list: "former" } });
  expect([...csv()].join("").trim().split("\n")).toHaveLength(1 + 118);
});

test("under a what-if, the files' view, the saved cuts and the settings have the real rule", async () => {
  const [real, supposed] = await Promise.all(
    [undefined, 4.2].map(async (whatIf) => {
      const request = { files: { results: wida }, settings: { whatIf } };
      const { reading } = (await run({ task: "check", ...request })).data;
      return [
        reading,
        await cutsText(request.files, request.settings),
        (await run({ task: "account", ...request })).settings(),
      ];
    }),
  );
  expect(supposed).toEqual(real);
  const { report } = await run({ task: "analysis", files: { results: wida }, settings: { whatIf: 4.2 } });
  expect(report.whatIf).toBe("overall level 4.2");
});

test("under a composite, a student with an exempt domain is forecast by the others", async () => {
  const design = { design: "district", exit: "rule", students: 300, schools: 2 };
  const rows = simulatedRows(design);
  const year = Math.max(...rows.map((row) => row.year));
  const pupil = (student, writing) => ({
    ...rows[0],
    student,
    year,
    grade: 1,
    listening: "E",
    speaking: 585,
    reading: 570,
    writing,
    exited: 0,
  });
  const results = [csvFile("cohort.csv", [...rows, pupil("weak", 500), pupil("strong", 640)])];
  const chancesUnder = async (composite) => {
    const { data } = await run({ task: "forecast", years: 1, files: { results }, settings: { composite } });
    return new Map(Array.from(data.students, ({ student, exitBy }) => [student, exitBy[0]]));
  };
  const [real, even] = [await chancesUnder(), await chancesUnder(EVEN_COMPOSITE)];
  const forecast = (chances) =>
    [...chances].flatMap(([student, chance]) => (chance === undefined ? [] : student));
  expect(forecast(even)).toEqual(forecast(real));
  expect(even.get("strong")).toBeGreaterThan(Math.max(even.get("weak"), real.get("strong")));
  // Those who meet the supposed rule exit as those who met the real one did.
  expect(even.get("strong")).toBeGreaterThan(0.9);
  // The weight of a domain that they do not take cannot matter to them.
  const heavy = await chancesUnder({
    ...EVEN_COMPOSITE,
    weights: { ...EVEN_COMPOSITE.weights, listening: 900 },
  });
  expect(Math.abs(heavy.get("strong") - even.get("strong"))).toBeLessThan(0.03);
});

test("a saved model names its rule, and says when the files' state has another", async () => {
  const model = file((await run({ task: "fit", files: { results: wida } })).saveModel(), "model.json");
  const notesFor = async (state, used) => {
    const text = readFileSync("public/example-wida.csv", "utf8").replace(/^IL,/gm, `${state},`);
    return (
      await run({ task: "forecast", years: 1, files: { results: [file(text)], model: used } })
    ).data.notes.join(" ");
  };
  const same = await notesFor("IL", model);
  expect([/overall level 4.8, as in Illinois/.test(same), /Georgia/.test(same)]).toEqual([true, false]);
  expect(await notesFor("GA", model)).toMatch(
    /are in Georgia, whose exit rule is overall level 5.0.*as in Illinois/,
  );
});
