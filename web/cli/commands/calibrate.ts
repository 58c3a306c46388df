import type { Command } from "commander";
import type { Calibration } from "../../analysis/irt/calibrate.ts";
import { curvesOf } from "../../analysis/irt/curves.ts";
import { calibrationCsv } from "../../analysis/irt/exports.ts";
import { indices } from "../../base/arrays.ts";
import { countOf } from "../../base/wording.ts";
import { loadEngine } from "../../engine/engine.ts";
import { readDesign } from "../../io/items/read-design.ts";
import type { ResponseHeaders } from "../../io/items/response-columns.ts";
import { printAs, textLines, textTable, withError } from "../formats.ts";
import { loadTable } from "../gather-files.ts";
import {
  calibrateAndTell,
  DESIGN_HELP,
  GUESSING_HELP,
  loadResponses,
  RESPONSES_HELP,
  responseColumnOption,
} from "../item-files.ts";
import { addCommonOptions, type CommonFlags } from "../options.ts";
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
  const design = readDesign(await loadTable(flags.design));
  const responses = await loadResponses(
    path,
    design.items.map(({ name }) => name),
    flags.column,
  );
  const engine = await loadEngine();
  const calibration = calibrateAndTell(engine, design, responses, flags);
  if (flags.format === "csv" && design.dimensions.length > 1) {
    tellNotes([
      "CSV has no place for the dimensions' correlations, means and SDs. --format json keeps them for scoring.",
    ]);
  }
  printAs(flags.format, {
    json: () => ({
      ...calibration,
      curves: flags.curves && curvesOf(engine, calibration, calibration.correlations),
    }),
    csv: () => calibrationCsv(calibration),
    table: () => [heading(calibration), itemTable(calibration), dimensionTable(calibration)].join("\n"),
  });
}

function heading({ students, parameters, converged, iterations, logLikelihood }: Calibration): string {
  return textLines([
    `Data: ${countOf(students, "test taker")}, ${countOf(parameters, "parameter")}`,
    `Converged: ${converged ? "yes" : "NO, so do not use these estimates"} (${countOf(iterations, "iteration")})`,
    `Log-likelihood: ${logLikelihood.toFixed(2)}`,
    "Slopes and intercepts, with standard errors in brackets:",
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
