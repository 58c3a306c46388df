// Whole commands, beside the last release. The clock's figures need an idle machine.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mean, parseRows } from "../worlds/judge.ts";
import { portalExports, tinyFile, widaExports } from "./inputs.ts";
import { COMMAND, compareProcesses } from "./measure.ts";
import { buildRelease, RELEASE } from "./release.ts";

const commands = [join(buildRelease(), COMMAND), COMMAND];

const nextSpring = (rows) => rows.filter((row) => row.years_ahead === "1").map((row) => row.exit_by);
const ofTargets = (rows) => rows.map((row) => row.chance);

for (const [work, args, rounds, chancesIn] of [
  ["forecast, on a tiny file", ["forecast", tinyFile()], 9, nextSpring],
  ["targets, for a WIDA district of 3,000", ["targets", widaExports()], 5, ofTargets],
  ["forecast, from portal exports of 13,000", ["forecast", portalExports(13_000)], 3, nextSpring],
]) {
  const lines = commands.map((command) => [process.execPath, command, ...args, "--format", "csv"]);
  const outputs = compareProcesses(work, [RELEASE, "now"], lines, rounds);
  const [before, now] = outputs.map((output) =>
    mean(
      chancesIn(parseRows(readFileSync(output, "utf8")))
        .filter(Boolean)
        .map(Number),
    ),
  );
  console.log(`  the mean chance for next spring: ${before.toFixed(3)} and ${now.toFixed(3)}`);
  assert(Math.abs(before - now) < 0.05);
}
