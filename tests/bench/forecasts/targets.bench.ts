// The share expected to meet equal-step targets in simulated WIDA districts, beside the share who then do.
import assert from "node:assert";
import { targetsOfDistrict } from "../../worlds/target-outcomes.ts";

const SEEDS = Number(process.env.SEEDS ?? 2);
// In points of the share.
const LARGEST_ERROR = 4;

const rows = [];
for (const state of ["IL", "MA", "MN"])
  for (const last of [2026, 2027])
    for (let seed = 1; seed <= SEEDS; seed++)
      rows.push({
        district: `${state} ${last} ${seed}`,
        ...(await targetsOfDistrict(seed, { state, last, entrants: 400 })),
      });
console.table(
  rows.map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([key, value]) => [key, value.toFixed ? Number(value.toFixed(3)) : value]),
    ),
  ),
);
assert.deepEqual(
  rows.filter(
    ({ expected, actual, scoreDisagrees }) =>
      Math.abs(expected - actual) > LARGEST_ERROR || scoreDisagrees > 0,
  ),
  [],
);
