// The same commands on one thread and on two, by the clock. It needs an idle machine.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median, scratch } from "./measure.ts";

const exitcast = (...args) =>
  execFileSync(process.execPath, ["web/cli/exitcast.js", ...args], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
    maxBuffer: 2 ** 28,
  });

function simulated(design, students, schools) {
  const name = join(scratch, `${design}-${students}.csv`);
  writeFileSync(name, exitcast("simulate", "--design", design, "--students", students, "--schools", schools));
  return name;
}

const COMMANDS = {
  "Four chains of m4, 2,000 students": [
    "fit",
    simulated("study", 2000, 40),
    "--model",
    "m4",
    "--method",
    "mcmc",
  ],
  "Cross-validation, 10,000 students with four scores": ["evaluate", simulated("district", 10_000, 100)],
};

for (const [work, command] of Object.entries(COMMANDS)) {
  const outputs = new Set();
  const secondsOn = (threads) => {
    const start = performance.now();
    outputs.add(exitcast(...command, "--format", "json", "--threads", threads));
    return (performance.now() - start) / 1000;
  };
  const pairs = Array.from({ length: 3 }, () => [secondsOn(1), secondsOn(2)]);
  const [one, two] = [0, 1].map((at) => median(pairs.map((pair) => pair[at])));
  console.log(
    `${work}: one thread ${one.toFixed(1)} s, two ${two.toFixed(1)} s (${(one / two).toFixed(2)}x)`,
  );
  assert.equal(outputs.size, 1, "The result depends on the number of threads.");
}
