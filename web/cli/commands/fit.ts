import type { Command } from "commander";
import { estimatesCsv } from "../../analysis/evidence/tables.ts";
import { drawsCsv } from "../../analysis/fit/inference/draws.ts";
import type { InferredFit } from "../../analysis/fit/results.ts";
import { countOf } from "../../base/wording.ts";
import { addCompositeOptions } from "../composite-options.ts";
import { saveFile } from "../disk.ts";
import { fitFiles, modelLines } from "../fit-files.ts";
import { printAs, textLines, textTable } from "../formats.ts";
import { addCommonOptions, addInputOptions, addModelOptions, type ModelFlags, notEmpty } from "../options.ts";
import { addSaveOptions, saveModelFiles } from "../save-model.ts";

export function addFit(program: Command): void {
  const command = program
    .command("fit")
    .description("fit a model and print its estimates")
    .option("--save-draws <file>", "write the posterior's draws as CSV, for R's posterior package", notEmpty);
  addCommonOptions(addCompositeOptions(addModelOptions(addInputOptions(addSaveOptions(command))))).action(
    fit,
  );
}

async function fit(paths: string[], flags: ModelFlags): Promise<void> {
  const { engine, fitted, simulated } = await fitFiles(paths, flags);
  saveModelFiles(engine, fitted, flags);
  const { summary } = fitted;
  if (flags.saveDraws && summary.converged) saveFile(flags.saveDraws, drawsCsv(engine, fitted));
  printAs(flags.format, {
    json: () => ({ ...summary, simulated }),
    csv: () => estimatesCsv(summary),
    table: () => fitTable(summary),
  });
}

function fitTable(summary: InferredFit): string {
  const { model, students, rows, schools, exits, converged, convergence, logLikelihood, parameters } =
    summary;
  const sizes = [countOf(students, "student"), countOf(rows, "row"), countOf(schools, "school")];
  if (model.hazard !== null) sizes.push(countOf(exits, "exit"));
  const heading = [
    ...modelLines(model),
    `Data: ${sizes.join(", ")}`,
    `Converged: ${converged ? "yes" : "NO, so do not use these estimates"} (${countOf(convergence.iterations, "iteration")})`,
    `Log-likelihood: ${logLikelihood.toFixed(3)}`,
    "",
  ];
  const header = [
    "name",
    "estimate",
    "sd",
    "5%",
    "95%",
    ...(model.method === "mcmc" ? ["R-hat", "ESS"] : []),
  ];
  const cells = parameters.map(({ name, estimate, sd, low, high, rHat, essBulk }) =>
    [
      name,
      estimate.toPrecision(5),
      sd?.toPrecision(3),
      low?.toPrecision(4),
      high?.toPrecision(4),
      rHat?.toFixed(3),
      essBulk?.toFixed(0),
    ]
      .slice(0, header.length)
      .map((cell) => cell ?? ""),
  );
  return textLines(heading) + textTable(header, cells, header.slice(1));
}
