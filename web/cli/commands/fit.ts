import type { Command } from "commander";
import type { FitSummary } from "../../analysis/results.ts";
import { countOf } from "../../io/wording.ts";
import { writeCsv } from "../../io/write-csv.ts";
import { addCompositeOptions } from "../composite-options.ts";
import { fitFiles, modelLines } from "../fit-files.ts";
import { printAs, textLines, textTable } from "../formats.ts";
import { addCommonOptions, addInputOptions, addModelOptions, type ModelFlags } from "../options.ts";
import { addSaveOptions, saveModelFiles } from "../save-model.ts";

const HEADER = ["name", "estimate", "sd"];

export function addFit(program: Command): void {
  const command = program.command("fit").description("fit a model and print its estimates");
  addCommonOptions(addCompositeOptions(addModelOptions(addInputOptions(addSaveOptions(command))))).action(
    fit,
  );
}

async function fit(paths: string[], flags: ModelFlags): Promise<void> {
  const { engine, fitted, simulated } = await fitFiles(paths, flags);
  saveModelFiles(engine, fitted, flags);
  const { summary } = fitted;
  const rows = summary.parameters.map(({ name, estimate, sd }) => [name, estimate, sd]);
  printAs(flags.format, {
    json: () => ({ ...summary, simulated }),
    csv: () => writeCsv(HEADER, rows),
    table: () => fitTable(summary),
  });
}

function fitTable(summary: FitSummary): string {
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
  const cells = parameters.map(({ name, estimate, sd }) => [
    name,
    estimate.toPrecision(5),
    sd?.toPrecision(3) ?? "",
  ]);
  return textLines(heading) + textTable(HEADER, cells, ["estimate", "sd"]);
}
