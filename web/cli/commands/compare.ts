import type { Command } from "commander";
import { type Comparison, coefficientRows, type LooScore, run } from "../../app/index.ts";
import { section } from "../evidence-cells.ts";
import { print, textLines } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  type ModelFlags,
  tableOption,
} from "../options.ts";
import { requestFrom, terminalHost } from "../requests.ts";

const TABLES = ["models", "coefficients"] as const;
const LOO_HEADER = ["LOOIC (SE)", "above best (SE)", "parameters", "high Pareto k"];
const FIGURES = ["tpr", "tnr", "accuracy", "auc"] as const;

export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("compare models m1 to m5, and linear with quadratic growth")
    .addOption(tableOption(TABLES));
  addCommonOptions(addModelOptions(addInputOptions(command))).action(compare);
}

async function compare(
  paths: string[],
  flags: ModelFlags & { table: (typeof TABLES)[number] },
): Promise<void> {
  const output = await run({ task: "compare", ...(await requestFrom(paths, flags)) }, terminalHost(flags));
  print(flags, output, () => comparisonTables(output.data));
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
