import { tally } from "../../base/typed-arrays.ts";
import { countOf } from "../../base/wording.ts";
import type { Engine } from "../../engine/engine.ts";
import { joinBlocks } from "../../engine/parameter-blocks.ts";
import type { LaplaceFit } from "../../engine/values.ts";
import type { Observed } from "../design/observe.ts";
import { DEFAULT_SEED, type ModelOptions } from "../design/options.ts";
import type { FitSummary } from "./results.ts";
import type { Specification } from "./specification.ts";

const FAILURES: Record<Exclude<LaplaceFit["stop"], "converged">, string> = {
  iterationLimit: "the estimates were still moving when it stopped",
  noMaximum: "the data do not pin down every estimate",
  badStart: "the data look impossible at the starting values",
  separated: "some terms predict exit perfectly, so without priors their estimates are infinite",
};

function parameterNames(engine: Engine, specification: Specification, scoreNames: string[]): string[] {
  const { model, growth, hazard } = specification;
  const blocks = engine.parameterBlocks({
    model,
    scores: scoreNames.length,
    growthColumns: growth.columns.length,
    hazardColumns: hazard?.columns.length ?? 0,
  });
  const join = (...parts: string[]): string => parts.filter(Boolean).join(".");
  const scores = scoreNames.length > 1 ? scoreNames : [""];
  const effects = ["intercept", "slope"].flatMap((kind) => scores.map((score) => join(score, kind)));
  const covariance = (level: "residual" | "student" | "school" | "frailty", labels: string[]) => {
    const parts = labels.slice(0, blocks[level].logSds.size);
    return {
      logSds: parts.map((part) => join("sd", level, part)),
      atanhPartialCorrelations: parts.flatMap((later, index) =>
        parts
          .slice(0, index)
          .map((earlier) => `cor.${level}${scores.length > 1 ? `[${earlier},${later}]` : ""}`),
      ),
    };
  };
  return joinBlocks(blocks, {
    growth: scores.map((score) => growth.columns.map(({ name }) => join("growth", score, name))),
    hazard: (hazard?.columns ?? []).map(({ name }) => `hazard.${name}`),
    scoreTerm: blocks.scoreTerm.size > 0 ? [`hazard.${model.scoreTerm}`] : [],
    link: effects.slice(0, blocks.link.size).map((effect) => `link.${effect}`),
    residual: covariance("residual", scores),
    student: covariance("student", effects),
    school: covariance("school", effects),
    frailty: covariance("frailty", [""]),
  });
}

function convergenceMessage(fit: LaplaceFit, options: ModelOptions): string {
  if (fit.stop === "converged") return `The fit converged after ${countOf(fit.iterations, "step")}.`;
  const advice =
    (options.priors ?? "default") === "default"
      ? "Check that the right columns were used, or try fewer terms or more years of data."
      : "Try the default priors.";
  return `The fit did not converge: ${FAILURES[fit.stop]}. ${advice}`;
}

function curveNotes({ curvedSlopes, growth }: Specification): string[] {
  if (!curvedSlopes) return [];
  const years = growth.flattening;
  return [
    `Growth flattens with time. The term "curve", which students' own slopes multiply too, is ${years} × (1 − exp(−time / ${years})).`,
  ];
}

export function summarise(
  engine: Engine,
  observed: Observed,
  specification: Specification,
  fit: LaplaceFit,
  options: ModelOptions,
): FitSummary {
  const { cohort } = observed;
  const converged = fit.stop === "converged";
  return {
    converged,
    convergence: {
      message: convergenceMessage(fit, options),
      iterations: fit.iterations,
      gradientNorm: fit.gradientNorm,
    },
    model: {
      model: specification.name,
      forecaster: specification.screening ? "combined" : "joint",
      method: "laplace",
      priors: specification.model.priors,
      link: specification.model.link,
      growth: specification.growth.formula,
      hazard: specification.hazard?.formula ?? null,
      seed: options.seed ?? DEFAULT_SEED,
    },
    students: cohort.studentIds.length,
    rows: cohort.grade.length,
    schools: cohort.schools.length,
    exits: tally(observed.exited, 2)[1],
    logLikelihood: fit.logLikelihood,
    parameters: parameterNames(engine, specification, observed.scoreNames).map((name, index) => ({
      name,
      estimate: fit.estimates[index],
      sd: converged ? fit.standardErrors[index] : null,
    })),
    notes: [...observed.notes, ...specification.notes, ...curveNotes(specification)],
  };
}
