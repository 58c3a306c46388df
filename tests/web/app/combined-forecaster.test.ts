// The default forecaster in districts that do not follow the model. `npm run bench districts` has them at full size.
import { describe, expect, test } from "vitest";
import { timeToExit } from "../../../web/analysis/planning/time-to-exit.ts";
import { releaseOf } from "../../../web/app/release.ts";
import { run } from "../../../web/app/run.ts";
import { planningTables } from "../../../web/app/tables.ts";
import { plainDistrict } from "../../worlds/any-district.ts";
import {
  district,
  filesOf,
  forecastsFrom,
  judgeDistrict,
  judgePanel,
  mean,
  parseRows,
  savedModelOf,
} from "../../worlds/judge.ts";
import { shortHistoryRatios } from "../../worlds/short-histories.ts";

const { tests, cuts } = district(11, "n=1200");
const files = filesOf(tests, cuts);
const clean = await forecastsFrom(files);
const model = await savedModelOf(files);
const jsonOf = ({ bytes }) => JSON.parse(new TextDecoder().decode(bytes));
const nextChances = (forecasts, students) => students.map((student) => forecasts.get(student).exitBy[0]);
const forecast = [...clean.values()].filter(({ exitBy }) => exitBy.length > 0);

// The simulator's own later springs are the truth. With about 900 students, a share's standard error is 1.5 points.
test.each([
  ["years=2", null],
  ["lowest=0.015", /far from the rest of their grade/],
  ["pending=0", /after spring 2025.*pending or exceptional/],
  ["dip=2025", /Scores in spring 2025 stand out/],
  ["cutchange=-0.5", null],
  ["lag", null],
  ["entry years=3", null],
  ["domains pending=0 lag", /pending or exceptional/],
])("with %s, forecasts are right on average and beat the last score", async (switches, note) => {
  const { gap1, gap3, brier, baselineBrier, withoutForecast, notes } = await judgeDistrict(
    12,
    `n=2000 ${switches}`,
  );
  expect(withoutForecast).toBe(0);
  expect(Math.abs(gap1)).toBeLessThan(0.04);
  expect(Math.abs(gap3)).toBeLessThan(0.07);
  expect(brier).toBeLessThan(baselineBrier);
  if (note) expect(notes.join(" ")).toMatch(note);
});

test("three years of files do not carry newcomers' early gains on", async () => {
  const { gap1, gap3 } = await judgeDistrict(12, "n=2000 newcomers years=3");
  expect(Math.abs(gap1)).toBeLessThan(0.04);
  expect(Math.abs(gap3)).toBeLessThan(0.07);
});

test("an ordinary district gets no note about odd years, outliers or its scale", () => {
  expect(clean.notes.join(" ")).not.toMatch(/stand out|Next to nobody|far from the rest|unevenly/);
});

test("scores that scatter most at the bottom are rescaled, and beat the last score in later years", async () => {
  const { tests: plain, cutOf } = district(13, "n=2500");
  const skewed = plain.map((row) => {
    const below = Math.max(0, cutOf(Number(row.grade) || 0, 0) - 25 - row.score);
    return { ...row, score: Math.round(Math.max(100, row.score - below ** 2 / 50)) };
  });
  expect((await forecastsFrom(filesOf(skewed))).notes.join(" ")).toMatch(/scatter unevenly/);
  const { pooled } = await judgePanel(skewed, [2023, 2024]);
  expect(pooled.aucGain).toBeGreaterThan(0.005);
  expect(pooled.brierRatio).toBeLessThan(0.99);
});

describe("outliers", () => {
  test("a few lowest-possible scores move nobody else", async () => {
    const floored = new Set(tests.filter((_, at) => at % 70 === 0));
    const others = forecast
      .map(({ student }) => student)
      .filter((student) => ![...floored].some((row) => row.student === student));
    const after = nextChances(
      await forecastsFrom(
        filesOf(
          tests.map((row) => (floored.has(row) ? { ...row, score: 100 } : row)),
          cuts,
        ),
      ),
      others,
    );
    const changes = nextChances(clean, others).map((chance, at) => after[at] - chance);
    expect(Math.abs(mean(changes))).toBeLessThan(0.004);
    expect(mean(changes.map(Math.abs))).toBeLessThan(0.006);
  });
});

test("a pending last spring makes forecasts conditional, and leaves them as they are otherwise", async () => {
  const pending = await forecastsFrom(
    filesOf(
      tests.map((row) => (row.year === "2025" ? { ...row, exited: 0 } : row)),
      cuts,
    ),
  );
  const students = forecast.map(({ student }) => student);
  expect(students.every((student) => pending.get(student).ifStillClassified)).toBe(true);
  expect(mean(nextChances(pending, students))).toBeCloseTo(mean(nextChances(clean, students)), 2);
});

test("a school's luck in one year does not last, and its habit does", async () => {
  const { tests: lagging } = district(14, "n=2500 lag");
  const schoolChance = async (isHeldBack) => {
    const rows = lagging.map((row) =>
      row.school === "School 1" && isHeldBack(row) ? { ...row, exited: 0 } : row,
    );
    const forecasts = await forecastsFrom(filesOf(rows, cuts));
    const own = lagging.filter(
      ({ school, year, exited, grade }) =>
        school === "School 1" && year === "2025" && exited === "0" && grade !== "8",
    );
    return mean(
      nextChances(
        forecasts,
        own.map(({ student }) => student),
      ),
    );
  };
  const [usual, once, always] = [
    await schoolChance(() => false),
    await schoolChance(({ year }) => year === "2024"),
    await schoolChance(() => true),
  ];
  expect(once).toBeGreaterThan(0.85 * usual);
  expect(always).toBeLessThan(0.5 * usual);
});

test.each(["current", "current=after", "current exitcol=0", "current=after exitcol=0 domains"])(
  "files of current students alone are refused, with what to export: %s",
  async (switches) => {
    const only = district(15, `n=500 ${switches}`);
    await expect(forecastsFrom(filesOf(only.tests, only.cuts))).rejects.toThrow(
      /current students alone.*Export every student/,
    );
    // Nor is there a time to exit, which would be that of the slower students.
    const analysis = await run({ task: "analysis", files: filesOf(only.tests, only.cuts) });
    const [medians] = planningTables(analysis, { table: "medians" });
    expect([timeToExit(releaseOf(analysis, {}), { school: null, by: "" }), medians.rows]).toEqual([null, []]);
  },
);

describe("a student's figures agree with each other", async () => {
  const analysis = await run({ task: "analysis", files });

  test("the estimate lies inside its range, which no seed moves", async () => {
    for (const { exitBy, low, high } of forecast) {
      if (exitBy[0] > 0.02 && exitBy[0] < 0.98)
        expect([low[0] < exitBy[0], exitBy[0] < high[0]]).toEqual([true, true]);
    }
    expect([...(await forecastsFrom(files, { model: { seed: 99 } })).values()]).toEqual([...clean.values()]);
  });

  test("the cut lies inside the score's band just when the chance is between 10% and 90%", () => {
    let checked = 0;
    for (let index = 0; index < 300; index++) {
      const { summary, points } = analysis.student(index);
      const chance = summary.forecast?.years[0]?.exitBy.estimate;
      if (chance === undefined || [0.1, 0.9].some((end) => Math.abs(chance - end) < 0.02)) continue;
      const [{ cut, fitted }] = points.find(({ future }) => future).scores;
      expect(fitted.low < cut && cut < fitted.high).toBe(chance > 0.1 && chance < 0.9);
      checked++;
    }
    expect(checked).toBeGreaterThan(80);
  });
});

describe("a saved model", () => {
  test("gives a class about the same exits from its last one or two years as from its whole history", async () => {
    const ratios = await shortHistoryRatios(plainDistrict(16, "n=1200 domains"));
    for (const ratio of [...ratios["last year"], ...ratios["last two years"]])
      expect(Math.abs(ratio - 1)).toBeLessThan(0.15);
  });

  test("gives newcomers who have two or three tests and no date four fifths of their exits in three springs", async () => {
    const ratios = await shortHistoryRatios(plainDistrict(16, "n=1200 newcomers"));
    for (const tests of ["two", "three"]) expect(ratios[`newcomers, ${tests} tests`][1]).toBeGreaterThan(0.8);
  });

  test("keeps cuts that change, odd years and exit-free springs", async () => {
    const odd = district(17, "n=1200 cutchange=-0.5 dip=2023 lag lowest=0.01");
    const own = filesOf(odd.tests, odd.cuts);
    const [fitted, saved] = [
      await forecastsFrom(own),
      await forecastsFrom({ results: own.results, model: await savedModelOf(own) }),
    ];
    for (const [student, { exitBy, low }] of fitted) {
      expect([...saved.get(student).exitBy, ...saved.get(student).low]).toEqual(
        [...exitBy, ...low].map((value) => expect.closeTo(value, 9)),
      );
    }
  });

  test("with an absurd step is refused", async () => {
    const json = jsonOf(model);
    json.scores[0].step = 300;
    const bytes = new TextEncoder().encode(JSON.stringify(json));
    await expect(forecastsFrom({ results: files.results, model: { ...model, bytes } })).rejects.toThrow(
      /damaged.*"step"/,
    );
  });
});

test("the draws that are saved are those that a named model forecasts from, and its guard says when it acts", async () => {
  const fit = await run({ task: "fit", files, settings: { model: { model: "m5", method: "laplace" } } });
  const written = parseRows([...fit.drawsCsv()].join("").replace("\uFEFF", ""));
  const used = JSON.parse(fit.saveModel()).draws.map(({ scoreTerm }) => scoreTerm[0]);
  expect(written).toHaveLength(4000);
  expect(written.slice(0, used.length).map((draw) => Number(draw["hazard.met_rule"]))).toEqual(
    used.map((value) => expect.closeTo(value, 9)),
  );
  expect(fit.forecast().data.notes.join(" ")).toMatch(/\d+ of 100 draws expected several/);
});
