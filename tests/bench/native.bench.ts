// The WebAssembly engine beside the same sources compiled natively. peers/native.cpp does the same jobs.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildCpp } from "../../scripts/toolchain.js";
import { indices } from "../../web/base/arrays.ts";
import { loadEngine } from "../../web/engine/engine.ts";
import { matrixOf } from "../../web/engine/matrices.ts";
import { timedRepeatedly } from "./measure.ts";

const engine = await loadEngine();
const M4 = {
  ...{ hazard: true, link: "logit", scoreTerm: "none", shared: "interceptAndSlope" },
  ...{ randomSlopes: true, schoolEffects: true, priors: "default" },
};
const M5 = { ...M4, scoreTerm: "score" };

const engineOccasionsOf = (period, cuts) => ({
  time: Float64Array.from(period),
  growth: { distinct: matrixOf(5, 2, (time, power) => time ** power), row: period, intercepts: 1 },
  hazard: { distinct: matrixOf(5, 5, (row, column) => Number(row === column)), row: period, intercepts: 5 },
  cut: matrixOf(period.length, 1, (row) => cuts[period[row]]),
});

function studyCohort(students, schools) {
  const tests = engine.simulate({ students, schools, seed: 1, exit: "hazard" });
  const firstRow = new Int32Array(students + 1);
  for (const [row, student] of tests.student.entries()) firstRow[student + 1] = row + 1;
  const period = tests.grade.map((grade) => grade - 3);
  const cohort = {
    firstRow,
    school: firstRow.slice(0, -1).map((row) => tests.school[row]),
    schools,
    occasions: engineOccasionsOf(period, tests.studyCuts),
    scores: { rows: period.length, columns: 1, values: tests.scores[0] },
    exited: tests.exited,
    errors: matrixOf(0, 0, () => 0),
    scoring: { rule: matrixOf(1, 1, () => 1), summary: [1], typicalErrors: [0] },
  };
  const requests = {
    student: Int32Array.from(indices(students)),
    historyEnd: firstRow.slice(0, -1).map((row) => row + 1),
    firstSpring: Int32Array.from(indices(students + 1), (request) => 4 * request),
    springs: engineOccasionsOf(
      Int32Array.from(indices(4 * students), (at) => 1 + (at % 4)),
      tests.studyCuts,
    ),
  };
  const histories = {
    ...{ cohort, year: period, grade: period, school: tests.school },
    partway: new Float64Array(students),
  };
  return { cohort, histories, requests };
}

const { cohort, histories, requests } = studyCohort(5000, 100);
const fit = engine.fitLaplace({ cohort, model: M5 });
const posterior = engine.drawPosterior({ cohort, model: M5, fit, draws: 100, seed: 1 });
const combined = engine.trainCombined({ fitted: cohort, histories, model: M5, fit, linkError: 0 });
const small = { cohort: studyCohort(277, 18).cohort, model: M4 };
const chain = {
  ...small,
  fit: engine.fitLaplace(small),
  chain: 0,
  seed: 1,
  warmup: 100,
  draws: 1000,
  targetAcceptance: 0.8,
};
const sum = (values) => values.reduce((total, value) => total + value, 0);

const meanChance = ({ exitBy }) => sum(exitBy.estimate) / exitBy.estimate.length;

const JOBS = {
  m4: ["m4, 5,000 students", 1e-2, () => engine.fitLaplace({ cohort, model: M4 }).logLikelihood],
  m5: ["m5 on the score, 5,000 students", 1e-2, () => engine.fitLaplace({ cohort, model: M5 }).logLikelihood],
  combined: [
    "5,000 default forecasts of four springs",
    2e-5,
    () => meanChance(engine.forecastCombined({ histories, model: combined, requests })),
  ],
  joint: ["The same by m5 alone", 2e-5, () => meanChance(engine.forecast({ cohort, posterior, requests }))],
  // Two chains part company at the first difference in rounding, so their means agree only as draws do.
  chain: [
    "A chain of m4, 277 students",
    0.05,
    () => {
      const { rows, columns, values } = engine.sampleChain(chain).draws;
      return sum(values.filter((_, at) => at % columns === 0)) / rows;
    },
  ],
};

const lines = execFileSync(join(buildCpp("optimised"), "native_bench"), { encoding: "utf8" });
for (const native of lines
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))) {
  const [work, tolerance, job] = JOBS[native.name];
  const { seconds, result } = timedRepeatedly(job);
  const ratio = (seconds / native.seconds).toFixed(2);
  console.log(
    `${work}: native ${native.seconds.toFixed(3)} s, WebAssembly ${seconds.toFixed(3)} s (${ratio}x its time)`,
  );
  assert(Math.abs(result - native.answer) < tolerance, `${result} and ${native.answer} differ`);
}
