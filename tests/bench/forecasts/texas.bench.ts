// Texas's own files, with no options, against the simulator's chances. SEEDS sets the districts for each case.
import assert from "node:assert";
import { judgeSecondTest, judgeTexas } from "../../worlds/telpas-outcomes.ts";

const SEEDS = Number(process.env.SEEDS ?? 3);
const CASES = {
  "Three files": {},
  "Two files": { first: 2025 },
  "Three files, slow growth": { pace: 5, top: 1.6 },
  "Two files, fast growth": { first: 2025, pace: 2, top: 2.3 },
  "Two files, 2024 and 2025": { first: 2024, last: 2025 },
  "Two files, a small district": { first: 2025, entrants: 60 },
};

const points = (share) => (100 * share).toFixed(1);
const rows = [];
for (const [name, switches] of Object.entries(CASES)) {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const judged = await judgeTexas(seed, switches, { twoDomains: true });
    const { students, withForecast, wrongTargets, advancedHigh, progress, twoDomains, byGroup } = judged;
    rows.push(judged);
    const said = ({ expected, actual, error, baseline }) =>
      `${points(expected)}% for ${points(actual)}% (error ${error.toFixed(2)}, baseline ${baseline.toFixed(2)})`;
    console.log(
      `${name}, seed ${seed}: ${students} students, ${points(withForecast)}% forecast, ${wrongTargets} wrong targets. Advanced High ${said(advancedHigh)}; progress ${said(progress)}; two domains ${said(twoDomains)}`,
    );
    const gaps = Object.entries(byGroup).map(
      ([group, own]) => `${group} ${points(own.advancedHigh.gap)} and ${points(own.progress.gap)}`,
    );
    console.log(`  Gaps by group: ${gaps.join("; ")}`);
  }
}
for (let seed = 1; seed <= SEEDS; seed++) {
  const { students, actual, both, alone } = await judgeSecondTest(seed, { entrants: 400 });
  const said = ({ expected, brier }) => `${points(expected)}% (Brier ${brier.toFixed(4)})`;
  console.log(
    `A second test, seed ${seed}: of ${students} students ${points(actual)}% met both. Forecast with it ${said(both)}, without it ${said(alone)}`,
  );
}
const worst = (key) => Math.max(...rows.map((own) => Math.abs(own[key].gap)));
console.log(
  `Largest gaps: Advanced High ${points(worst("advancedHigh"))}, progress ${points(worst("progress"))}, two domains ${points(worst("twoDomains"))}`,
);
assert(rows.every(({ withForecast, wrongTargets }) => withForecast >= 0.97 && wrongTargets === 0));
assert(worst("advancedHigh") <= 0.03 && worst("progress") <= 0.05);
