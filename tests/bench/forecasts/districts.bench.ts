// The default forecasts in districts that do not follow the model. SEED, SWITCHES and CUTS=0 try other ones.
import assert from "node:assert/strict";
import { judgeDistrict } from "../../worlds/judge.ts";

const DISTRICTS = [
  "",
  "years=2",
  "shape=log years=3",
  "lowest=0.015",
  "pending=0",
  "dip=2025",
  "dip=2023 attrition",
  "cutchange=-0.5",
  "lag",
  "newcomers",
  "plateau retain",
  "partial=0.3",
  "domains lowest=0.01",
  "domains pending=0 lag",
];
const { SEED = 1, SWITCHES = "", CUTS = 1 } = process.env;
const points = (share) => Number((100 * share).toFixed(1));

const rows = {};
for (const switches of DISTRICTS) {
  const withCuts = Number(CUTS) === 1 || switches.includes("domains");
  const { students, withoutForecast, gap1, gap3, brier, baselineBrier } = await judgeDistrict(
    Number(SEED),
    `n=4000 ${SWITCHES} ${switches}`,
    { withCuts },
  );
  rows[switches || "no switch"] = {
    students,
    withoutForecast,
    "gap, 1 year": points(gap1),
    "gap, 3 years": points(gap3),
    "Brier ratio": Number((brier / baselineBrier).toFixed(3)),
    meets: Math.abs(gap1) <= 0.03 && Math.abs(gap3) <= 0.06 && brier <= baselineBrier,
  };
}
console.table(rows);
const met = Object.values(rows).filter(({ meets }) => meets).length;
console.log(
  `${met} of ${DISTRICTS.length} are within 3 points in one year and 6 in three, and no worse than the baseline.`,
);
assert(met >= 12, "Fewer than 12 districts meet the bar.");
assert(
  Object.values(rows).every(
    (row) => Math.max(Math.abs(row["gap, 1 year"]), Math.abs(row["gap, 3 years"])) < 12,
  ),
  "A district is 12 points out.",
);
