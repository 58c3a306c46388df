// Effective draws per CPU second on m4, beside CmdStan, which this installs from conda-forge. Both are whole
// processes with their default settings, and one program judges both sets of draws.
// Needs Debian's r-cran-posterior and r-cran-jsonlite.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import Papa from "papaparse";
import { condaEnvironment } from "../../scripts/toolchain.js";
import { writeCsv } from "../../web/io/formats/write-csv.ts";
import { STUDY_OPTIONS } from "../reference/study-options.ts";
import { COMMAND, runR, scratch, timedProcess } from "./measure.ts";

const COHORT = resolve("tests/reference/study/cohort.csv");
const CHAINS = 4;
const GRADES = [3, 4, 5, 6, 7];
const numbered = (name, count) => Array.from({ length: count }, (_, index) => `${name}.${index + 1}`);
// In the order of Exitcast's parameters.
const STAN_NAMES = [
  ...[...numbered("beta", 5), ...numbered("alpha", 6), ...numbered("lambda", 2), "sigma"],
  ...[...numbered("student_sd", 2), "student_corr", ...numbered("school_sd", 2), "school_corr", "frailty_sd"],
];

const readRows = (path) =>
  Papa.parse(readFileSync(path, "utf8"), {
    header: true,
    dynamicTyping: true,
    comments: "#",
    skipEmptyLines: true,
  }).data;

const cpuSecondsOf = (...command) => timedProcess(command).cpuSeconds;

function compileStanModel() {
  const prefix = condaEnvironment("cmdstan", ["cmdstan"]);
  const model = join(scratch, "srem");
  cpSync("tests/bench/peers/srem.stan", `${model}.stan`, { preserveTimestamps: true });
  execFileSync("make", ["-s", "CXX=x86_64-conda-linux-gnu-g++", model], {
    cwd: join(prefix, "bin/cmdstan"),
    env: { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH },
    stdio: "inherit",
  });
  return model;
}

function stanData() {
  const rows = readRows(COHORT);
  const numbers = (column) => {
    const labels = [...new Set(rows.map((row) => row[column]))];
    return rows.map((row) => labels.indexOf(row[column]) + 1);
  };
  const [student, school] = [numbers("student"), numbers("school")];
  const time = rows.map(({ grade }) => grade - GRADES[0]);
  return {
    ...{
      N: rows.length,
      J: Math.max(...student),
      K: Math.max(...school),
      P: 5,
      U: 6,
      shared: 2,
      student,
      school,
    },
    X: rows.map(({ male, swd }, row) => [1, time[row], male, swd, swd * time[row]]),
    W: rows.map(({ grade, swd }) => [...GRADES.map((one) => Number(one === grade)), swd]),
    t: time,
    y: rows.map(({ score }) => score),
    r: rows.map(({ exited }) => exited),
  };
}

function runStan(drawsFile) {
  const model = compileStanModel();
  const [data, output] = ["stan-data.json", "stan-output.csv"].map((name) => join(scratch, name));
  writeFileSync(data, JSON.stringify(stanData()));
  let seconds = 0;
  const draws = [];
  for (let chain = 1; chain <= CHAINS; chain++) {
    const settings = [
      `id=${chain}`,
      "random",
      "seed=1",
      "data",
      `file=${data}`,
      "output",
      `file=${output}`,
      "refresh=0",
    ];
    seconds += cpuSecondsOf(model, "sample", ...settings);
    draws.push(
      ...readRows(output).map((row, index) => [chain, index + 1, ...STAN_NAMES.map((name) => row[name])]),
    );
  }
  writeFileSync(drawsFile, writeCsv([".chain", ".iteration", ...STAN_NAMES], draws));
  return seconds;
}

function runExitcast(drawsFile, seed) {
  const options = Object.entries({
    ...STUDY_OPTIONS,
    model: "m4",
    method: "mcmc",
    seed,
    "save-draws": drawsFile,
  });
  return cpuSecondsOf(
    process.execPath,
    COMMAND,
    "fit",
    COHORT,
    ...options.flatMap(([name, value]) => [`--${name}`, `${value}`]),
  );
}

function measure(name, run) {
  const file = join(scratch, "draws.csv");
  const seconds = run(file);
  const summary = runR("effective_draws.R", [file]);
  const fewest = Math.min(...summary.ess_bulk);
  console.log(
    `${name}: ${fewest.toFixed(0)} effective draws of the worst parameter in ${seconds.toFixed(1)} CPU s (${(fewest / seconds).toFixed(1)} a second), R-hat at most ${Math.max(...summary.rhat).toFixed(3)}`,
  );
  return { ...summary, rate: fewest / seconds };
}

const stan = measure("Stan", runStan);
for (const seed of [1, 2, 3]) {
  const ours = measure(`Exitcast, seed ${seed}`, (file) => runExitcast(file, seed));
  const gap = Math.max(...stan.mean.map((mean, index) => Math.abs(mean - ours.mean[index]) / stan.sd[index]));
  console.log(`  ${(ours.rate / stan.rate).toFixed(0)}x Stan; means differ by at most ${gap.toFixed(2)} SDs`);
  assert(gap < 0.25);
}
