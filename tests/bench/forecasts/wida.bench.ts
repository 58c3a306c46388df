// Next spring's exits in simulated WIDA districts, across the scale of 2026 and the levels of 2027, with no options.
import assert from "node:assert";
import { forecastDistrict } from "../../worlds/wida-outcomes.ts";

const SEEDS = Number(process.env.SEEDS ?? 2);
// In points of the share who exit.
const LARGEST_ERROR = { overall: 2.5, inGrade: 8 };

const rows = [];
const failures = [];
for (const state of ["IL", "MA", "MN"]) {
  for (const last of [2026, 2027]) {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const before = process.cpuUsage();
      const result = await forecastDistrict(seed, { state, last, entrants: 700 });
      const { user, system } = process.cpuUsage(before);
      const { listed, current, incomplete, error, errorByGrade } = result;
      const holds =
        listed.join() === current.join() &&
        incomplete === 0 &&
        Math.abs(error) <= LARGEST_ERROR.overall &&
        errorByGrade.every((own) => Math.abs(own) <= LARGEST_ERROR.inGrade);
      if (!holds) failures.push(`${state} ${last}, seed ${seed}`);
      rows.push({
        district: `${state} ${last} ${seed}`,
        listed: `${listed.length} of ${current.length}`,
        incomplete,
        error: error.toFixed(1),
        "grades 1 to 5": errorByGrade.map((own) => own.toFixed(1)).join(" "),
        Brier: result.brier.toFixed(4),
        "in 80% range": result.scoresInRange.toFixed(2),
        "lowest domain": result.lowestDomainNamed.toFixed(2),
        seconds: ((user + system) / 1e6).toFixed(1),
      });
    }
  }
}
console.table(rows);
assert.deepEqual(failures, []);
