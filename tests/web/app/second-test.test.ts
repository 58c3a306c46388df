import { describe, expect, test } from "vitest";
import { observe } from "../../../web/analysis/design/observe.ts";
import { run } from "../../../web/app/run.ts";
import { filesOf, texasDistrict } from "../../worlds/telpas.js";
import { SECOND_PASSES, secondTestOf } from "../../worlds/telpas-outcomes.ts";
import { engine } from "../analysis/helpers.ts";
import { file, linesOf, loadCase } from "../io/helpers.ts";

// Washington's rule is level 4.7, and staff may exit from 4.3.
const LEVELS = { both: 5, failed: 5, absent: 5, staff: 4.4, staffFailed: 4.4, short: 3, neither: 3 };
const ENGLISH = file(
  [
    "student,year,grade,test,score,level",
    ...Object.entries(LEVELS).map(
      ([id, level]) => `${id},2025,4,WIDA ACCESS,${Math.round(225 + 33 * level)},${level}`,
    ),
  ],
  "english.csv",
);
const READING = [
  "Local Number,Student ID,Subject,Level,Percentile",
  "1,both,ELA,Met,70",
  "2,failed,ELA,Not Met,20",
  "2,failed,Math,Met,90",
  "3,absent,ELA,,",
  "4,staff,ELA,Not Met,30",
  "4,staff,ELA,Exceeded,85",
  "5,staffFailed,ELA,Not Met,39",
  "6,short,ELA,Met,40",
  "7,neither,ELA,Not Met,5",
  "8,fluent,ELA,Met,60",
];
const PASSES = [{ values: ["met", "Exceeded"] }];

async function listed(files, settings) {
  const notes = [];
  const request = {
    task: "plan",
    table: "students",
    files: { results: files },
    settings: { exitRule: "washington", list: "all", ...settings },
  };
  const { data } = await run(request, { onNotes: (more) => notes.push(...more) });
  return {
    notes: notes.join(" "),
    byId: Object.fromEntries([...data.rows].map((row) => [row.student, row])),
  };
}

describe("this year's second test", () => {
  test.for([
    ["is known by its name", "Smarter Balanced.csv", { secondPasses: PASSES }],
    [
      "is named, with a lowest number",
      "other.csv",
      { secondTests: ["other.csv"], secondPasses: [{ column: "percentile", atLeast: 40 }] },
    ],
    [
      "is known by the column that was saved",
      "other.csv",
      { secondPasses: [{ column: "Percentile", atLeast: 40 }] },
    ],
  ])("%s, and says who lacks what", async ([, name, settings]) => {
    const { byId, notes } = await listed([ENGLISH, file(READING, name)], { ...settings, list: "exit-check" });
    expect(
      Object.values(byId)
        .map(({ student, exit_check, enrollment }) => `${student} ${exit_check} ${enrollment}`)
        .sort(),
    ).toEqual([
      "absent staff_decide met_rule",
      "both met_everything met_rule",
      "failed lacks_second current",
      "short lacks_english current",
      "staff staff_decide current",
      "staffFailed lacks_second current",
    ]);
    expect(byId.short.note).toContain("Lacks the overall level");
    expect(notes).toMatch(
      /7 results.*1 row had no result.*1 row had no English test.*1 row of another subject.*is not forecast/,
    );
  });

  test("is a question until the user says what passes", async () => {
    await expect(listed([ENGLISH, file(READING, "STAAR.csv")], {})).rejects.toMatchObject({
      problems: [
        { file: "STAAR.csv", option: "secondPasses", message: expect.stringMatching(/"Level".*"Not Met"/) },
      ],
    });
  });

  test("of last year does not count, and one whose ids match nobody is refused", async () => {
    const { byId } = await listed([ENGLISH, file(READING, "STAAR 2024.csv")], { secondPasses: PASSES });
    expect([byId.both.exit_check, byId.neither.passed_second_test]).toEqual(["staff_decide", null]);
    const strangers = file([READING[0], READING.at(-1)], "STAAR.csv");
    await expect(listed([ENGLISH, strangers], { secondPasses: PASSES })).rejects.toThrow("same kind of id");
  });

  test("may share an export with the English test", async () => {
    const lines = linesOf(loadCase("cers-summative.csv")).slice(0, 3);
    const reading = (line, level) =>
      line
        .replace("Summative ELPAC Grade 3,ELPAC", "Grade 3 ELA Summative,ELA")
        .replace(/Valid,2,14/, `Valid,${level},24`);
    const both = file([...lines, reading(lines[1], 3), reading(lines[2], 1)], "export.csv");
    const secondPasses = [{ column: "ScaleScoreAchievementLevel", values: ["3", "4"] }];
    const settings = { secondTests: ["export.csv"], secondPasses };
    const { scores, secondTest } = (await run({ task: "check", files: { results: [both] }, settings })).loaded
      .cohort;
    expect([[...scores[0].values], [...secondTest.passed]]).toEqual([
      [1450, 1453],
      [1, 0],
    ]);
  });
});

test("a second test of past years too enters the forecast, and a saved model keeps it", async () => {
  const district = texasDistrict(3, { first: 2025, entrants: 60 });
  const english = filesOf(district);
  const results = [...english, ...secondTestOf(district, [2025, 2026])];
  const settings = { secondPasses: SECOND_PASSES };
  const fitted = await run({ task: "fit", files: { results }, settings });
  const model = file(fitted.saveModel(), "model.json");
  const chancesOf = ({ data }) => new Map([...data.students].map((own) => [own.student, own]));
  const both = chancesOf(await fitted.forecast());
  const saved = chancesOf(await run({ task: "forecast", files: { results, model }, settings }));
  const alone = chancesOf(await run({ task: "forecast", files: { results: english } }));
  const passed = new Set(
    linesOf(results.at(-1)).flatMap((line) => (/Approaches|Meets/.test(line) ? line.slice(0, 10) : [])),
  );
  const kept = (hasPassed, chances = both) => {
    const ids = [...alone.values()].filter(
      ({ student, grades }) => grades[0] > 3 && passed.has(student) === hasPassed,
    );
    const [after, before] = [chances, alone].map((own) =>
      ids.reduce((sum, { student }) => sum + own.get(student).exitBy[0], 0),
    );
    return after / before;
  };
  // Those who failed it lose more of their chance than those who passed.
  expect(kept(false)).toBeLessThan(0.75);
  expect(kept(true)).toBeGreaterThan(kept(false) + 0.15);
  for (const [id, { exitBy }] of both) expect(saved.get(id).exitBy[0]).toBeCloseTo(exitBy[0], 2);

  // As a reference, the model still sees who passed.
  const started = chancesOf(await run({ task: "forecast", files: { results, reference: model }, settings }));
  expect(kept(true, started)).toBeGreaterThan(kept(false, started) + 0.15);
}, 180_000);

test("a second test that is forecast is not one of the domains", async () => {
  const district = texasDistrict(3, { first: 2024, entrants: 40 });
  const results = [...filesOf(district), ...secondTestOf(district, [2024, 2025, 2026])];
  const request = { files: { results }, settings: { secondPasses: SECOND_PASSES } };
  const { review } = await run({ task: "review", ...request });
  const { cohort } = (await run({ task: "check", ...request })).loaded;
  expect(cohort.standard.secondTest).toBeDefined();
  const { scores, score } = observe(engine, cohort);
  const rows = [...review.student].map((student) => cohort.firstRow[student + 1] - 1);
  const whole = [...rows.keys()].filter((at) => !Number.isNaN(score[rows[at]]));
  expect(whole.some((at) => scores[4][rows[at]] < score[rows[at]])).toBe(true);
  expect(whole.map((at) => review.overall.score[at])).toEqual(whole.map((at) => score[rows[at]]));
});
