// Forecasts that start from what is known before the files.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { run } from "../../../web/app/run.ts";
import { district, filesOf, forecastsFrom, mean, savedModelOf } from "../../worlds/judge.ts";
import { quantilesOf, regressionsOf } from "../../worlds/published-growth.js";
import { csvFile } from "../../worlds/rows.ts";
import { classOf, districtOf, errorsOf, forecastOf, rootMeanSquare } from "../../worlds/true-chances.ts";
import { widaDistrict } from "../../worlds/wida.js";
import { filesOf as widaFiles } from "../../worlds/wida-outcomes.ts";
import { hasShared, needsShared } from "../analysis/helpers.ts";

const ILLINOIS = { test: "wida", exitRule: "illinois" };

/** One child's scores, of which the last is of spring 2024. */
const childFiles = (grade, scores) => ({
  results: [
    csvFile(
      "class.csv",
      scores.map((score, at) => {
        const back = scores.length - 1 - at;
        return { student: "A", year: 2024 - back, grade: grade - back, score };
      }),
    ),
  ],
});
const childOf = async (grade, scores) => (await forecastsFrom(childFiles(grade, scores), ILLINOIS)).get("A");
const expectedExits = (forecasts) => mean([...forecasts.values()].flatMap(({ exitBy }) => exitBy[0] ?? []));

describe("published growth", () => {
  test("one score gets chances, and the output says what they rest on", async () => {
    const { data } = await run({ task: "forecast", files: childFiles(3, [350]), settings: ILLINOIS });
    const [{ exitBy, low, high }] = data.students;
    expect(exitBy).toHaveLength(5);
    expect(high[0] - low[0]).toBeGreaterThan(0.1);
    expect(data.reference.source).toMatch(/Center for Assessment/);
    expect(data.basis).toBe(
      "Chances rest on published growth in six states, from before the pandemic and the new test.",
    );
    const targets = await run({ task: "targets", files: childFiles(3, [350]), settings: ILLINOIS });
    expect(targets.data.basis).toBe(data.basis);
    await expect(forecastsFrom(childFiles(3, [350]), { ...ILLINOIS, reference: false })).rejects.toThrow(
      /only one year/,
    );
  });

  // The published quantiles are the independent source. The summary is a normal line through them, good to a fifth of an SD.
  test("a family is told what the outlook rests on", async () => {
    const results = [
      {
        name: "one.csv",
        bytes: new TextEncoder().encode("student,year,grade,test,score\na,2026,3,ACCESS,350\n"),
      },
    ];
    const { data } = await run({ task: "families", files: { results }, settings: { exitRule: 4.8 } });
    expect([...data.rows].map((row) => row.forecast + row.forecast_2)).toEqual([
      expect.stringContaining("six states"),
    ]);
  });

  test.skipIf(!hasShared)(`next spring's range is the published one${needsShared}`, async () => {
    for (const [grade, score] of [
      [1, 290],
      [4, 350],
      [7, 360],
      [10, 370],
    ]) {
      const quantiles = quantilesOf(regressionsOf("pooled")(grade + 1, 1), [score]);
      const { nextScore } = await childOf(grade, [score]);
      for (const [end, at] of Object.entries({ low: 10, estimate: 50, high: 90 }))
        expect(Math.abs(nextScore[end] - (quantiles[at - 1] + quantiles[at]) / 2)).toBeLessThan(4);
    }
  });

  test("a lower last score never raises a chance", async () => {
    const score = fc.integer({ min: 100, max: 330 });
    const earlier = fc.array(fc.integer({ min: 220, max: 300 }), { maxLength: 1 });
    const property = fc.asyncProperty(
      fc.integer({ min: 3, max: 10 }),
      earlier,
      score,
      score,
      async (grade, before, a, b) => {
        const lower = await childOf(grade, [...before, Math.min(a, b)]);
        const higher = await childOf(grade, [...before, Math.max(a, b)]);
        // The normal distribution is tabulated to 1e-5, and the futures are a lattice.
        lower.exitBy.forEach((chance, spring) => {
          expect(chance).toBeLessThanOrEqual(higher.exitBy[spring] + 1e-4);
        });
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  test("a target at the exit level has the chance of exit", async () => {
    const files = { results: widaFiles(widaDistrict(1, { entrants: 30 })) };
    const forecasts = await forecastsFrom(files);
    const { data } = await run({ task: "targets", files, settings: { target: "steps" } });
    const atExit = [...data.students].filter(
      ({ targetLevel, chance }) => targetLevel === 4.8 && chance !== null,
    );
    expect(atExit.length).toBeGreaterThan(20);
    for (const { student, chance } of atExit) expect(chance).toBeCloseTo(forecasts.get(student).exitBy[0], 4);
  });

  test("one more student moves the others by under .01 on average, even where a fit becomes possible", async () => {
    const { o, students } = widaDistrict(2, { entrants: 15 });
    const mixed = students.toSorted((a, b) => ((a.id * 37) % 101) - ((b.id * 37) % 101));
    const withFirst = async (count) => {
      const files = { results: widaFiles({ o, students: mixed.slice(0, count) }) };
      const { data } = await run({ task: "forecast", years: 3, files });
      return {
        chances: new Map([...data.students].map((own) => [own.student, own.exitBy])),
        model: data.model,
      };
    };
    let before = await withFirst(100);
    for (let count = 101; count <= 104; count++) {
      const after = await withFirst(count);
      const moves = [...before.chances].flatMap(([id, own]) =>
        own.map((chance, spring) => Math.abs(chance - after.chances.get(id)[spring])),
      );
      expect(mean(moves)).toBeLessThan(0.01);
      before = after;
    }
  });

  test("exits that staff hold back lower the chance of exit, and not that of meeting the rule", async () => {
    const { students } = widaDistrict(3, { entrants: 25, last: 2025 });
    const rows = students.flatMap(({ id, tests }) =>
      tests
        .filter(({ year }) => year <= 2025)
        .map(({ year, grade, results, met }) => ({
          student: id,
          year,
          grade,
          score: results.Overall.score,
          exited: Number(met && id % 2 === 0),
        })),
    );
    const forecasts = [
      ...(await forecastsFrom({ results: [csvFile("tests.csv", rows)] }, ILLINOIS)).values(),
    ];
    const total = (key) => mean(forecasts.flatMap((own) => own[key][0] ?? []));
    expect(total("exitBy") / total("meetsRuleBy")).toBeGreaterThan(0.35);
    expect(total("exitBy") / total("meetsRuleBy")).toBeLessThan(0.75);
  });

  test("a saved model forecasts as its district did, whoever else is in the class", async () => {
    const made = widaDistrict(4, { entrants: 40, state: "MA" });
    const files = { results: widaFiles(made) };
    const [model, whole] = [await savedModelOf(files), await forecastsFrom(files)];
    const again = await forecastsFrom({ ...files, model });
    for (const [id, { exitBy }] of whole)
      expect(again.get(id).exitBy.at(-1) ?? 0).toBeCloseTo(exitBy.at(-1) ?? 0, 9);
    const some = made.students.filter(({ id }) => id % 5 === 0);
    const alone = await forecastsFrom({ results: widaFiles({ ...made, students: some }), model });
    expect(alone.size).toBeGreaterThan(20);
    for (const [id, { exitBy }] of alone) expect(exitBy[0] ?? 0).toBeCloseTo(whole.get(id).exitBy[0] ?? 0, 9);
  });

  test("Evidence tests the reference beside the rest", async () => {
    const files = { results: widaFiles(widaDistrict(5, { entrants: 60 })) };
    const { data } = await run({ task: "evidence", files });
    const [{ model, reference }] = data.evaluation.pastYears.horizons;
    // These students do not grow as the published ones did.
    expect(model.brier).toBeLessThan(reference.brier);
  });
});

// Small twins of the benchmark real-growth.
describe.skipIf(!hasShared)(`districts that grow as real students did${needsShared}`, () => {
  test("250 students are forecast near their true chances", async () => {
    const errors = [];
    for (const shift of [-0.25, 0.25]) {
      const made = districtOf(250, 7, { growth: "IN", exit: 4.2, shift, paths: 400 });
      errors.push(...errorsOf(made, await forecastOf(made))[0]);
    }
    expect(rootMeanSquare(errors)).toBeLessThan(0.06);
  });

  test("files of current students alone are not forecast too low", async () => {
    const whole = districtOf(3000, 8, { exit: 4.2, schools: 1, schoolSd: 0, yearSd: 0, paths: 200 });
    const current = classOf(whole, Infinity);
    expect(Math.abs(mean(errorsOf(current, await forecastOf(current))[0]))).toBeLessThan(0.02);
  });
});

describe("a saved model as the reference", () => {
  const modelFrom = async ({ tests, cuts }) => {
    const fit = await run({ task: "fit", files: filesOf(tests, cuts), settings: { publisher: "The state" } });
    return { name: "state.json", bytes: new TextEncoder().encode(fit.saveModel()) };
  };
  const fourDomains = modelFrom(district(1, "n=400 domains"));
  const oneScore = modelFrom(district(1, "n=600"));
  const small = district(2, "n=30 domains");

  test("gives every child of a four-domain district of 30 a forecast, and names its publisher", async () => {
    const files = { ...filesOf(small.tests, small.cuts), reference: await fourDomains };
    const { data } = await run({ task: "forecast", files });
    const forecast = [...data.students]
      .filter(({ exitBy }) => exitBy.length > 0)
      .map(({ student }) => student);
    expect(small.truth.length).toBeGreaterThan(10);
    expect(forecast).toEqual(expect.arrayContaining(small.truth.map(({ student }) => student)));
    expect(data.reference).toMatchObject({ name: /The state/, source: /published by The state/ });
  });

  test("applies the user's own cuts, and its own where there are none", async () => {
    const { tests } = district(3, "n=30 years=1");
    const { cuts } = district(1, "n=30");
    const reference = await oneScore;
    const withCuts = async (rise) =>
      expectedExits(
        await forecastsFrom({
          ...filesOf(
            tests,
            rise === null ? null : cuts.map((row) => ({ ...row, cut: Number(row.cut) + rise })),
          ),
          reference,
        }),
      );
    expect(await withCuts(null)).toBeCloseTo(await withCuts(0), 9);
    expect(await withCuts(15)).toBeLessThan(0.7 * (await withCuts(0)));
  });

  test("counts domains from the user's cuts, so that harder cuts move no forecast of a score", async () => {
    const tests = small.tests.filter(({ year }) => year === "2025");
    const reference = await fourDomains;
    const withCuts = async (rise) => {
      const moved = (value, key) => (/^level/.test(key) ? Number(value) + rise : value);
      const cuts = small.cuts.map((row) =>
        Object.fromEntries(Object.entries(row).map(([key, value]) => [key, moved(value, key)])),
      );
      return forecastsFrom({ ...filesOf(tests, cuts), reference });
    };
    const [usual, harder] = [await withCuts(0), await withCuts(12)];
    expect(expectedExits(harder)).toBeLessThan(0.8 * expectedExits(usual));
    for (const [id, { domains }] of usual)
      if (domains)
        expect(harder.get(id).domains.reading.expectedGain).toBeCloseTo(domains.reading.expectedGain, 6);
  });

  test("is adjusted toward the district's own growth, and saved with it", async () => {
    const { tests, cuts } = district(4, "n=60 gain=3.6");
    const files = { ...filesOf(tests, cuts), reference: await oneScore };
    const adjusted = await forecastsFrom(files);
    const asItStands = await forecastsFrom({ ...filesOf(tests), model: await oneScore });
    expect(expectedExits(adjusted)).toBeGreaterThan(1.1 * expectedExits(asItStands));
    const again = await forecastsFrom({ ...filesOf(tests), model: await savedModelOf(files) });
    expect(expectedExits(again)).toBeCloseTo(expectedExits(adjusted), 9);
  });

  test("serves another state's rule, for WIDA", async () => {
    const reference = await savedModelOf({ results: widaFiles(widaDistrict(6, { entrants: 40 })) });
    const results = widaFiles(widaDistrict(7, { entrants: 4, state: "MA" }));
    const { data } = await run({ task: "forecast", files: { results, reference } });
    expect(data.notes.join(" ")).toMatch(/Massachusetts/);
    expect([...data.students].every(({ exitBy }) => exitBy.length > 0)).toBe(true);
  });
});
