import type { Command } from "commander";
import { CHECK_DRAWS, checkModel } from "../../analysis/evidence/checks.ts";
import type { ModelChecks } from "../../analysis/evidence/results.ts";
import { exitCountsCsv, residualsCsv } from "../../analysis/evidence/tables.ts";
import { drawPosterior } from "../../analysis/fit/fit.ts";
import { formatCount } from "../../base/wording.ts";
import { gradeLabel } from "../../cohort/cohort.ts";
import { intervalCell, section } from "../evidence-cells.ts";
import { fitFiles, modelLines } from "../fit-files.ts";
import { printAs, textLines } from "../formats.ts";
import {
  addCommonOptions,
  addInputOptions,
  addModelOptions,
  type ModelFlags,
  tableOption,
} from "../options.ts";
import { progressReporter, tell } from "../terminal.ts";

const TABLES = { residuals: residualsCsv, exits: exitCountsCsv };

export function addDiagnose(program: Command): void {
  const command = program
    .command("diagnose")
    .description("check a fit: residuals by grade, and observed against simulated exits")
    .addOption(tableOption(Object.keys(TABLES)));
  addCommonOptions(addModelOptions(addInputOptions(command))).action(diagnose);
}

async function diagnose(paths: string[], flags: ModelFlags & { table: keyof typeof TABLES }): Promise<void> {
  const { engine, fitted, simulated } = await fitFiles(paths, flags);
  const { converged, model } = fitted.summary;
  if (!converged) return tell("A fit that did not converge cannot be checked.");
  const checks = checkModel(engine, fitted, drawPosterior(engine, fitted, CHECK_DRAWS, progressReporter()));
  printAs(flags.format, {
    json: () => ({ ...checks, model, simulated }),
    csv: () => TABLES[flags.table](checks),
    table: () => textLines(modelLines(model)) + checkTables(checks),
  });
}

function checkTables({ residuals, exits }: ModelChecks): string {
  return (
    section(
      "Residuals in SDs of the noise. Each mean should be near 0.",
      ["score", "grade", "tests", "mean (90% interval)", "10th", "median", "90th"],
      residuals.map(({ score, grade, tests, mean, quantiles }) => [
        score,
        gradeLabel(grade),
        formatCount(tests),
        intervalCell(mean, 2),
        ...quantiles.map((value) => value.toFixed(2)),
      ]),
    ) +
    section(
      "Exits after a student's first test. About four counts in five should lie in their range.",
      ["group", "tests", "observed", "simulated (80% range)"],
      exits.map(({ by, value, tests, observed, simulated }) => [
        `${by} ${by === "grade" ? gradeLabel(value) : value}`,
        formatCount(tests),
        formatCount(observed),
        intervalCell(simulated, 0),
      ]),
    )
  );
}
