import { describe, expect, test } from "vitest";
import { observe } from "../../../web/analysis/design/observe.ts";
import { timeToExit } from "../../../web/analysis/planning/time-to-exit.ts";
import { learnBands } from "../../../web/analysis/rules/learn-bands.ts";
import { run } from "../../../web/app/run.ts";
import { EVEN_COMPOSITE } from "../../../web/standards/what-if.ts";
import { filesOf, texasDistrict } from "../../worlds/telpas.js";
import { judgeTexas } from "../../worlds/telpas-outcomes.ts";
import { engine } from "../analysis/helpers.ts";
import { file, read } from "../io/helpers.ts";

const HEADER =
  "Student ID,Year,Grade,Listening Rating,Speaking Rating,Reading Rating,Writing Rating,Composite Rating";
const PROFILES = Array.from({ length: 256 }, (_, at) => [0, 2, 4, 6].map((shift) => 1 + ((at >> shift) & 3)));

describe("which profiles give which rating", () => {
  const learn = (ratingOf, mistyped = []) => {
    const rows = PROFILES.map(
      (levels, at) => `s${at},2026,3,${levels},${mistyped.includes(at) ? 4 : ratingOf(levels)}`,
    );
    const { standard, notes } = learnBands(read([HEADER, ...rows]).cohort);
    return { conditions: standard.bands.slice(1).map(({ conditions }) => conditions), note: notes[0] };
  };
  const rated = (weights, leasts) => (levels) => {
    const mean = levels.reduce((sum, level, at) => sum + level * weights[at], 0) / 100;
    return 2 + leasts.findLastIndex((least, at) => mean >= at + 1.5 && Math.min(...levels) >= least);
  };

  test("is learned with its least levels, past a mistyped rating", () => {
    const { conditions, note } = learn(rated([25, 25, 25, 25], [1, 2, 3]), [5]);
    expect(conditions.map((own) => own.map(({ level }) => level))).toEqual([[1.5], [2.5, 2], [3.5, 3]]);
    expect(note).toContain("all but 1 of 256 tests");
  });

  test("is learned with uneven weights", () => {
    const { conditions, note } = learn(rated([10, 10, 50, 30], [1, 1, 1]));
    expect(conditions[2][0].weights).toEqual({ listening: 10, speaking: 10, reading: 50, writing: 30 });
    expect(note).toContain("for all of 256 tests");
  });
});

test("both rules for progress give targets, and judge last year's", async () => {
  const rows = [
    "up,2025,2,2,2,2,3,2",
    "up,2026,3,2,3,2,3,3",
    "flat,2025,2,4,2,2,2,3",
    "flat,2026,3,4,3,2,2,3",
  ];
  const targetsBy = async (target) => {
    const { data } = await run({
      task: "targets",
      files: { results: [file([HEADER, ...rows])] },
      settings: { target },
    });
    return [...data.students].map(({ student, targetLevel, metLast }) => [student, targetLevel, metLast]);
  };
  expect(await targetsBy(undefined)).toEqual([
    ["flat", 4, false],
    ["up", 4, true],
  ]);
  expect(await targetsBy("two-domains")).toEqual([
    ["flat", "Up in 2 domains", true],
    ["up", "Up in 2 domains", false],
  ]);
});

test(
  "springs known from history alone, which lacks those who exited, stay out of the district's figures",
  { tags: ["long"] },
  async () => {
    const files = filesOf(texasDistrict(2, { first: 2020, entrants: 150 }));
    const exitedIn = async (results) => {
      const { cohort } = (await run({ task: "check", files: { results } })).loaded;
      const release = { engine, observed: observe(engine, cohort), kept: null, smallest: 10 };
      return timeToExit(release, { school: null, by: "" }).everyone.exited.map(({ estimate }) => estimate);
    };
    const results = files.slice(-2);
    const [fromTwo, fromAll] = [await exitedIn(results), await exitedIn(files)];
    for (const year of [2, 3, 4]) expect(Math.abs(fromTwo[year] - fromAll[year])).toBeLessThan(0.06);

    const report = await run({ task: "report", files: { results } });
    expect([...new Set(report.report.tables.results.rows.map(([year]) => year))]).toEqual([2025, 2026]);
    const { data } = await run({ task: "targets", files: { results } });
    expect(data.schools[0].past.map(({ year }) => year)).toEqual([2025, 2026]);
  },
  120_000,
);

// The twin of tests/bench/forecasts/texas.bench.ts, with its bars.
test("a Texas district's two files give every student a target and a chance, whose sums are about right", async () => {
  const judged = await judgeTexas(1, { first: 2025, entrants: 120 }, { twoDomains: true });
  expect(judged.withForecast).toBeGreaterThanOrEqual(0.97);
  expect([judged.wrongTargets, judged.listed]).toEqual([0, judged.students]);
  expect(Math.abs(judged.advancedHigh.gap)).toBeLessThan(0.03);
  for (const { gap, error, baseline } of [judged.progress, judged.twoDomains]) {
    expect(Math.abs(gap)).toBeLessThan(0.05);
    expect(error).toBeLessThan(baseline);
  }
}, 120_000);

test("a saved model gives one campus the district's forecasts, and families hear of a level of 4", async () => {
  const results = filesOf(texasDistrict(2, { first: 2025, entrants: 50 }));
  const whole = await run({ task: "forecast", files: { results } });
  const fitted = await run({ task: "fit", files: { results } });
  const model = file(fitted.saveModel(), "model.json");
  const campus = results.map(({ name, bytes }) =>
    file(
      new TextDecoder()
        .decode(bytes)
        .split("\n")
        .filter((line) => line.includes("CAMPUS 3")),
      name,
    ),
  );
  const some = [...(await run({ task: "forecast", files: { results: campus, model } })).data.students];
  const byId = new Map([...whole.data.students].map((own) => [own.student, own]));
  expect(some.length).toBeGreaterThan(20);
  for (const { student, meetsRuleBy, inTheWay } of some) {
    expect(meetsRuleBy[0]).toBeCloseTo(byId.get(student).meetsRuleBy[0], 2);
    expect(inTheWay).toBe(byId.get(student).inTheWay);
  }
  const letters = [...(await run({ task: "families", files: { results: campus, model } })).csv()].join("");
  expect(letters).toMatch(/overall level is \d of 4/);
  expect(letters).not.toMatch(/4 or 5|undefined/);
}, 120_000);

test("a composite that was tried on other files is withdrawn", async () => {
  const files = { results: [file([HEADER, "up,2025,2,2,2,2,3,2", "up,2026,3,2,3,2,3,3"])] };
  const { data } = await run({ task: "check", files, settings: { composite: EVEN_COMPOSITE } });
  expect(data.withdrawal).toHaveProperty("composite", undefined);
});
