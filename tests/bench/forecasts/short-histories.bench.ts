// Expected exits from a saved model, for classes whose files hold only the last years. SEED tries other districts.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { accessDistrict, growthDistrict, plainDistrict } from "../../worlds/any-district.ts";
import { shortHistoryRatios } from "../../worlds/short-histories.ts";

const SEED = Number(process.env.SEED ?? 1);
const DISTRICTS = {
  ...Object.fromEntries(
    ["", "domains", "lag", "newcomers", "entry"].map((switches) => [
      switches || "no switch",
      () => plainDistrict(SEED, `n=3000 ${switches}`),
    ]),
  ),
  access: () => accessDistrict(SEED, { n: 3000 }),
  "access, no dates": () => accessDistrict(SEED, { n: 3000, dates: 0 }),
  ...(existsSync("../shared/data") && { "real growth": () => growthDistrict(SEED, { entrants: 400 }) }),
};

const rows = {};
for (const [name, make] of Object.entries(DISTRICTS)) rows[name] = await shortHistoryRatios(make());
console.log(
  "Expected exits within one spring / three, over those that the district's files give for the same students.",
);
console.table(
  Object.fromEntries(
    Object.entries(rows).map(([name, row]) => [
      name,
      Object.fromEntries(
        Object.entries(row).map(([kind, ratios]) => [kind, ratios.map((one) => one.toFixed(2)).join(" / ")]),
      ),
    ]),
  ),
);
const strays = (ratios, bar) => ratios.some((ratio) => Math.abs(ratio - 1) > bar);
const misses = Object.entries(rows).flatMap(([name, row]) =>
  Object.keys(row).flatMap((kind) =>
    strays(row[kind], kind.startsWith("last") ? 0.15 : 0.2) ? `${name}: ${kind}` : [],
  ),
);
console.log("Beyond 15% for a class, or 20% for its newcomers:", misses);
// Newcomers without a date are told apart by their scores alone, which often cannot be done. See docs/accuracy.md.
assert(!misses.some((miss) => miss.includes(": last")));
