// The distance from each child's true chance, in districts that grow as one state's students did. It needs ../shared.
// GROWTH names other states' regressions, and SEEDS and SIZES make it longer or shorter.
import assert from "node:assert";
import { mean } from "../../worlds/judge.ts";
import { classOf, districtOf, errorsOf, forecastOf, rootMeanSquare } from "../../worlds/true-chances.ts";

const STATES = (process.env.GROWTH ?? "IN,HI").split(",");
const SEEDS = Number(process.env.SEEDS ?? 1);
const SIZES = process.env.SIZES?.split(",");
const CLASS = "class";
// The largest root mean square distance, for one spring and for three, and how many districts each setting needs.
const AIMS = {
  [CLASS]: { bars: [0.08, 0.15], repeats: 2 },
  35: { bars: [0.055, 0.1], repeats: 4 },
  250: { bars: [0.048, 0.08], repeats: 2 },
  900: { bars: [0.04, 0.065], repeats: 1 },
  4000: { bars: [0.036, 0.058], repeats: 1 },
};
const SETTINGS = STATES.flatMap((growth) =>
  [4, 4.2, 4.8].flatMap((exit) => [-0.25, 0, 0.25].map((shift) => ({ growth, exit, shift }))),
);

const rows = [];
let seed = Number(process.env.FIRST_SEED ?? 1);
for (const size of SIZES ?? [CLASS, 35, 250, 900, 4000]) {
  const { bars, repeats } = AIMS[size];
  const errors = [[], []];
  const students = [];
  for (const switches of SETTINGS)
    for (let repeat = 0; repeat < repeats * SEEDS; repeat++) {
      const whole = districtOf(size === CLASS ? 100 : Number(size), seed++, switches);
      const district = size === CLASS ? classOf(whole) : whole;
      const forecasts = await forecastOf(district, size === CLASS ? { first: whole.o.last } : {});
      errorsOf(district, forecasts).forEach((own, at) => {
        errors[at].push(...own);
      });
      students.push(district.students.length);
    }
  const known = errors.map((own) => own.filter((error) => !Number.isNaN(error)));
  const forecast = Math.min(...known.map((own, at) => own.length / errors[at].length));
  const distances = known.map(rootMeanSquare);
  rows.push({
    size,
    students: Math.round(mean(students)),
    forecast: forecast.toFixed(3),
    "one spring": distances[0].toFixed(4),
    "three springs": distances[1].toFixed(4),
    bias: known.map((own) => mean(own).toFixed(3)).join(" "),
    holds: forecast >= 0.98 && distances.every((distance, at) => distance <= bars[at]),
  });
}
console.table(rows);
assert.deepEqual(
  rows.filter(({ holds }) => !holds),
  [],
);
