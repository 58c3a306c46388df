// What a teacher may take for granted of the default forecaster. `npm run bench steps` has more of the second.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { district, filesOf, forecastsFrom, mean, savedModelOf } from "../../worlds/judge.ts";

const SCORES = ["score", "listening", "speaking", "reading", "writing"];
const lowered = (row, points) => ({
  ...row,
  ...Object.fromEntries(
    SCORES.filter((name) => name in row).map((name) => [name, Math.max(100, row[name] - points)]),
  ),
});

function historiesIn(tests) {
  const histories = new Map();
  for (const row of tests) histories.set(row.student, [...(histories.get(row.student) ?? []), row]);
  return [...histories.values()];
}

test.for(["n=150", "n=900 lowest=0.015", "n=900 lag", "n=600 years=2", "n=400 domains", "n=600 newcomers"])(
  "a lower last score never raises a chance, down to the scale's floor: %s",
  async (switches) => {
    const { tests, cuts } = district(31, switches);
    const model = await savedModelOf(filesOf(tests, cuts));
    const current = historiesIn(tests).filter(
      (rows) => rows.at(-1).year === "2025" && rows.at(-1).exited === "0" && rows.at(-1).grade !== "12",
    );
    const twins = fc.record({
      rows: fc.constantFrom(...current),
      kept: fc.integer({ min: 1, max: 5 }),
      start: fc.oneof(fc.integer({ min: -20, max: 40 }), fc.integer({ min: 0, max: 300 })),
      gap: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 600 })),
    });
    const cases = fc.sample(twins, { numRuns: 200, seed: 1 });
    // Histories are whole or cut short, and every student is one whom the files may show part-way.
    for (const firstYear of [2021, 2025]) {
      const rows = cases.flatMap(({ rows: own, kept, start, gap }, at) =>
        [start, start + gap].flatMap((points, twin) =>
          [...own.slice(-kept, -1), lowered(own.at(-1), points)]
            .filter(({ year }) => year >= firstYear)
            .map((row) => ({ ...row, student: `${at} ${twin}` })),
        ),
      );
      const forecasts = await forecastsFrom({
        ...filesOf([...rows, ...tests.filter(({ year }) => year >= firstYear)]),
        model,
      });
      const rises = cases.flatMap((_, at) => {
        const [higher, lower] = [0, 1].map((twin) => forecasts.get(`${at} ${twin}`).exitBy);
        return lower.map((chance, spring) => chance - higher[spring]);
      });
      expect(Math.min(...rises)).toBeLessThan(-0.3);
      // The futures are a lattice, whose error is below this.
      expect(Math.max(...rises)).toBeLessThan(0.001);
    }
  },
);

test.for([
  [500, ""],
  [500, "domains"],
  [101, "lag"],
])("student %i moves the others' chances by next to nothing: %s", async ([count, switches]) => {
  const { tests, cuts } = district(32, `n=${count} ${switches}`);
  const [before, after] = [
    await forecastsFrom(filesOf(historiesIn(tests).slice(0, -1).flat(), cuts)),
    await forecastsFrom(filesOf(tests, cuts)),
  ];
  const moves = [...before.values()].flatMap(({ student, exitBy }) =>
    exitBy.slice(0, 3).map((chance, spring) => Math.abs(chance - after.get(student).exitBy[spring])),
  );
  expect(mean(moves)).toBeLessThan(0.01);
});

test("with under five recorded exits, forecasts are those of the same file without its exit column", async () => {
  const { tests, cuts } = district(33, "n=300");
  const recorded = tests.filter(({ exited }) => exited === "1").slice(0, 4);
  const few = await forecastsFrom(
    filesOf(
      tests.map((row) => ({ ...row, exited: Number(recorded.includes(row)) })),
      cuts,
    ),
  );
  const without = await forecastsFrom(
    filesOf(
      tests.map(({ exited: _, ...row }) => row),
      cuts,
    ),
  );
  const forecast = [...without.values()].filter(({ exitBy }) => exitBy.length > 0);
  expect(forecast.length).toBeGreaterThan(80);
  for (const { student, exitBy } of forecast) expect(few.get(student).exitBy[0]).toBeCloseTo(exitBy[0], 6);
  expect(few.notes.join(" ")).toMatch(/too few exits to learn how they are decided/);
});

describe("a student whose entry is not known", async () => {
  const { tests, cuts } = district(34, "n=2000 newcomers");
  const model = await savedModelOf(filesOf(tests, cuts));
  const json = JSON.parse(new TextDecoder().decode(model.bytes));
  const newest = tests.filter(
    ({ year, grade, exited }) => year === "2025" && grade === "5" && exited === "0",
  );

  test("is more likely a newcomer with a very low first score, and is then expected to gain more", async () => {
    const sure = { ...json, combined: { ...json.combined, newcomerOdds: null } };
    const gainsBy = async (bytes) => {
      const forecasts = await forecastsFrom({ ...filesOf(newest), model: { ...model, bytes } });
      return newest
        .toSorted((a, b) => a.score - b.score)
        .map(({ student }) => forecasts.get(student).nextScore.estimate);
    };
    const [unsure, partway] = [
      await gainsBy(model.bytes),
      await gainsBy(new TextEncoder().encode(JSON.stringify(sure))),
    ];
    expect(unsure[0] - partway[0]).toBeGreaterThan(5);
    expect(Math.abs(unsure.at(-1) - partway.at(-1))).toBeLessThan(2);
  });

  test("has the same chances whoever their classmates are", async () => {
    const [whole, few] = [
      await forecastsFrom({ ...filesOf(newest), model }),
      await forecastsFrom({ ...filesOf(newest.slice(0, 2)), model }),
    ];
    for (const [student, { exitBy }] of few) expect(whole.get(student).exitBy).toEqual(exitBy);
  });
});
