// Where published growth is wrong: simulated ACCESS districts with forms, ceilings and odd years, beside version 0.2.0.
// The figure is the root mean square distance from the share of 300 redrawn futures in which each student exits.
import assert from "node:assert";
import { join } from "node:path";
import { run } from "../../../web/app/run.ts";
import { accessDistrict, filesOf } from "../../worlds/access.js";
import { rootMeanSquare } from "../../worlds/true-chances.ts";
import { buildRelease } from "../release.ts";

const SIZES = (process.env.SIZES ?? "100,400,1200,4000").split(",").map(Number);
const SEEDS = Number(process.env.SEEDS ?? 2);
const DRAWS = 300;
const released = await import(join(buildRelease(), "dist/api.js"));
const FORECASTERS = {
  released: (files) => released.run({ task: "forecast", years: 3, files }),
  default: (files) => run({ task: "forecast", years: 3, files }),
  "files alone": (files) => run({ task: "forecast", years: 3, files, settings: { reference: false } }),
};

function trueChances({ current, future }) {
  const chances = current.map(() => [0, 0, 0]);
  for (let draw = 1; draw <= DRAWS; draw++)
    future(draw).forEach((tests, at) => {
      if (tests.at(-1).met) for (let k = tests.length - 1; k < 3; k++) chances[at][k] += 1 / DRAWS;
    });
  return chances;
}

const rows = [];
let seed = Number(process.env.FIRST_SEED ?? 1);
for (const n of SIZES) {
  const errors = Object.fromEntries(Object.keys(FORECASTERS).map((name) => [name, [[], []]]));
  for (const state of ["IL", "VA", "MA"])
    for (let repeat = 0; repeat < SEEDS; repeat++) {
      const district = accessDistrict(seed++, { n, state });
      const truth = trueChances(district);
      const said = {};
      for (const [name, forecast] of Object.entries(FORECASTERS)) {
        const { data } = await forecast({ results: filesOf(district) });
        said[name] = new Map([...data.students].map(({ student, exitBy }) => [student, exitBy]));
      }
      district.current.forEach(({ id }, at) => {
        [0, 2].forEach((spring, horizon) => {
          if (Object.values(said).some((own) => own.get(id)?.[spring] === undefined)) return;
          for (const name in said) errors[name][horizon].push(said[name].get(id)[spring] - truth[at][spring]);
        });
      });
    }
  rows.push({
    n,
    ...Object.fromEntries(Object.entries(errors).map(([name, own]) => [name, own.map(rootMeanSquare)])),
  });
}
console.table(
  rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([name, own]) => [name, own.map?.((one) => one.toFixed(4)).join(" / ") ?? own]),
    ),
  ),
);
assert.deepEqual(
  rows.filter((row) => row.n >= 400 && row.default.some((distance, at) => distance > row.released[at])),
  [],
);
