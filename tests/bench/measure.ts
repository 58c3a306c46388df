import assert from "node:assert";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";

export const COMMAND = "web/cli/exitcast.js";

export const scratch = resolve("build/bench");
mkdirSync(scratch, { recursive: true });

/** CPU seconds, which other work on the machine disturbs less than the clock. */
export function timed(work) {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return { result, seconds: (user + system) / 1e6 };
}

/** A whole process, by the clock and in CPU time with its threads'. What it prints goes to the file `output`. */
export function timedProcess(command, output = "/dev/null") {
  const script = 'TIMEFORMAT="%R %U %S"; output=$1; shift; time "$@" > "$output"';
  const { status, stderr } = spawnSync("bash", ["-c", script, "--", output, ...command], {
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  const [seconds, user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { seconds, cpuSeconds: user + system };
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Times two processes by turns, and prints the second's time over the first's. Returns the files of their output. */
export function compareProcesses(work, names, commands, rounds) {
  const outputs = commands.map((_, at) => join(scratch, `output-${at}`));
  const runs = Array.from({ length: rounds }, () =>
    commands.map((command, at) => timedProcess(command, outputs[at])),
  );
  console.log(work);
  for (const [key, clock] of Object.entries({ cpuSeconds: "CPU time", seconds: "by the clock" })) {
    const times = commands.map((_, at) => median(runs.map((round) => round[at][key])));
    const each = times.map((seconds, at) => `${names[at]} ${seconds.toFixed(2)} s`).join(", ");
    console.log(`  ${clock}: ${each} (${(times[1] / times[0]).toFixed(2)})`);
  }
  return outputs;
}

/** The first run, which includes compiling, and the median of the runs after it. */
export function timedRepeatedly(work, repeats = 5) {
  const first = timed(work);
  const later = Array.from({ length: repeats }, () => timed(work).seconds);
  return { result: first.result, firstSeconds: first.seconds, seconds: median(later) };
}

/** Runs a script in tests/bench/peers, whose last line of output is JSON. */
export function runR(script, args, rscript = "Rscript") {
  const output = execFileSync(rscript, [resolve("tests/bench/peers", script), ...args], {
    cwd: scratch,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
  });
  return JSON.parse(output.trim().split("\n").at(-1));
}

export function printRatio(work, peer, peerSeconds, ours) {
  const ratio = (seconds) => `${seconds.toFixed(3)} s (${(peerSeconds / seconds).toFixed(0)}x)`;
  console.log(
    `${work}: ${peer} ${peerSeconds.toFixed(2)} s; Exitcast ${ratio(ours.seconds)}, first run ${ratio(ours.firstSeconds)}`,
  );
}
