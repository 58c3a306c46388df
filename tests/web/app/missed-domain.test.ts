// A WIDA test without one of its domains, and so without an overall score.
import { describe, expect, test } from "vitest";
import { fieldsOf } from "../../../web/analysis/students/fields.ts";
import { studentAt } from "../../../web/analysis/students/student-table.ts";
import { run } from "../../../web/app/run.ts";
import { accessDistrict, filesOf } from "../../worlds/access.js";
import { forecastsFrom, savedModelOf } from "../../worlds/judge.ts";
import { rootMeanSquare } from "../../worlds/true-chances.ts";

const district = accessDistrict(41, { n: 700, partial: 0 });
const chosen = district.current.filter((_, at) => at % 3 === 0);
const lacking = (student, lacks) => ({ ...student, tests: student.tests.map((one) => ({ ...one, lacks })) });
const filesWithout = (lacks, students = district.students) => ({
  results: filesOf({
    ...district,
    students: students.map((one) => (chosen.includes(one) ? lacking(one, lacks) : one)),
  }),
});

test.for([undefined, false])(
  "without listening, chances are near those from whole tests: reference %s",
  async (reference) => {
    const [whole, part] = [
      await forecastsFrom(filesWithout(null), { reference }),
      await forecastsFrom(filesWithout("Listening"), { reference }),
    ];
    for (const spring of [0, 2]) {
      const forecast = chosen.filter(({ id }) => whole.get(id).exitBy.length > spring);
      expect(forecast.length).toBeGreaterThan(50);
      expect(
        rootMeanSquare(forecast.map(({ id }) => part.get(id).exitBy[spring] - whole.get(id).exitBy[spring])),
      ).toBeLessThan(0.1);
    }
  },
);

test.for([undefined, false])(
  "a weightier domain leaves next spring's score less sure: reference %s",
  async (reference) => {
    const model = await savedModelOf(filesWithout(null), { reference });
    const widthWithout = async (lacks) => {
      const forecasts = await forecastsFrom({ ...filesWithout(lacks, chosen), model });
      return [...forecasts.values()].reduce(
        (sum, { nextScore }) => sum + (nextScore ? nextScore.high - nextScore.low : 0),
        0,
      );
    };
    expect(await widthWithout("Reading")).toBeGreaterThan(1.02 * (await widthWithout(null)));
  },
);

test("from a saved model, classmates do not change the estimate", async () => {
  const model = await savedModelOf(filesWithout(null));
  const [all, alone] = [
    await forecastsFrom({ ...filesWithout("Listening"), model }),
    await forecastsFrom({ ...filesWithout("Listening", chosen), model }),
  ];
  for (const { id } of chosen) expect(alone.get(id).exitBy).toEqual(all.get(id).exitBy);
});

describe("a child far above the cut in the three domains that she took", async () => {
  const top = { Listening: 480, Reading: 440, Speaking: 460, Writing: 450, Literacy: 445, Overall: 452 };
  const tests = [2025, 2026].map((year) => ({
    year,
    grade: year - 2022,
    old: top,
    lacks: "Listening",
    school: "Elementary 1",
  }));
  const files = {
    results: filesOf({
      ...district,
      students: [{ id: "0000000", entry: 2025, tests }, ...district.students.slice(0, 30)],
    }),
  };
  const analysis = await run({ task: "analysis", files });
  const child = studentAt(analysis.report.students, 0);

  test("has not exited, and has a forecast, a target and no domain to work on", () => {
    expect(child).toMatchObject({ id: "0000000", standing: "current", score: null, toWorkOn: null });
    expect(child.estimate).toMatchObject({ level: 6, without: ["listening"] });
    expect(child.forecast.years[0].exitBy.estimate).toBeGreaterThan(0.9);
    expect(child.target).toMatchObject({ level: 4.8, metLast: null });
  });

  test("is labeled as estimated wherever she is shown", async () => {
    const fields = fieldsOf(analysis.report);
    expect([fields.level.value(child), fields.estimated_level.value(child)]).toEqual([null, 6]);
    expect(fields.note.value(child)).toMatch(/Estimated level 6.0, without listening/);
    for (const task of ["forecast", "targets"]) {
      const { data } = await run({ task, files }, { analysis });
      expect([...data.students][0].estimatedLevel).toBe(6);
    }
    const letters = [...(await run({ task: "families", files }, { analysis })).csv()].join("");
    const own = letters.split("\n").find((line) => line.includes("0000000"));
    expect(own).toMatch(/we estimate an overall level of about 6.0.*Ask the school what your child needs/);
    expect(own).not.toMatch(/must be at least/);
  });
});
