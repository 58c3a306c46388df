// How often a district's 80% ranges hold, with the reference and from the files alone. It needs ../shared.
// Each district has many next springs, so its coverage is known, and not just whether one spring fell inside.
// WORLDS, FORECASTERS and YEARS take lists, and SEEDS, FIRST_SEED and ENTRANTS numbers.
import assert from "node:assert";
import { run } from "../../../web/app/run.ts";
import * as access from "../../worlds/access.js";
import { mean } from "../../worlds/judge.ts";
import { filesOf, growthDistrict, leastToReach } from "../../worlds/wida-growth.js";

const listIn = (name, usual) => (process.env[name] ?? usual).split(",");
const SEEDS = Number(process.env.SEEDS ?? 12);
const ENTRANTS = Number(process.env.ENTRANTS ?? 150);
const [LAST, PATHS] = [2026, 300];

/** By next spring: `totals` has the exits, and `reaches` says whether a student's test is at a level. */
const WORLDS = {
  growth(seed, at, first) {
    const [growth, exit, shift] = [
      ["IN", "HI"][at % 2],
      [4, 4.2, 4.8][at % 3],
      [-0.25, 0, 0.25, 0][(at >> 1) % 4],
    ];
    const district = growthDistrict(seed, {
      growth,
      exit,
      shift,
      first,
      last: LAST,
      entrants: ENTRANTS,
      yearSd: 0.13,
      paths: PATHS,
    });
    const students = district.truth.map(({ student, grade, nextScores }) => ({
      id: student.id,
      reaches(level) {
        const least = leastToReach(level, grade, LAST + 1);
        return Array.from(nextScores, (score) => score >= least);
      },
    }));
    return { results: filesOf(district), settings: { exitRule: exit }, totals: district.totals, students };
  },
  access(seed, at, first) {
    const district = access.accessDistrict(seed, {
      n: ENTRANTS * (LAST - first + 4),
      first,
      state: ["IL", "VA", "MA"][at % 3],
    });
    const futures = Array.from({ length: PATHS }, (_, draw) => district.future(draw, 1).flat());
    const levelOf = ({ old, grade, year }) => access.reported("Overall", old.Overall, grade, year).level;
    const students = district.current.map(({ id }, one) => ({
      id,
      reaches: (level) => futures.map((tests) => levelOf(tests[one]) >= level),
    }));
    const totals = futures.map((tests) => tests.filter(({ met }) => met).length);
    return { results: access.filesOf(district), settings: {}, totals, students };
  },
};
const FORECASTERS = { default: {}, alone: { reference: false } };

const shareInside = (values, { low, high }) => mean(values.map((value) => value >= low && value <= high));

async function coverageIn({ results, settings, totals, students }, forecaster) {
  const asked = {
    files: { results },
    settings: { ...settings, ...FORECASTERS[forecaster], target: "steps" },
  };
  const analysis = await run({ task: "analysis", ...asked });
  const { exits, listed } = analysis.report.expectedExits;
  const everyone = listed.at(-1);
  const { data } = await run({ task: "targets", ...asked }, { analysis });
  const targets = new Map([...data.students].map((own) => [own.student, own]));
  const met = students.flatMap(({ id, reaches }) =>
    targets.get(id)?.chance > 0 ? [reaches(targets.get(id).targetLevel)] : [],
  );
  return {
    exits: shareInside(totals, { low: exits.low[everyone], high: exits.high[everyone] }),
    targets: shareInside(
      totals.map((_, path) => mean(met.map((own) => own[path]))),
      data.schools[0].expected.share,
    ),
  };
}

const rows = [];
let seed = Number(process.env.FIRST_SEED ?? 1);
for (const world of listIn("WORLDS", "growth,access"))
  for (const years of listIn("YEARS", "1,2,3,5").map(Number)) {
    // One year of files gives no forecast by itself.
    const forecasters = listIn("FORECASTERS", "default,alone").filter(
      (name) => years > 1 || name !== "alone",
    );
    const held = forecasters.map(() => []);
    for (let at = 0; at < SEEDS; at++, seed++) {
      if (forecasters.length === 0) continue;
      const district = WORLDS[world](seed, at, LAST + 1 - years);
      for (const [one, name] of forecasters.entries()) held[one].push(await coverageIn(district, name));
    }
    forecasters.forEach((forecaster, one) => {
      const [exits, targets] = ["exits", "targets"].map((figure) =>
        Number(mean(held[one].map((own) => own[figure])).toFixed(2)),
      );
      rows.push({ world, forecaster, years, exits, targets });
    });
  }
console.table(rows);

// The aim is set for the default where years differ by 0.13 SDs. The other rows show what happens beyond it.
const aimed = rows.filter(
  ({ world, forecaster, years }) => world === "growth" && forecaster === "default" && years > 1,
);
for (const figure of aimed.length > 0 ? ["exits", "targets"] : []) {
  const shares = aimed.map((row) => row[figure]);
  assert(mean(shares) >= 0.75 && mean(shares) <= 0.88 && Math.min(...shares) >= 0.7, figure);
}
