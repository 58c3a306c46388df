// How far one more student moves the others' chances, from the files alone. SEED and RUN try other and longer runs.
import assert from "node:assert/strict";
import { accessDistrict, filesOfDistrict, plainDistrict } from "../../worlds/any-district.ts";
import { forecastsFrom, mean } from "../../worlds/judge.ts";

const SEED = Number(process.env.SEED ?? 1);
const RUN = Number(process.env.RUN ?? 12);
const DISTRICTS = {
  "one score": plainDistrict(SEED, "n=600"),
  "lagging exits, three years": plainDistrict(SEED, "n=600 lag years=3"),
  "four domains": plainDistrict(SEED, "n=600 domains"),
  access: accessDistrict(SEED, { n: 600, state: "VA" }),
};

const rows = {};
for (const [name, district] of Object.entries(DISTRICTS))
  for (const from of [100, 200, 500 - RUN / 2]) {
    const steps = [];
    let before = null;
    for (let count = from; count <= from + RUN; count++) {
      const after = await forecastsFrom(filesOfDistrict(district, count), district.settings);
      const moves = [...(before?.values() ?? [])].flatMap(({ student, exitBy }) =>
        exitBy.slice(0, 3).map((chance, spring) => Math.abs(chance - after.get(student).exitBy[spring])),
      );
      if (before) steps.push(mean(moves.filter(Number.isFinite)));
      before = after;
    }
    rows[`${name}, from ${from}`] = {
      mean: Number(mean(steps).toFixed(4)),
      largest: Number(Math.max(...steps).toFixed(4)),
    };
  }
console.log("A step is the mean move of the others' chances within one to three springs.");
console.table(rows);
assert(Object.values(rows).every((row) => row.mean < 0.01));
