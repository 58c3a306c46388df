// The default forecasts on public panels, each year forecast from those before it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { judgePanel, mean } from "../../worlds/judge.ts";
import { PANELS } from "../../worlds/panels.ts";

if (existsSync("../shared/data")) {
  const failed = [];
  for (const { name, read, origins, bar } of PANELS) {
    const { byOrigin, pooled } = await judgePanel(read(), origins);
    const averaged = Object.fromEntries(
      Object.keys(pooled).map((key) => [key, mean(byOrigin.map((one) => one[key]))]),
    );
    const rounded = (row) =>
      Object.fromEntries(Object.entries(row).map(([key, value]) => [key, Number(value.toFixed(3))]));
    console.log(name);
    console.table({
      ...Object.fromEntries(byOrigin.map(({ origin, ...row }) => [origin, rounded(row)])),
      averaged: rounded(averaged),
      pooled: rounded(pooled),
    });
    if (!(averaged.aucGain >= bar.gain && averaged.brierRatio <= bar.ratio)) failed.push(name);
  }
  assert.deepEqual(failed, []);
} else console.log("Skipped: ../shared is absent.");
