// How often a district's 80% ranges hold, where years differ by 0.13 SDs of growth. It needs ../shared.
// Each district has 400 next springs, so its coverage is known, and not just whether one spring fell inside.
import assert from "node:assert";
import { run } from "../../../web/app/run.ts";
import { mean } from "../../worlds/judge.ts";
import { filesOf, growthDistrict, leastToReach } from "../../worlds/wida-growth.js";

const SEEDS = Number(process.env.SEEDS ?? 12);
const ENTRANTS = Number(process.env.ENTRANTS ?? 150);
const YEARS = (process.env.YEARS ?? "1,2,3,5").split(",").map(Number);
const [LAST, PATHS] = [2026, 400];

const shareInside = (values, { low, high }) => mean(values.map((value) => value >= low && value <= high));

const rows = [];
let seed = Number(process.env.FIRST_SEED ?? 1);
for (const years of YEARS) {
  const held = { exits: [], targets: [] };
  for (let at = 0; at < SEEDS; at++) {
    const [growth, exit, shift] = [
      ["IN", "HI"][at % 2],
      [4, 4.2, 4.8][at % 3],
      [-0.25, 0, 0.25, 0][(at >> 1) % 4],
    ];
    const springs = { first: LAST + 1 - years, last: LAST };
    const district = growthDistrict(seed++, {
      growth,
      exit,
      shift,
      ...springs,
      entrants: ENTRANTS,
      yearSd: 0.13,
      paths: PATHS,
    });
    const asked = { files: { results: filesOf(district) }, settings: { exitRule: exit, target: "steps" } };
    const analysis = await run({ task: "analysis", ...asked });
    const { exits } = analysis.report.expectedExits;
    const everyone = analysis.report.expectedExits.listed.at(-1);
    held.exits.push(shareInside(district.totals, { low: exits.low[everyone], high: exits.high[everyone] }));

    const { data } = await run({ task: "targets", ...asked }, { analysis });
    const levels = new Map([...data.students].map(({ student, targetLevel }) => [student, targetLevel]));
    const met = Array(PATHS).fill(0);
    for (const { student, grade, nextScores } of district.truth) {
      const least = leastToReach(levels.get(student.id), grade, LAST + 1);
      for (let path = 0; path < PATHS; path++)
        met[path] += (nextScores[path] >= least) / district.truth.length;
    }
    held.targets.push(shareInside(met, data.schools[0].expected.share));
  }
  rows.push({ years, exits: mean(held.exits), targets: mean(held.targets) });
}
console.table(
  rows.map(({ years, exits, targets }) => ({ years, exits: exits.toFixed(2), targets: targets.toFixed(2) })),
);
const judged = rows.filter(({ years }) => years > 1);
for (const figure of ["exits", "targets"]) {
  const shares = judged.map((row) => row[figure]);
  assert.ok(mean(shares) >= 0.75 && mean(shares) <= 0.88 && Math.min(...shares) >= 0.7, figure);
}
