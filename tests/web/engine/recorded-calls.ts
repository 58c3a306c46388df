// Valid inputs for every function of the engine, taken from small analyses so that they follow the calls' shapes.

import { observe } from "../../../web/analysis/design/observe.ts";
import { splitAssociation } from "../../../web/analysis/evidence/association.ts";
import { gatherEvidence } from "../../../web/analysis/evidence/gather.ts";
import { leaveOneOut, looScores } from "../../../web/analysis/evidence/loo.ts";
import { drawPosterior, fitCohort } from "../../../web/analysis/fit/fit.ts";
import { fitByMcmc } from "../../../web/analysis/fit/inference/mcmc.ts";
import { fitByVariational } from "../../../web/analysis/fit/inference/variational.ts";
import { forAverageYear, trainForecaster } from "../../../web/analysis/forecast/own-forecaster.ts";
import { calibrate } from "../../../web/analysis/irt/calibrate.ts";
import { curvesOf } from "../../../web/analysis/irt/curves.ts";
import { growthFromItems } from "../../../web/analysis/irt/growth-from-items.ts";
import { growthFromScores } from "../../../web/analysis/irt/growth-from-scores.ts";
import { score } from "../../../web/analysis/irt/score.ts";
import { simulateItemTest } from "../../../web/analysis/irt/simulate-items.ts";
import { hazardByGrade } from "../../../web/analysis/planning/hazard-by-grade.ts";
import { completeTest } from "../../../web/analysis/rules/complete-test.ts";
import { withDomainGaps } from "../../../web/analysis/rules/estimate-overall.ts";
import { computeLevelChances } from "../../../web/analysis/rules/level-chances.ts";
import { resolveStandard } from "../../../web/analysis/rules/resolve.ts";
import { inThisThread } from "../../../web/app/parallel/tasks.ts";
import { caseloadOf } from "../../../web/app/release.ts";
import { simulateCohort } from "../../../web/app/simulate.ts";
import type { Engine } from "../../../web/engine/engine.ts";
import { matrixOf } from "../../../web/engine/matrices.ts";
import { readDesign } from "../../../web/io/items/read-design.ts";
import { readResponses } from "../../../web/io/items/read-responses.ts";
import { readCohort } from "../../../web/io/rows/read-cohort.ts";
import { csvFile } from "../../worlds/rows.ts";
import { widaDistrict } from "../../worlds/wida.js";
import { analyseCohort, cohortOf, simulatedRows, studyCuts } from "../analysis/helpers.ts";
import { csv } from "../analysis/irt/helpers.ts";

const MOST_EFFORT = { draws: 40, pairs: 24, warmup: 20 };

async function analyseOneScore(engine: Engine) {
  const design = { design: "study", exit: "hazard", students: 60, schools: 3, seed: 1 } as const;
  simulateCohort(engine, design);
  const options = { model: "m4", method: "laplace", growth: "time + male" } as const;
  const cohort = cohortOf(simulatedRows(design), options);
  const pool = inThisThread(engine);
  analyseCohort(engine, cohort, null, options).student(0);
  const observed = observe(engine, cohort);
  await gatherEvidence(engine, observed, options, { pool });
  await splitAssociation(engine, observed, "male", options, pool);

  const fitted = fitCohort(engine, cohort, options);
  hazardByGrade(engine, fitted);
  looScores(engine, [leaveOneOut(engine, fitted)]);
  fitByVariational(engine, fitted);
  const { sample } = await fitByMcmc(engine, fitted, { draws: 10, rounds: 1 }, pool);
  drawPosterior(engine, { ...fitted, sample }, 20);

  const byRule = cohortOf(simulatedRows({ ...design, exit: "rule" }));
  for (const cuts of [studyCuts, null]) analyseCohort(engine, byRule, cuts, { method: "laplace" });
  forAverageYear(engine, trainForecaster(engine, fitCohort(engine, byRule, {})));
  const dated = cohortOf(
    simulatedRows({ ...design, exit: "rule" }).map((row) => ({ ...row, year: 2020 + row.grade })),
  );
  const alone = analyseCohort(engine, dated, studyCuts, { model: "m5", method: "laplace" });
  alone.student(0);
  alone.drawsCsv();
  const twoYears = simulatedRows({ students: 100 }).filter(({ grade }) => grade < 5);
  const measured = cohortOf(twoYears.map((row) => ({ ...row, year: 2020 + row.grade, score_se: 5 })));
  growthFromScores(engine, measured, { reliability: 0.9 }, true);
}

/** Returns the standard. */
function analyseDomains(engine: Engine) {
  const design = { design: "district", exit: "rule", students: 60, schools: 2, seed: 1 } as const;
  simulateCohort(engine, design);
  const cohort = cohortOf(simulatedRows(design));
  const analysis = analyseCohort(engine, cohort, null, { method: "laplace" });
  analysis.student(0);
  caseloadOf(analysis, { arrivals: 20, leavingPercent: 5 });
  engine.medianGrowthPercentile({ surprises: Float64Array.of(-1, 0, 0.5, 1, 2) });
  computeLevelChances(engine, cohort);
  return cohort.standard;
}

/** With recorded exits, and a rule that asks for literacy too, and a student who missed a domain. */
function analyseByReference(engine: Engine) {
  const rows = widaDistrict(1, { entrants: 8, state: "MA" }).students.flatMap(({ id, tests }) =>
    tests.map(
      ({ year, grade, results: { Overall, Literacy, Listening, Speaking, Reading, Writing }, met }) => ({
        ...{ student: id, year, grade, score: id % 20 ? Overall.score : "", exited: Number(met) },
        ...{ listening: id % 20 ? Listening.score : "", speaking: Speaking.score },
        ...{ reading: Reading.score, writing: Writing.score },
        ...{ literacy: Literacy.score, literacy_level: Literacy.level },
      }),
    ),
  );
  const { cohort } = readCohort([csvFile("tests.csv", rows)], { test: "wida" });
  const resolved = resolveStandard(completeTest(engine, cohort), null, { exitRule: "massachusetts" });
  const analysis = analyseCohort(engine, withDomainGaps(engine, resolved.cohort), null, {
    method: "laplace",
  });
  analysis.student(analysis.report.students.count - 1);
}

function analyseItems(engine: Engine, design: "domains" | "growth", standard = undefined) {
  const sheets = simulateItemTest(engine, { design, students: 100, seed: 1 });
  const fileOf = ({ header, rows }) => csv([header, ...rows]);
  const plan = readDesign(fileOf(sheets.design));
  const responses = readResponses(
    fileOf(sheets.responses),
    plan.items.map(({ name }) => name),
  );
  const items = calibrate(engine, plan, responses);
  curvesOf(engine, items, items.correlations);
  score(engine, { ...items, correlations: null }, responses, { standard });
  growthFromItems(engine, items, responses);
}

/** The inputs that each function was given. */
export async function recordCalls(real: Engine): Promise<Map<string, unknown[]>> {
  const calls = new Map<string, unknown[]>();
  const engine = new Proxy(real, {
    get: (_, name: string) => (asked: object) => {
      const input = { ...asked };
      for (const [key, most] of Object.entries(MOST_EFFORT)) if (input[key] > most) input[key] = most;
      calls.set(name, [...(calls.get(name) ?? []), input]);
      return real[name](input);
    },
  });
  await analyseOneScore(engine);
  analyseItems(engine, "domains", analyseDomains(engine));
  analyseByReference(engine);
  analyseItems(engine, "growth");
  engine.kaplanMeier({
    periods: Int32Array.of(1, 2, 3),
    events: Int32Array.of(1, 0, 1),
    unseen: Int32Array.of(0, 1, 0),
  });
  engine.discriminate({ chances: [0.1, 0.4, 0.4, 0.9], outcomes: [0, 1, 0, 1] });
  const filled = (value) => matrixOf(2, 3, () => value);
  const box = { scores: { means: filled(0), sds: filled(2) }, low: filled(0) };
  engine.chancesWithin({ ...box, high: filled(3), correlations: Float64Array.of(0.6, 0) });
  engine.expectedSuccesses({
    chances: Float64Array.of(0.2, 0.5, 0.9),
    school: Int32Array.of(0, 1, 1),
    schools: 2,
    shared: { year: 0.02, school: 0.02 },
  });
  engine.plannedReliability({ testReliability: 0.9, correlation: 0.8, priorYears: 2, fading: true });
  return calls;
}
