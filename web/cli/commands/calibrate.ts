import type { Command } from "commander";
import { type Calibration, type ResponseHeaders, run } from "../../app/index.ts";
import { indices } from "../../base/arrays.ts";
import { countOf } from "../../base/wording.ts";
import { print, textLines, textTable, withError } from "../formats.ts";
import { loadFile } from "../gather-files.ts";
import {
  DESIGN_HELP,
  GUESSING_HELP,
  RESPONSES_HELP,
  responseColumnOption,
  tellWarning,
} from "../item-options.ts";
import { addCommonOptions, type CommonFlags } from "../options.ts";
import { terminalHost } from "../requests.ts";
import { tellNotes } from "../terminal.ts";

interface Flags extends CommonFlags {
  design: string;
  guessing?: boolean;
  curves?: boolean;
  column?: ResponseHeaders;
}

export function addCalibrate(program: Command): void {
  const command = program
    .command("calibrate")
    .description("estimate item parameters from scored answers")
    .argument("<responses>", RESPONSES_HELP)
    .requiredOption("--design <file>", DESIGN_HELP)
    .option("--guessing", GUESSING_HELP)
    .option("--curves", "add item and information curves to the JSON")
    .addOption(responseColumnOption());
  addCommonOptions(command).action(calibrateFile);
}

async function calibrateFile(path: string, flags: Flags): Promise<void> {
  const files = { design: await loadFile(flags.design), responses: await loadFile(path) };
  const { guessing, curves, column: columns } = flags;
  const output = await run(
    { task: "calibrate", files, settings: { columns }, guessing, curves },
    terminalHost(),
  );
  const { data } = output;
  tellWarning(data);
  if (flags.format === "csv" && data.dimensions.length > 1) {
    tellNotes([
      "CSV has no place for the dimensions' correlations, means and SDs. --format json keeps them for scoring.",
    ]);
  }
  print(flags, output, () => [heading(data), itemTable(data), dimensionTable(data)].join("\n"));
}

function heading({ students, parameters, converged, iterations, logLikelihood }: Calibration): string {
  return textLines([
    `Data: ${countOf(students, "test taker")}, ${countOf(parameters, "parameter")}`,
    `Converged: ${converged ? "yes" : "NO, so do not use these estimates"} (${countOf(iterations, "iteration")})`,
    `Log-likelihood: ${logLikelihood.toFixed(2)}`,
    "Slopes and intercepts, with standard errors in parentheses:",
  ]);
}

function itemTable({ dimensions, items }: Calibration): string {
  const steps = indices(Math.max(...items.map(({ intercepts }) => intercepts.length)));
  const hasGuessing = items.some(({ guessing }) => guessing > 0);
  const numeric = [
    ...dimensions,
    ...steps.map((step) => `d${step + 1}`),
    ...(hasGuessing ? ["guessing"] : []),
  ];
  const rows = items.map(({ item, slopes, intercepts, guessing, categories, se, reason }) => [
    item,
    ...slopes.map((slope, d) => withError(slope || null, se.slopes[d], 2)),
    ...steps.map((step) => withError(intercepts[step], se.intercepts[step], 2)),
    ...(hasGuessing ? [withError(guessing || null, se.guessing, 2)] : []),
    reason ?? categories.join(" "),
  ]);
  return textTable(["item", ...numeric, "categories"], rows, numeric);
}

function dimensionTable({ dimensions, correlations, means, sds, se }: Calibration): string {
  const numeric = ["mean", "sd", ...dimensions.slice(0, -1).map((name) => `r with ${name}`)];
  const rows = dimensions.map((name, d) => [
    name,
    withError(means[d], se.means[d], 3),
    withError(sds[d], se.sds[d], 3),
    ...correlations[d]
      .slice(0, -1)
      .map((value, other) => (other < d ? withError(value, se.correlations[d][other], 3) : "")),
  ]);
  return textTable(["dimension", ...numeric], rows, numeric);
}
