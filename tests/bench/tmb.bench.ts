// Needs Debian's r-cran-tmb, r-cran-rcppeigen, r-cran-jsonlite and r-base-dev.
import assert from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fitCohort } from "../../web/analysis/fit/fit.ts";
import { simulateCohort } from "../../web/app/simulate.ts";
import { loadEngine } from "../../web/engine/engine.ts";
import { writeCsv } from "../../web/io/formats/write-csv.ts";
import { readCohort } from "../../web/io/rows/read-cohort.ts";
import { STUDY_OPTIONS } from "../reference/study-options.ts";
import { COMMAND, median, printRatio, runR, scratch, timedProcess, timedRepeatedly } from "./measure.ts";

const engine = await loadEngine();
for (const exit of ["hazard", "rule"]) {
  const { header, rows } = simulateCohort(engine, {
    design: "study",
    exit,
    students: 5000,
    schools: 100,
    seed: 1,
  });
  const name = join(scratch, `${exit}.csv`);
  writeFileSync(name, writeCsv(header, rows).replace(/^\uFEFF/, ""));

  const ours = timedRepeatedly(() => {
    const { cohort } = readCohort([{ name, bytes: readFileSync(name) }], { covariates: ["male", "swd"] });
    return fitCohort(engine, cohort, { ...STUDY_OPTIONS, model: "m4" }).summary;
  });
  const peer = runR("tmb.R", [name, resolve("tests/bench/peers/srem_tmb.cpp")]);
  printRatio(`m4 with standard errors, 5,000 students, exit by ${exit}`, "TMB", peer.seconds, ours);

  const flags = Object.entries({ ...STUDY_OPTIONS, model: "m4" }).flatMap(([key, value]) => [
    `--${key}`,
    `${value}`,
  ]);
  const runs = Array.from({ length: 5 }, () =>
    timedProcess([process.execPath, COMMAND, "fit", name, ...flags]),
  );
  const [clock, cpu] = ["seconds", "cpuSeconds"].map((key) => median(runs.map((one) => one[key])));
  const ratio = (seconds) => `${seconds.toFixed(2)} s (${(peer.seconds / seconds).toFixed(0)}x)`;
  console.log(`  the whole command: ${ratio(clock)} by the clock, ${ratio(cpu)} of CPU`);

  // TMB's plain Laplace over students is itself off by up to a standard error.
  const gap = Math.max(
    ...peer.growth.map((value, i) => Math.abs(value - ours.result.parameters[i].estimate) / peer.se[i]),
  );
  console.log(`  growth coefficients differ by at most ${gap.toFixed(2)} standard errors`);
  assert(ours.result.converged && gap < 1.5);
}
