import type { Command } from "commander";
import { compareModels } from "../../analysis/evidence/compare.ts";
import { coefficientRows } from "../../analysis/evidence/presentation.ts";
import type { Comparison, LooScore } from "../../analysis/evidence/results.ts";
import { coefficientsCsv, modelsCsv } from "../../analysis/evidence/tables.ts";
import { section } from "../evidence-cells.ts";
import { observeFiles } from "../fit-files.ts";
import { printAs, textLines } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  type ModelFlags,
  tableOption,
} from "../options.ts";
import { progressReporter, tellNotes } from "../terminal.ts";
import { withThreads } from "../threads.ts";

const TABLES = { models: modelsCsv, coefficients: coefficientsCsv };
const LOO_HEADER = ["LOOIC (SE)", "above best (SE)", "parameters", "high Pareto k"];
const FIGURES = ["tpr", "tnr", "accuracy", "auc"] as const;

export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("compare models m1 to m5, and linear with quadratic growth")
    .addOption(tableOption(Object.keys(TABLES)));
  addCommonOptions(addModelOptions(addInputOptions(command))).action(compare);
}

async function compare(paths: string[], flags: ModelFlags & { table: keyof typeof TABLES }): Promise<void> {
  const { engine, observed, options } = await observeFiles(paths, flags);
  const comparison = await withThreads(engine, flags.threads, (pool) =>
    compareModels(engine, observed, options, pool, progressReporter()),
  );
  tellNotes(comparison.notes);
  printAs(flags.format, {
    json: () => ({ ...comparison, simulated: observed.cohort.simulated }),
    csv: () => TABLES[flags.table](comparison),
    table: () => comparisonTables(comparison),
  });
}

function looCells({ looic, looicSe, difference, effectiveParameters, paretoK }: LooScore): string[] {
  return [
    `${looic.toFixed(1)} (${looicSe.toFixed(1)})`,
    `${difference.estimate.toFixed(1)} (${difference.se.toFixed(1)})`,
    effectiveParameters.toFixed(1),
    String(paretoK.above),
  ];
}

function comparisonTables({ models, growth }: Comparison): string {
  const terms = models[0].fit.model;
  return [
    textLines([
      `Growth: ${terms.growth}`,
      `Hazard: ${terms.hazard} (link ${terms.link}, priors ${terms.priors})`,
    ]),
    section(
      "Leaving out one student at a time. A lower LOOIC is better.",
      ["model", "method", ...LOO_HEADER],
      models.map((one) => [one.model, one.fit.model.method, ...looCells(one)]),
      2,
    ),
    section(
      "In-sample fit, as posterior mean (SD). This is not forecast accuracy: for that, run evaluate.",
      ["model", "TPR", "TNR", "accuracy", "ROC area"],
      models.map(({ model, inSample }) => [
        model,
        ...FIGURES.map((figure) => `${inSample[figure].toFixed(3)} (${inSample.sd[figure].toFixed(3)})`),
      ]),
    ),
    section(
      "Estimates (SD)",
      ["name", ...models.map(({ model }) => model)],
      coefficientRows(models).map(({ name, byModel }) => [
        name,
        ...byModel.map((one) => (one ? `${one.estimate.toFixed(2)} (${one.sd?.toFixed(2)})` : "")),
      ]),
    ),
    "reason" in growth
      ? textLines(["", `Growth curves were not compared. ${growth.reason}`])
      : section(
          `Growth under ${growth.model}: ${growth.preferred} is preferred.`,
          ["shape", ...LOO_HEADER],
          growth.shapes.map((one) => [one.shape, ...looCells(one)]),
        ),
  ].join("");
}
