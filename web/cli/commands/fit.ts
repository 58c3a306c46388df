import type { Command } from "commander";
import { type InferredFit, pageWithModel, type Result, run } from "../../app/index.ts";
import { countOf } from "../../base/wording.ts";
import { saveFile } from "../disk.ts";
import { ExitStatus } from "../exit-status.ts";
import { modelLines, print, tellModelBesideCsv, textLines, textTable } from "../formats.ts";
import { addCommonOptions, addInputOptions, addModelOptions, type ModelFlags, notEmpty } from "../options.ts";
import { readPage } from "../page-server.ts";
import { requestFrom, terminalHost } from "../requests.ts";
import { tell } from "../terminal.ts";

export function addFit(program: Command): void {
  const command = program
    .command("fit")
    .description("fit a model and print its estimates")
    .option("--save <file>", "save the model as JSON, for forecast --using; it holds no student", notEmpty)
    .option("--save-page <file>", "save the whole page as one HTML file, with the model inside", notEmpty)
    .option("--publisher <name>", "who the saved model says it is from", notEmpty)
    .option("--save-draws <file>", "write the posterior's draws as CSV, for R's posterior package", notEmpty);
  addCommonOptions(addModelOptions(addInputOptions(command))).action(fit);
}

async function fit(paths: string[], flags: ModelFlags): Promise<void> {
  const output = await run({ task: "fit", ...(await requestFrom(paths, flags)) }, terminalHost(flags));
  const { converged, convergence, model } = output.data;
  tellModelBesideCsv(flags, model);
  if (converged) saveFit(output, flags);
  else {
    tell(convergence.message);
    if (flags.save || flags.savePage) tell("A fit that did not converge is not saved.");
    process.exitCode = ExitStatus.noFit;
  }
  print(flags, output, () => fitTable(output.data));
}

function saveFit({ saveModel, drawsCsv }: Result<"fit">, { save, savePage, saveDraws }: ModelFlags): void {
  const model = save || savePage ? saveModel() : "";
  if (save) saveFile(save, model);
  if (savePage) saveFile(savePage, pageWithModel(new TextDecoder().decode(readPage()), model));
  if (saveDraws) saveFile(saveDraws, drawsCsv());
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
