// From files to five-year forecasts, as a whole process, beside the last release. It needs an idle machine.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { mean, parseRows } from "../worlds/judge.ts";
import { median, scratch, timedProcess } from "./measure.ts";
import { buildRelease, RELEASE } from "./release.ts";

const COMMAND = "web/cli/exitcast.js";
const [tests, cuts] = ["release-tests.csv", "release-cuts.csv"].map((name) => join(scratch, name));
const commands = [join(buildRelease(), COMMAND), COMMAND];

timedProcess(
  [process.execPath, commands[0], "simulate", "--design", "district"].concat([
    "--students",
    "13000",
    "--schools",
    "40",
    "--save-cuts",
    cuts,
  ]),
  tests,
);

const outputs = commands.map((_, at) => join(scratch, `release-forecasts-${at}.csv`));
const rounds = Array.from({ length: 3 }, () =>
  commands.map((command, at) =>
    timedProcess(
      [process.execPath, command, "forecast", tests, "--cuts", cuts, "--years", "5", "--format", "csv"],
      outputs[at],
    ),
  ),
);
for (const clock of ["seconds", "cpuSeconds"]) {
  const [before, now] = [0, 1].map((at) => median(rounds.map((round) => round[at][clock])));
  console.log(
    `13,000 students, four domains, ${clock === "seconds" ? "by the clock" : "CPU time"}: ${RELEASE} ${before.toFixed(1)} s, now ${now.toFixed(1)} s (${(now / before).toFixed(2)} of its time)`,
  );
}

const [before, now] = outputs.map((output) =>
  mean(
    parseRows(readFileSync(output, "utf8"))
      .filter((row) => row.years_ahead === "1")
      .map((row) => Number(row.exit_by)),
  ),
);
console.log(`  the mean chance of exit next spring: ${before.toFixed(3)} and ${now.toFixed(3)}`);
assert(Math.abs(before - now) < 0.02);
