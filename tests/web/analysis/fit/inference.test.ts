import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { observe } from "../../../../web/analysis/design/observe.ts";
import { compareModels } from "../../../../web/analysis/evidence/compare.ts";
import type { Comparison } from "../../../../web/analysis/evidence/results.ts";
import { fitCohort } from "../../../../web/analysis/fit/fit.ts";
import { fitByMcmc } from "../../../../web/analysis/fit/inference/mcmc.ts";
import { refineFit } from "../../../../web/analysis/fit/inference/refine.ts";
import { readCohort } from "../../../../web/io/rows/read-cohort.ts";
import { STUDY_OPTIONS } from "../../../reference/study-options.ts";
import {
  chancesOf,
  engine,
  fileAt,
  fitRows,
  forecastStudents,
  forecastsOf,
  largestGap,
  pool,
  simulatedRows,
  studyCuts,
  withCuts,
} from "../helpers.ts";

// CmdStan 2.39 with 8,000 draws, and loo 2.5.1. Its own means are uncertain by up to 0.05 SDs.
describe("against Stan's posterior", () => {
  const references = JSON.parse(readFileSync("tests/reference/study/posterior.json", "utf8"));
  const { cohort } = readCohort([fileAt("tests/reference/study/cohort.csv")], {
    covariates: ["male", "swd"],
  });

  describe("by MCMC", { tags: ["long"] }, () => {
    let comparison: Comparison;
    beforeAll(async () => {
      comparison = await compareModels(
        engine,
        observe(engine, withCuts(cohort, studyCuts)),
        { ...STUDY_OPTIONS, model: "m1" },
        pool,
      );
      // Half a minute of one core, which a busy machine stretches.
    }, 900_000);

    test.each(references)(
      "$model by default: MCMC with Stan's means, SDs, LOOIC and in-sample fit",
      (stan) => {
        const { fit, looic, looicSe, inSample } = comparison.models.find(({ model }) => model === stan.model);
        expect(fit.model.method).toBe("mcmc");
        for (const [index, { name, mean: expected, sd }] of stan.parameters.entries()) {
          expect(Math.abs(fit.parameters[index].estimate - expected) / sd, name).toBeLessThan(0.2);
          expect(Math.abs(fit.parameters[index].sd / sd - 1), name).toBeLessThan(0.2);
        }
        expect(Math.abs(looic - stan.looic)).toBeLessThan(3);
        expect(Math.abs(looicSe - stan.looicSe)).toBeLessThan(1);
        for (const figure of ["tpr", "tnr", "accuracy", "auc"]) {
          expect(Math.abs(inSample[figure] - stan.inSample[figure]), figure).toBeLessThan(0.01);
        }
      },
    );

    test("differences are paired, so their errors are far smaller than LOOIC's own", () => {
      const [m1, , , , m5] = comparison.models;
      expect(m5.difference).toEqual({ estimate: 0, se: 0 });
      expect(m1.difference.estimate).toBeCloseTo(m1.looic - m5.looic, 6);
      expect(m1.difference.se).toBeLessThan(m1.looicSe / 3);
      expect(comparison.growth.preferred).toBe("linear");
    });
  });

  test.each(references)(
    "$model by the variational fit: means within 0.4 SDs",
    async ({ model, parameters }) => {
      const options = { ...STUDY_OPTIONS, model, method: "variational" };
      const fitted = await refineFit(
        engine,
        fitCohort(engine, withCuts(cohort, studyCuts), options),
        options,
        pool,
      );
      expect(fitted.summary).toMatchObject({ converged: true, model: { method: "variational" } });
      for (const [index, { name, mean: expected, sd }] of parameters.entries()) {
        // The rule separates this cohort, so only the priors hold m5's hazard.
        if (model === "m5" && /^(hazard|link)\.|frailty/.test(name)) continue;
        expect(Math.abs(fitted.summary.parameters[index].estimate - expected) / sd, name).toBeLessThan(0.4);
      }
    },
  );
});

const M5 = { model: "m5" };

test("m5's forecasts agree to 0.01 when scores are rescaled", { tags: ["long"] }, async () => {
  const rows = simulatedRows({ students: 150, schools: 8 });
  const [plain, rescaled] = await Promise.all(
    [rows, rows.map((row) => ({ ...row, score: 10 * row.score - 100 }))].map(async (own) => {
      const fitted = await refineFit(engine, fitRows(own, null, M5), M5, pool);
      expect(fitted.summary.model.method).toBe("mcmc");
      return chancesOf(forecastsOf(fitted));
    }),
  );
  expect(largestGap(plain, rescaled)).toBeLessThan(0.01);
});

test("a cohort too large for MCMC is refined by the variational fit", { tags: ["long"] }, async () => {
  const { summary } = await refineFit(
    engine,
    fitRows(simulatedRows({ students: 700 }), studyCuts, M5),
    M5,
    pool,
  );
  expect(summary.model.method).toBe("variational");
  expect(summary.inference.account).toMatch(/because Laplace's approximation failed its check/);
});

test("a large cohort keeps Laplace's answer, and says so", async () => {
  const first = fitRows(simulatedRows({ students: 3000, schools: 40 }), studyCuts, M5);
  expect(await refineFit(engine, first, M5, pool)).toBe(first);
  expect(first.summary.inference.account).toMatch(/Laplace.*unchecked.*mcmc/);
  const { estimate, sd, low } = first.summary.parameters[1];
  expect(low).toBeCloseTo(estimate - 1.644854 * sd, 5);
});

test("chains that disagree are no fit, and give no forecast", async () => {
  const apart = async (name, input, progress) => {
    const chain = await pool(name, input, progress);
    return {
      ...chain,
      draws: { ...chain.draws, values: chain.draws.values.map((value) => value + input.chain / 4) },
    };
  };
  const first = fitRows(simulatedRows({ students: 80 }), studyCuts, { model: "m1" });
  const fitted = await fitByMcmc(engine, first, { draws: 50, rounds: 2 }, apart);
  expect(fitted.summary).toMatchObject({ converged: false, inference: { sampling: { draws: 400 } } });
  expect(() => forecastStudents(engine, fitted, 1)).toThrow(/chains do not agree/);
});
